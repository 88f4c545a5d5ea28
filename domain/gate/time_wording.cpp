#include "domain/gate/time_wording.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "domain/gate/place_names.hpp"
#include "domain/lists.hpp"
#include "domain/text/numerals.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate::time_wording {
namespace {

/// 二十八 and 零五, or a year digit by digit. Empty for an estimate, such as 两三.
std::string digits_of(std::string_view numerals) {
  constexpr std::u32string_view by_value = U"〇一二三四五六七八九";
  std::string digits;
  if (text::char_count(numerals) == 4) {
    for (std::size_t at = 0; at < numerals.size();) {
      const char32_t numeral = text::next_char(numerals, at);
      const std::size_t value = numeral == U'零' || numeral == U'○' ? 0 : by_value.find(numeral);
      if (value == std::string_view::npos) return "";
      digits += static_cast<char>('0' + value);
    }
    return digits;
  }
  std::size_t end = numerals.starts_with("零") ? std::string_view("零").size() : 0;
  const int number = text::read_chinese_number(numerals, end);
  return end == numerals.size() ? std::to_string(number) : "";
}

/// Names have numerals too, so an hour must not run on into a word: 十点读书.
std::string with_digits(const std::string& plain) {
  static const RE2 numerals("([〇○零一二两三四五六七八九十百几]+)");
  static const RE2 unit(
      R"(^(?:[年月日号分秒天周个]|小[时時]|星期|[点时][半整钟零一二三四五六七八九十]*(?:分|$|\P{Han})))");
  std::string written;
  re2::StringPiece rest(plain);
  const char* copied = plain.data();
  for (re2::StringPiece run; RE2::FindAndConsume(&rest, numerals, &run);) {
    const bool is_minutes = std::string_view(plain.data(), run.data()).ends_with("点");
    const std::string digits =
        is_minutes || RE2::PartialMatch(rest, unit) ? digits_of({run.data(), run.size()}) : "";
    if (digits.empty()) continue;
    written.append(copied, run.data()).append(digits);
    copied = rest.data();
  }
  return written.append(copied, plain.data() + plain.size());
}

/// Whether a country or a city stands before 时间, where a label such as 发布 might.
bool names_other_place(std::string_view written) {
  static const RE2 naming(R"((\p{Han}{2,12})[时時][间間])");
  re2::StringPiece rest(written);
  for (std::string words; RE2::FindAndConsume(&rest, naming, &words);) {
    if (words.ends_with("发布")) continue;  // Spares most runs the loading of the names.
    for (std::size_t at = 0; at < words.size(); text::next_char(words, at)) {
      if (is_place_name(words.substr(at))) return true;
    }
  }
  return false;
}

/// "Eastern Time", but not "Publish time".
std::optional<const TimeZone*> zone_in_english(std::string_view written) {
  static const RE2 naming(R"(\b([a-z]+)( standard| daylight| summer| mean| universal)? time\b)");
  static const RE2 vague(
      "local|central|mountain|atlantic|western|european|africa|standard|daylight|summer|uk");
  static const std::map<std::string, std::optional<TimeZone>> zones{
      {"eastern", TimeZone::named("America/New_York")},
      {"pacific", TimeZone::named("America/Los_Angeles")},
      {"beijing", TimeZone::named("Asia/Shanghai")},
      {"china", TimeZone::named("Asia/Shanghai")},
      {"greenwich", TimeZone::named("UTC")},
      {"coordinated", TimeZone::named("UTC")}};
  if (!text::contains(written, "ime") && !text::contains(written, "IME")) return std::nullopt;
  const std::string plain = text::ascii_lower(written);
  re2::StringPiece rest(plain);
  for (std::string word, kind; RE2::FindAndConsume(&rest, naming, &word, &kind);) {
    const auto known = zones.find(word);
    // Australia has an Eastern Time of its own.
    if (known != zones.end() && known->second && !text::contains(plain, "austral")) return &*known->second;
    if (known != zones.end() || !kind.empty() || RE2::FullMatch(word, vague) || is_place_name(word))
      return nullptr;
  }
  return std::nullopt;
}

}  // namespace

