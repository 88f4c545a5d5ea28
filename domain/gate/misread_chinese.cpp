#include "domain/gate/misread_chinese.hpp"

#include <unicode/ucnv.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

/// Most of any Chinese text is made of these, and about a fifth of random characters.
constexpr std::u32string_view frequent_characters =
    U"，。、的一是在不了有和人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年动同工也能下过子"
    U"说产种面而方后多定行学法所民得经十三之进着等部度家电力里如水化高自二理起小物现实加量都两体制机当使点"
    U"从业本去把性好应开它合还因由其些然前外天政四日那社义事平形相全表间样与关各重新线内数正心反你明看原又"
    U"么利比或但质气第向道命此变条只没结解问意建月公无系军很情者最立代想已通并提直题党程展五果料象员位入常"
    U"文总次品式活设及管特件长求老头基资边流路级少图山统接知较将组见计别她手角期根论运农指几九区强放决西被"
    U"干做必战先回则任取据处队南给色光门即保治北造百规热领七海口东导器压志世金增争济思术极交受联什认六共权"
    U"收证改清美再采转更单风切打白教速花带安场身车例真务具万每目至达走积示议声报完类八离华名确才科张信马节"
    U"话米整空元况今集温传土许步群广石记需段研界拉林律叫且究观越织装影算低持音众书布复容儿须际商非验连断深"
    U"难近千周委素技备半办青省列习响约支般史感劳便团往历市克何除消构府称太准精值号率族维划选标写存候亲快效"
    U"院查江型眼王按格养易置派层片始却专状育厂京识适属包火住调满县局照参红细引听该铁价严首底液官德随病苏失"
    U"尔死讲配女黄推显谈神艺呢席含企望密批营项防举球英势告李台落木帮轮破亚师围注远字材排供河态封另施减怎止"
    U"案言士均武固叶视仅费紧爱左章早朝害续轻服试食充源判护司足某练差致板田降黑负击范继兴似余坚曲输修故城夫"
    U"够送笔船占右财吃富春职觉汉画功跟虽杂飞检吸助升阳互初创抗考投坏策古径换未跑留钢曾端责站简述钱副尽射草"
    U"冲承独令限宣环双请超微让控州良找否纪益依优顶础载房突坐客网";
constexpr double frequent_by_chance = 0.22;

constexpr std::size_t sampled_characters = 128;
constexpr std::size_t fewest_sampled = 8;

using CodeSet = std::bitset<0x10000>;

class Encoder {
 public:
  explicit Encoder(const char* name) {
    UErrorCode status = U_ZERO_ERROR;
    converter_.adoptInstead(ucnv_open(name, &status));
    ucnv_setFromUCallBack(converter_.getAlias(), UCNV_FROM_U_CALLBACK_SKIP, nullptr, nullptr, nullptr,
                          &status);
    if (U_FAILURE(status)) throw std::runtime_error(std::string("ICU lacks the encoding ") + name);
  }

  /// Without the characters that the encoding lacks.
  std::string bytes_of(std::u16string_view characters) {
    std::string bytes(4 * characters.size(), '\0');
    UErrorCode status = U_ZERO_ERROR;
    bytes.resize(ucnv_fromUChars(converter_.getAlias(), bytes.data(), static_cast<int>(bytes.size()),
                                 characters.data(), static_cast<int>(characters.size()), &status));
    return bytes;
  }

 private:
  icu::LocalUConverterPointer converter_;
};

unsigned pair_at(std::string_view bytes, std::size_t at) {
  return static_cast<unsigned>(static_cast<std::uint8_t>(bytes[at]) << 8U) |
         static_cast<std::uint8_t>(bytes[at + 1]);
}

struct FrequentCodes {
  CodeSet unicode;
  CodeSet gbk;
  CodeSet big5;

  FrequentCodes() {
    for (const char32_t character : frequent_characters) unicode.set(character);
    const std::u16string all(frequent_characters.begin(), frequent_characters.end());
    for (const auto& [name, codes] : {std::pair("GBK", &gbk), std::pair("Big5", &big5)}) {
      const std::string bytes = Encoder(name).bytes_of(all);
      for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) codes->set(pair_at(bytes, at));
    }
  }
};

