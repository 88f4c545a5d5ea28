#include "domain/jobs/companies/short_name.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "domain/jobs/companies/company.hpp"
#include "domain/jobs/dictionaries/entries.hpp"
#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/lexicon.hpp"

namespace winnow {
namespace {

using namespace postings;

constexpr std::string_view words = "companies.txt";
constexpr std::size_t max_place_chars = 8;
constexpr std::size_t shortest_brand = 2;
constexpr std::size_t distinctive_brand = 4;  // Characters from which namesakes are unlikely.

/// From the starter regions, not the user's, so that a name shortens alike in every database.
const std::set<std::string, std::less<>>& places() {
  static const auto all = [] {
    std::set<std::string, std::less<>> names;
    for (const RegionEntry& region : starter_entries().regions) {
      const std::string_view name = region.name;
      if (text::char_count(name) > 2) names.emplace(name);
      const std::string_view bare = strip_back(name, U"省市");
      if (region.level < 3 && text::char_count(bare) >= 2) names.emplace(bare);
    }
    for (std::string& name : word_list(words, "more places")) names.insert(std::move(name));
    return names;
  }();
  return all;
}

std::size_t place_prefix(std::string_view name) {
  for (std::string_view front = text::first_chars(name, max_place_chars); !front.empty();) {
    if (places().contains(front)) return front.size();
    std::size_t end = front.size();
    text::previous_char(front, end);
    front = front.substr(0, end);
  }
  return 0;
}

std::string_view without_place_suffix(std::string_view name) {
  for (std::size_t start = 0; start < name.size(); text::next_char(name, start)) {
    if (text::char_count(name.substr(0, start)) >= shortest_brand && places().contains(name.substr(start))) {
      return name.substr(0, start);
    }
  }
  return name;
}

std::string without_brackets(std::string_view name) {
  std::string kept;
  int depth = 0;
  for (std::size_t offset = 0; offset < name.size();) {
    const char32_t c = text::next_char(name, offset);
    if (is_any_of(c, U"(（【[")) {
      ++depth;
    } else if (is_any_of(c, U")）】]")) {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0) {
      text::append_char(kept, c);
    }
  }
  return has_words(kept) ? kept : std::string(name);
}

/// Everything after the legal form names a branch or a department.
std::string_view without_legal_form(std::string_view name) {
  static const std::vector<std::string> forms = word_list(words, "legal forms");
  static const WordList endings(words, "endings");
  static const WordList latin_forms(words, "latin legal forms");
  static const WordList branches(words, "branches");
  for (const std::string& form : forms) {
    const std::size_t at = name.find(form);
    if (at != std::string_view::npos && at > 0) name = name.substr(0, at);
  }
  const std::string lower = text::ascii_lower(name);
  for (;;) {
    name = strip_back(name, U" ,，.-—·_|/…");
    const std::string_view view = std::string_view(lower).substr(0, name.size());
    const std::size_t branch = branches.suffix_of(view);
    const std::size_t latin = latin_forms.suffix_of(view);
    const bool is_form = latin > 0 && is_any_of(char_before(view, view.size() - latin), U" ,，.");
    const std::size_t length = branch > 0 ? branch : is_form ? latin : endings.suffix_of(view);
    const std::string_view rest = name.substr(0, name.size() - length);
    if (length == 0 || text::char_count(rest) < shortest_brand) return name;
    name = branch > 0 ? without_place_suffix(rest) : rest;
  }
}

/// 云帆物流-华东事业部 and 拼多多集团-PDD name a department, or the company a second time.
std::string_view without_department(std::string_view name) {
  static const WordList departments(words, "departments");
  static const WordList brands(words, "brands");
  static const RE2 parted(R"((.*?\p{Han}\p{Han}) ?[-—–－|/·_ ]+(.+))");
  static const RE2 latin(R"([A-Za-z][ -~]*)");
  static const RE2 joined("(.{2,}?(?:集团|公司|科技|银行))(.+)");
  re2::StringPiece head;
  re2::StringPiece tail;
  const bool is_parted = RE2::FullMatch(name, parted, &head, &tail);
  const bool ends_in_one = departments.suffix_of(name) > 0;
  const std::string_view company(head.data(), head.size());
  if (is_parted && (ends_in_one || RE2::FullMatch(tail, latin) || brands.has(without_legal_form(company))))
    return company;
  if (!ends_in_one) return name;
  if (const std::size_t brand = brands.prefix_of(name)) return name.substr(0, brand);
  return RE2::FullMatch(name, joined, &head, &tail) ? name.substr(0, head.size()) : name;
}

/// The place in a name's brackets, as in 腾讯科技（深圳）有限公司.
std::string_view bracketed_place(std::string_view name) {
  static const RE2 bracket("[(（]([^()（）]+)[)）]");
  const std::size_t form = name.find("有限");
  re2::StringPiece rest(name.substr(0, form == std::string_view::npos ? 0 : form));
  for (re2::StringPiece inside; RE2::FindAndConsume(&rest, bracket, &inside);) {
    if (const std::string_view place(inside.data(), inside.size()); places().contains(place)) return place;
  }
  return {};
}

/// The brand that a group is known by, if the name is one of those that it registers under.
std::string_view brand_for(std::string_view name) {
  static const std::vector<std::string> pairs = word_list(words, "registered as");
  for (const std::string_view pair : pairs) {
    const std::size_t equals = pair.find('=');
    if (name.starts_with(pair.substr(equals + 1))) return pair.substr(0, equals);
  }
  return {};
}

struct Parts {
  std::string_view brand;
  std::string_view trade;  ///< The first word for it.
  bool only_generic_trades = true;
};

/// The brand is empty if the name is nothing but trade words.
Parts split_trade(std::string_view name) {
  static const WordList generic(words, "generic trades");
  static const WordList specific(words, "trades");
  static const WordList padding(words, "padding");
  Parts parts{name};
  for (;;) {
    const std::size_t generic_length = generic.suffix_of(parts.brand);
    const std::size_t specific_length = specific.suffix_of(parts.brand);
    const std::size_t length = std::max({generic_length, specific_length, padding.suffix_of(parts.brand)});
    const std::string_view rest = parts.brand.substr(0, parts.brand.size() - length);
    if (length == 0 || text::char_count(rest) == 1) return parts;
    const bool is_specific = length == specific_length;
    if (is_specific || length == generic_length || parts.trade.empty()) {
      parts.trade = parts.brand.substr(rest.size());
    }
    parts.only_generic_trades &= !is_specific;
    parts.brand = rest;
  }
}

/// Whether the name has no brand, as 煤化工 and 高新 have none: only its place tells it from others.
bool is_common_noun(std::string_view brand) {
  static const WordList nouns(words, "common nouns");
  static const WordList trades(words, "trades");
  for (std::size_t length = 0; (length = std::max(nouns.suffix_of(brand), trades.suffix_of(brand))) > 0;) {
    brand.remove_suffix(length);
    if (text::char_count(brand) <= 1) return true;
  }
  return false;
}

/// Whether the brand's last character also starts the trade, as 大 does 大数据. Then the trade stays.
bool runs_into_trade(const Parts& parts, std::string_view name) {
  static const WordList compounds(words, "compound trades");
  std::size_t last = parts.brand.size();
  text::previous_char(name, last);
  return compounds.prefix_of(name.substr(last)) > 0 && !parts.brand.ends_with("创新");
}

std::string shorten(std::string_view raw) {
  static const WordList brands(words, "brands");
  static const WordList institutions(words, "institutions");
  static const WordList nations(words, "nations");
  static const WordList holdings(words, "holdings");
  const std::string plain = without_brackets(raw);
  const std::string_view company = without_legal_form(text::trim(plain));
  const bool is_registered = text::contains(plain, "有限");
  std::string_view whole =
      text::trim(is_registered ? company : without_legal_form(without_department(company)));
  // 蓝舰信息科技南京有限公司
  if (const auto before = without_place_suffix(whole); is_registered && split_trade(before).brand != before)
    whole = before;
  if (const auto brand = brand_for(whole); !brand.empty()) return std::string(brand);
  const bool institution = institutions.suffix_of(whole) > 0 && !is_registered;
  if (institution || whole.ends_with("银行")) return std::string(whole);
  std::string_view name = whole;
  // With its place in brackets, 大同航 opens with no other.
  const bool has_place = !bracketed_place(raw).empty();
  for (std::size_t length = 0;
       !has_place && brands.prefix_of(name) == 0 && (length = place_prefix(name)) > 0;) {
    // A second place is part of the brand, unless it says what it is: 江苏省苏州市.
    if (name.size() < whole.size() && !is_any_of(char_before(name, length), U"市区县")) break;
    name.remove_prefix(length);
  }
  if (const auto brand = brand_for(name); !brand.empty()) return std::string(brand);
  const Parts parts = split_trade(name);
  const std::size_t brand_chars = text::char_count(parts.brand);
  const bool known = brands.has(parts.brand);
  // Without its place, 上海银行 or 云南白药 is no name.
  if (!known &&
      (brand_chars < shortest_brand || nations.has(parts.brand) || text::char_count(name) <= shortest_brand ||
       (name.size() < whole.size() && is_common_noun(parts.brand)))) {
    // 华信集团 and 华信控股 may be strangers.
    const bool bare = text::char_count(whole) <= shortest_brand;
    const std::string_view rest =
        std::string_view(plain).substr(whole.end() - std::string_view(plain).begin());
    return std::string(whole).append(rest.substr(0, bare ? holdings.prefix_of(rest) : 0));
  }
  const bool whole_group = text::contains(raw, "集团") && parts.brand.starts_with("中国");
  if ((known || (brand_chars >= distinctive_brand && !runs_into_trade(parts, name))) &&
      (parts.only_generic_trades || (known && whole_group))) {
    return std::string(text::trim(parts.brand));
  }
  // What is left is the brand and the words up to its first real trade.
  const std::size_t end = parts.trade.empty() ? name.size() : parts.trade.end() - name.begin();
  return std::string(text::trim(name.substr(0, end)));
}

bool only_drops_characters(std::string_view part, std::string_view whole) {
  std::size_t found = 0;
  for (std::size_t offset = 0; offset < whole.size() && found < part.size();) {
    auto next = found;
    if (text::next_char(whole, offset) == text::next_char(part, next)) found = next;
  }
  return found == part.size();
}

}  // namespace

CompanyName read_company_name(std::string name) {
  if (!has_words(name) && !text::contains(name, "*")) return {};
  const bool anonymous = is_anonymous_company(name);
  std::string short_name = anonymous ? name : shorten(name);
  if (short_name.empty()) short_name = name;
  return {std::move(name), std::move(short_name), anonymous};
}

std::string accepted_short_name(std::string_view offered) {
  constexpr std::size_t longest = 40;
  static const WordList sentence_marks(words, "never in a name");
  static const WordList kinds(words, "kinds of employer");
  const std::size_t length = text::char_count(offered);
  if (length < shortest_brand || length > longest || !has_words(offered) ||
      sentence_marks.occurs_in(offered) || is_anonymous_company(offered) || kinds.has(offered)) {
    return {};
  }
  const std::string name = text::contains(offered, "公司") ? shorten(offered) : std::string(offered);
  // A bare place or trade would gather unrelated employers under one name.
  return places().contains(name) || split_trade(name).brand.empty() ? "" : name;
}

bool is_short_name_for(std::string_view short_name, std::string_view full_name) {
  static const WordList brands(words, "brands");
  const std::string key = company_key(short_name);
  if (key.empty() || !only_drops_characters(key, company_key(full_name))) return false;
  const std::string by_code = read_company_name(std::string(full_name)).short_name;
  const Parts parts = split_trade(by_code);
  const bool stands_alone = brands.has(parts.brand) || text::char_count(parts.brand) >= distinctive_brand ||
                            (parts.only_generic_trades && !parts.brand.empty());
  if (text::contains(key, company_key(stands_alone ? parts.brand : by_code))) return true;
  constexpr std::size_t long_name = 8;
  const bool is_national = by_code.starts_with("中国") && key.starts_with("中");
  const bool is_long =
      text::char_count(by_code) >= long_name && key.starts_with(text::first_chars(by_code, 2));
  return (is_national || is_long) && !brands.has(key) && !by_code.starts_with(key) &&
         text::char_count(key) >= (key.starts_with("中国") || !is_national ? distinctive_brand : 3);
}

std::string registered_place(std::string_view name) {
  std::string_view place = bracketed_place(name);
  if (place.empty()) {
    // Of 江苏省苏州市, the city.
    place = name.substr(0, place_prefix(name));
    const std::string_view rest = name.substr(place.size());
    if (const std::string_view next = rest.substr(0, place_prefix(rest)); next.ends_with("市")) place = next;
  }
  if (const std::string_view whole = without_legal_form(name); place.empty() && text::contains(name, "有限"))
    place = whole.substr(without_place_suffix(whole).size());
  return std::string(text::char_count(place) > 2 ? strip_back(place, U"省市") : place);
}

std::string_view brand_of(std::string_view short_name) {
  return split_trade(short_name).brand;
}

bool is_known_brand(std::string_view short_name) {
  static const WordList brands(words, "brands");
  return brands.has(short_name);
}

}  // namespace winnow
