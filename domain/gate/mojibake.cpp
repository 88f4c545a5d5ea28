#include "domain/gate/mojibake.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "domain/gate/misread_chinese.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

struct CodePage {
  const char* name;
  Code cause;
};

constexpr std::array<CodePage, 6> code_pages{{{"windows-1252", Code::utf8_as_1252},
                                              {"windows-1250", Code::utf8_as_1250},
                                              {"windows-1251", Code::utf8_as_1251},
                                              {"windows-1257", Code::utf8_as_1257},
                                              {"macintosh", Code::utf8_as_mac_roman},
                                              {"ibm-437", Code::utf8_as_437}}};
constexpr std::size_t cyrillic_page = 2;
constexpr char32_t past_code_pages = 0x2600;
constexpr char32_t past_gbk = 0x10000;

/// Which bytes each character came from, had it been decoded with one of the encodings.
struct Tables {
  std::array<std::array<std::uint8_t, code_pages.size()>, past_code_pages> byte{};
  std::array<std::uint16_t, past_gbk> gbk{};
  std::array<bool, past_gbk> suspect{};  ///< Garbled text can start with it.

  Tables() {
    for (std::size_t page = 0; page < code_pages.size(); ++page) {
      decode_all(code_pages[page].name, 0x80, 0xFF, [&](char16_t character, unsigned code) {
        if (character < past_code_pages) byte[character][page] = code;
        if (code < 0xA0) byte[code][page] = code;  // Latin-1 differs from Windows-1252 only here.
        if (code >= 0xC2 && code <= 0xF4) suspect[character] = true;
      });
    }
    const auto add_gbk = [&](char16_t character, unsigned code) {
      gbk[character] = code;
      if (code >> 8 >= 0xE3 && code >> 8 <= 0xEF && (code & 0xC0) == 0x80) suspect[character] = true;
    };
    decode_all("GBK", 0x80, 0x80, add_gbk);
    decode_all("GBK", 0x8140, 0xFEFE, add_gbk);
    for (char32_t character = 0; character <= 0xFF; ++character) {
      suspect[character] = character >= 0x80 || (character < ' ' && !text::is_space(character));
    }
    for (const char32_t character : {U'\uFFFD', U'烫', U'屯', U'?'}) suspect[character] = true;
  }

  template <typename Add>
  static void decode_all(const char* encoding, unsigned first, unsigned last, const Add& add) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
    if (U_FAILURE(status)) throw std::runtime_error(std::string("ICU lacks the encoding ") + encoding);
    for (unsigned code = first; code <= last; ++code) {
      const std::array bytes{static_cast<char>(code >> 8), static_cast<char>(code)};
      const int skipped = code > 0xFF ? 0 : 1;
      std::array<UChar, 4> decoded{};
      status = U_ZERO_ERROR;
      const int length = ucnv_toUChars(converter.getAlias(), decoded.data(), decoded.size(),
                                       bytes.data() + skipped, 2 - skipped, &status);
      if (length == 1 && decoded[0] >= 0x80 && decoded[0] != 0xFFFD) add(decoded[0], code);
    }
  }

  /// Whether everyday Chinese uses it: GB 2312 holds just those.
  bool is_everyday(char32_t character) const {
    return character < past_gbk && gbk[character] >> 8 >= 0xA1 && gbk[character] >> 8 <= 0xF7 &&
           (gbk[character] & 0xFF) >= 0xA1;
  }
};

struct Run {
  std::size_t end;
  Code cause;
  bool certain;
};

using MaybeRun = std::optional<Run>;

class Finder {
 public:
  Finder(std::string_view text, const Tables& tables) : text_(text), tables_(tables) {}

  MaybeRun run_at(std::size_t begin, char32_t first) const {
    if (first == U'\uFFFD') return repeated(begin, "\uFFFD", 1, Code::lost_bytes);
    if (first == U'烫') return repeated(begin, "烫", 8, Code::uninitialised_memory);
    if (first == U'屯') return repeated(begin, "屯", 8, Code::uninitialised_memory);
    if (first == U'?') return question_marks(begin);
    if (first == U'锟') {
      if (const auto run = repeated(begin, "锟斤拷", 1, Code::lost_bytes_as_gbk)) return run;
    }
    if (first >= past_code_pages) return utf8_as_gbk(begin);
    // Quotation marks and dashes among Chinese get here all the time.
    if (begin + 3 < text_.size() && static_cast<std::uint8_t>(text_[begin + 3]) >= 0xE3 && first >= 0x800)
      return std::nullopt;
    for (std::size_t page = 0; page < code_pages.size(); ++page) {
      if (tables_.byte[first][page] < 0xC2) continue;
      if (const auto run = utf8_as_code_page(begin, page)) return run;
    }
    if (first < 0xA0) return Run{begin + (first < 0x80 ? 1 : 2), Code::control_character, false};
    return gbk_as_latin1(begin);
  }

 private:
  char32_t next(std::size_t& at) const { return at < text_.size() ? text::next_char(text_, at) : 0; }

  MaybeRun repeated(std::size_t begin, std::string_view unit, std::size_t fewest, Code cause) const {
    std::size_t end = begin;
    while (text_.substr(end).starts_with(unit)) end += unit.size();
    return end - begin >= fewest * unit.size() ? MaybeRun({end, cause, true}) : std::nullopt;
  }