/// Whether there are more frequent characters in `found` than chance would put among `characters`.
bool beats_chance(std::vector<unsigned> found, std::size_t characters) {
  constexpr double deviations = 4.5;
  const double expected = frequent_by_chance * static_cast<double>(characters);
  const std::size_t count = found.size();
  if (static_cast<double>(count) < expected + deviations * std::sqrt(expected * (1 - frequent_by_chance)))
    return false;
  // Other languages repeat a few pairs of letters, which may happen to be such codes.
  return sorted_distinct(std::move(found)).size() >= std::max(fewest_sampled, count / 3);
}

/// A dropped byte shifts the rest, so a code may start anywhere.
bool reads_as_pairs(std::string_view bytes, const CodeSet& frequent) {
  std::vector<unsigned> found;
  for (std::size_t at = 0; at + 1 < bytes.size(); ++at) {
    if (frequent[pair_at(bytes, at)]) found.push_back(pair_at(bytes, at++));
  }
  return beats_chance(std::move(found), bytes.size() / 2);
}

bool reads_as_utf8(std::string_view bytes, const CodeSet& frequent) {
  std::set<char32_t> found;
  std::size_t count = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const char32_t character = text::next_char(bytes, at);
    if (character >= frequent.size() || !frequent[character]) continue;
    found.insert(character);
    ++count;
  }
  // Chance almost never makes three bytes a frequent character.
  return found.size() >= 4 && count * 12 >= bytes.size();
}

/// What is left of GBK that was read as UTF-8 changes its alphabet with nearly every letter.
bool is_jumble_of_scripts(std::u16string_view sample) {
  std::set<UScriptCode> scripts;
  std::size_t changes = 0;
  UScriptCode last = USCRIPT_INVALID_CODE;
  for (const char16_t character : sample) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(character, &status);
    if (character >= 0x800 || script == USCRIPT_COMMON) continue;
    if (script != USCRIPT_INHERITED) scripts.insert(script);
    changes += script != last ? 1 : 0;
    last = script;
  }
  return scripts.size() >= 4 && changes * 100 >= sample.size() * 55;
}

}  // namespace

bool is_misread_chinese(std::string_view text) {
  static const FrequentCodes frequent;
  std::u16string sample;
  std::size_t familiar = 0;
  std::size_t ascii = 0;
  for (std::size_t at = 0; at < text.size() && sample.size() < sampled_characters;) {
    const char32_t character = text::next_char(text, at);
    ascii += character < 0x80 && text::is_ascii_letter(static_cast<char>(character)) ? 1 : 0;
    if (character < 0x80 || character >= frequent.unicode.size()) continue;
    sample += static_cast<char16_t>(character);
    if (!frequent.unicode[character]) continue;
    ++familiar;
    // Nearly all Chinese leaves here, within its first words.
    if (familiar >= 5 && familiar * 2 >= sample.size()) return false;
  }
  if (sample.size() < fewest_sampled || familiar * 5 >= sample.size() * 2) return false;
  if (ascii < sample.size() && is_jumble_of_scripts(sample)) return true;

  thread_local std::array wrong{Encoder("Big5"),         Encoder("GBK"),          Encoder("EUC-JP"),
                                Encoder("EUC-KR"),       Encoder("Shift_JIS"),    Encoder("windows-874"),
                                Encoder("windows-1250"), Encoder("windows-1251"), Encoder("windows-1252"),
                                Encoder("windows-1253"), Encoder("windows-1256"), Encoder("KOI8-R"),
                                Encoder("macintosh"),    Encoder("ibm-437")};
  for (std::size_t index = 0; index < wrong.size(); ++index) {
    const std::string bytes = wrong[index].bytes_of(sample);
    if (bytes.size() * 10 < sample.size() * 9) continue;
    // The first two would only find the text's own characters again.
    if ((index != 1 && reads_as_pairs(bytes, frequent.gbk)) ||
        (index != 0 && reads_as_pairs(bytes, frequent.big5)) || reads_as_utf8(bytes, frequent.unicode))
      return true;
  }
  return false;
}

}  // namespace winnow::gate