std::string simplified(std::string_view written) {
  static const RE2 day_and_part(R"(([今昨前])([早晨晚夜][上间里]? ?\d))");
  static const RE2 no_clock(
      R"((^|[^\d:./-])\d+(?:点(?:[赞击]|评(?: |$)|1氪)|點[贊讚擊])|时长:? ?\d+(?::\d\d)+)");
  std::string plain;
  for (std::size_t at = 0; at < written.size();) {
    char32_t character = text::next_char(written, at);
    if (character >= U'！' && character <= U'～') character -= U'！' - U'!';
    if (text::is_space(character)) character = ' ';
    if (character != ' ' || !plain.ends_with(' ')) text::append_char(plain, character);
  }
  plain = with_digits(text::ascii_lower(plain));
  RE2::Replace(&plain, day_and_part, R"(\1天\2)");
  RE2::GlobalReplace(&plain, no_clock, R"(\1)");
  return plain;
}

std::string_view without_update(std::string_view plain) {
  static const RE2 updated(
      R"(((?:更新|修改|修订|编辑)(?:于|时间|日期)?[: ]*[\d今昨]|\b(?:updated|modified|edited)\b))");
  static const RE2 published(
      R"(((?:发布|发表|创建|首发)(?:于|时间|日期)?[: ]*[\d今昨]|\b(?:published|posted)\b))");
  re2::StringPiece update;
  re2::StringPiece publication;
  // A label that ends the text follows its time, and then so does the other.
  if (!RE2::PartialMatch(plain, updated, &update) || plain.ends_with("发布")) return {};
  if (RE2::PartialMatch(plain, published, &publication) && publication.data() > update.data())
    return plain.substr(publication.data() - plain.data());
  return plain.substr(0, update.data() - plain.data());
}

std::optional<const TimeZone*> zone_named_in(std::string_view written) {
  static constexpr std::pair<std::string_view, std::string_view> names[] = {
      {"Asia/Shanghai", "北京 上海 中国 香港 台北 台湾 澳门 新加坡 东八区"},
      {"America/New_York", "美东 美東 美国东部 北美东部 东部 纽约 华盛顿 多伦多"},
      {"America/Chicago", "美中 美国中部 芝加哥"},
      {"America/Los_Angeles", "美西 美国西部 太平洋 洛杉矶 旧金山 加州 温哥华"},
      {"UTC", "格林尼治 格林威治 世界 国际"},
      {"Europe/London", "伦敦 英国"},
      {"Europe/Paris", "中欧 欧洲中部 巴黎 法国 柏林 德国 罗马 意大利 马德里 西班牙 日内瓦 瑞士 布鲁塞尔"},
      {"Europe/Moscow", "莫斯科"},
      {"Asia/Tokyo", "东京 日本 首尔 韩国"},
      {"Asia/Bangkok", "曼谷 泰国 越南 河内 雅加达"},
      {"Asia/Kolkata", "印度 新德里"},
      {"Asia/Dubai", "迪拜"},
      {"Australia/Sydney", "悉尼 墨尔本 澳东 澳大利亚东部 澳洲东部"},
      {"",
       "当地 當地 美国 欧洲 澳洲 澳大利亚 加拿大 俄罗斯 巴西 印尼 中部 西部 山地 山区 东欧 西欧 欧洲东部 "
       "中东 夏威夷 阿拉斯加 沙特 阿联酋 本地 标准 標準 夏令 冬令"}};
  static const auto zones = [] {
    return list_of(names, [](const auto& each) { return TimeZone::named(std::string(each.first)); });
  }();
  static const RE2 naming = [] {
    std::string places = joined(std::views::values(names), " ");
    std::ranges::replace(places, ' ', '|');
    return RE2("(" + places + ")(?:当地|标准|標準|夏令|冬令|平均|协调)?[时時](?:[间間]|\\P{Han}|$)");
  }();
  std::string place;
  if (!text::contains(written, "时") && !text::contains(written, "時")) return zone_in_english(written);
  if (!RE2::PartialMatch(written, naming) || !RE2::PartialMatch(written, naming, &place))
    return names_other_place(written) ? std::optional<const TimeZone*>(nullptr) : zone_in_english(written);
  const auto* name = std::ranges::find_if(
      names, [&](const auto& one) { return std::ranges::count(text::split(one.second, ' '), place) > 0; });
  const std::optional<TimeZone>& zone = zones[name - names];
  return zone ? &*zone : nullptr;
}

}  // namespace winnow::gate::time_wording