  /// People type these too, so they count only at the start, and never as certain.
  MaybeRun question_marks(std::size_t begin) const {
    auto run = begin == 0 ? repeated(begin, "?", 6, Code::question_marks) : std::nullopt;
    if (run) run->certain = false;
    return run;
  }

  MaybeRun utf8_as_code_page(std::size_t begin, std::size_t page) const {
    const auto next_byte = [&](std::size_t& at) -> std::uint8_t {
      const char32_t character = next(at);
      // A strict decoder replaces the few bytes that the page leaves out, all of which continue a sequence.
      if (character == U'\uFFFD') return 0x81;
      return character < past_code_pages ? tables_.byte[character][page] : 0;
    };
    std::size_t end = begin;
    int sequences = 0;
    std::uint8_t first_lead = 0;
    for (std::size_t at = begin;; end = at, ++sequences) {
      const std::uint8_t lead = next_byte(at);
      if (lead < 0xC2 || lead > 0xF4) break;
      int missing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
      while (missing > 0 && (next_byte(at) & 0xC0) == 0x80) --missing;
      if (missing > 0) break;
      if (sequences == 0) first_lead = lead;
    }
    if (sequences == 0) return std::nullopt;
    const bool in_latin_word = (begin > 0 && text::is_ascii_letter(text_[begin - 1])) ||
                               (end < text_.size() && text::is_ascii_letter(text_[end]));
    // One pair arises by chance ("l’été", "Він"), unless it stands for a Latin letter, punctuation or an
    // emoji.
    const bool is_latin = first_lead <= (page == 0 && in_latin_word ? 0xC5 : 0xC3);
    const bool is_telling = is_latin || first_lead == 0xE2 || first_lead == 0xEF || first_lead == 0xF0;
    const bool found =
        page == cyrillic_page ? sequences > 2 || (is_telling && in_latin_word) : sequences > 1 || is_telling;
    return found ? MaybeRun({end, code_pages[page].cause, sequences > 2}) : std::nullopt;
  }

  MaybeRun utf8_as_gbk(std::size_t begin) const {
    std::string bytes;
    std::size_t read = 0;
    std::size_t end = begin;
    int characters = 0;
    for (std::size_t at = begin;; end = at, ++characters) {
      while (bytes.size() < read + 3) {
        const char32_t character = next(at);
        const unsigned code = character < past_gbk ? tables_.gbk[character] : 0;
        if (code > 0xFF) bytes += static_cast<char>(code >> 8);
        bytes += static_cast<char>(code);
      }
      const std::size_t before = read;
      if (!tables_.is_everyday(text::next_char(bytes, read)) || read - before != 3) break;
    }
    const bool is_all = characters >= 2 && begin == 0 && end == text_.size();
    return characters >= 3 || is_all ? MaybeRun({end, Code::utf8_as_gbk, characters >= 4}) : std::nullopt;
  }

  MaybeRun gbk_as_latin1(std::size_t begin) const {
    constexpr int window = 64;  // A longer stretch is found piece by piece.
    std::size_t end = begin;
    std::bitset<0x100> seen;
    int pairs = 0;
    bool has_symbol = false;
    for (std::size_t at = begin; pairs < window; end = at, ++pairs) {
      const char32_t lead = next(at);
      const char32_t trail = next(at);
      const bool is_common = (lead >= 0xB0 && lead <= 0xD7) || lead == 0xA1 || lead == 0xA3;
      if (!is_common || trail < 0xA1 || trail > 0xFE) break;
      seen.set(lead).set(trail);
      has_symbol = has_symbol || std::min(lead, trail) < 0xC0;
    }
    const bool has_letter = (seen >> 0xC0).any();
    if (pairs < 3 || seen.count() < 5 || !has_symbol || !has_letter) return std::nullopt;
    return Run{end, Code::gbk_as_latin1, pairs > 3};
  }

  std::string_view text_;
  const Tables& tables_;
};

/// Skips harmless ASCII and three-byte characters. All of every text passes here, so they are decoded in
/// line.
std::size_t next_suspect(std::string_view text, std::size_t at, const Tables& tables) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  while (at + 2 < text.size()) {
    const unsigned lead = bytes[at];
    if ((lead & 0xF0) == 0xE0) {
      if (tables.suspect[(lead & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F)]) break;
      at += 3;
    } else {
      if (tables.suspect[lead]) break;
      ++at;
    }
  }
  return at;
}

}  // namespace

std::optional<Mojibake> find_mojibake(std::string_view text) {
  static const Tables tables;
  const Finder finder(text, tables);
  std::optional<Mojibake> found;
  for (std::size_t at = 0; (at = next_suspect(text, at, tables)) < text.size();) {
    const std::size_t begin = at;
    const char32_t character = text::next_char(text, at);
    if (character >= past_gbk || !tables.suspect[character]) continue;
    const auto run = finder.run_at(begin, character);
    if (!run) continue;
    const Span span{begin, run->end};
    if (!found) found = {span, run->cause};
    if (run->certain) found->certain_chars += text::char_count(span.of(text));
    at = run->end;
  }
  if ((!found || found->certain_chars * 2 < text::char_count(text)) && is_misread_chinese(text)) {
    if (!found) found = {{0, text.size()}, Code::misread_chinese};
    found->certain_chars = std::ranges::count_if(text, [](std::uint8_t byte) { return byte >= 0xC0; });
  }
  return found;
}

}  // namespace winnow::gate
