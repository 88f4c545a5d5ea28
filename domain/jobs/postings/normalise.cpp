#include "domain/jobs/postings/normalise.hpp"

#include <re2/re2.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <array>

#include "domain/jobs/postings/characters.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/entities.hpp"
#include "domain/text/html.hpp"

namespace winnow::postings {
namespace {

constexpr std::size_t max_line_chars = 1'000;
constexpr char32_t dropped = 0;
constexpr char32_t unreadable = U'□';
constexpr char32_t ornament = U'★';  // A bullet before an item, and nothing elsewhere.

bool is_radical(char32_t c) {
  return c >= 0x2E80 && c <= 0x2FD5;
}
bool is_private(char32_t c) {
  return c >= 0xE000 && c <= 0xF8FF;
}

char32_t compatible_form(char32_t c) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* nfkc = unorm2_getNFKCInstance(&status);
  std::array<UChar, 4> form{};
  const int length =
      unorm2_getDecomposition(nfkc, static_cast<UChar32>(c), form.data(), form.size(), &status);
  return U_SUCCESS(status) && length == 1 ? static_cast<char32_t>(form[0]) : c;
}

char32_t character_for_radical(char32_t c) {
  // Unicode gives the simplified radicals no compatible form, and gives 户 and 黑 their old ones.
  constexpr std::u32string_view radicals = U"⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⼾⿊";
  constexpr std::u32string_view characters =
      U"民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟户黑";
  static_assert(radicals.size() == characters.size());
  const std::size_t index = radicals.find(c);
  return index == std::u32string_view::npos ? compatible_form(c) : characters[index];
}

char32_t plain_form(char32_t c) {
  if (c >= 0x4E00 && c <= 0x9FFF) return c;
  if (c > ' ' && c < 0x7F) return c;
  if (is_any_of(c, U"、，。；：（）！？～")) return c;
  if (is_any_of(c, U"\n\r\v\f\u0085\u2028\u2029")) return '\n';
  if (is_radical(c)) return character_for_radical(c);
  if ((c >= 0xFF01 && c <= 0xFF64) || (c >= 0xF900 && c <= 0xFAFF) || (c >= 0xFE50 && c <= 0xFE6B) ||
      (c >= 0x1D400 && c <= 0x1D7FF)) {
    return compatible_form(c);
  }
  if (is_any_of(c, U"➡➔➜")) return U'→';
  if (c == 0x20E3) return U'、';  // The keycap of an emoji digit.
  if (is_any_of(c, U"•●◆◇■▪▫◦￮▸►▶➢➤‣⦁∙")) return bullet;
  if (c >= 0xF020 && c <= 0xF0FF) return bullet;  // Word's symbol fonts.
  if (is_private(c) || c == unreadable) return unreadable;
  const auto point = static_cast<UChar32>(c);
  if (c == 0xFFFD || u_hasBinaryProperty(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return dropped;
  if (text::is_space(c)) return ' ';
  if (u_charType(point) == U_CONTROL_CHAR || u_hasBinaryProperty(point, UCHAR_EMOJI_MODIFIER)) return dropped;
  const bool shape = (c >= 0x2500 && c <= 0x2775) || (c >= 0x2794 && c <= 0x27BF) || is_any_of(c, U"※√§");
  return shape || (c > 0x2199 && u_hasBinaryProperty(point, UCHAR_EXTENDED_PICTOGRAPHIC)) ? ornament : c;
}

/// Collects characters, and writes white space only between two of them.
class PlainText {
 public:
  explicit PlainText(std::size_t bytes) { text_.reserve(bytes); }

  void add(char32_t c) {
    if (c == ornament) c = add_ornament();
    if (c == dropped) return;
    if (c == ' ' || c == '\n') {
      if (gap_ != '\n' && last_ != 0) gap_ = static_cast<char>(c);
      return;
    }
    if (gap_ == 0 && !is_word_char(c) && repeats_mark(c)) return;
    // Chinese marks carry their own space.
    if (gap_ == '\n' || (gap_ == ' ' && !is_any_of(last_, U"，、：（") && !is_any_of(c, U"，。；）")))
      text_ += gap_;
    text::append_char(text_, c);
    gap_ = 0;
    last_ = c;
  }

  void add_run(std::string_view characters) {
    if (characters.empty()) return;
    std::size_t rest = 0;
    add(text::next_char(characters, rest));
    text_ += characters.substr(rest);
  }

  std::string finish() { return std::move(text_); }

 private:
  bool repeats_mark(char32_t c) const {
    return (c == last_ && is_any_of(c, U"；：•")) || (is_any_of(c, U"，、") && is_any_of(last_, U"，、,"));
  }

  char32_t add_ornament() {
    if (gap_ != 0 || last_ == 0 || ends_sentence(last_) || is_colon(last_)) return bullet;
    return last_ == bullet ? dropped : ' ';
  }

  std::string text_;
  char32_t last_ = 0;
  char gap_ = 0;
};

std::string plain_characters(std::string_view raw) {
  PlainText plain(raw.size());
  for (std::size_t offset = 0; offset < raw.size();) {
    plain.add(plain_form(text::next_char(raw, offset)));
    // Most text is runs of common Chinese characters, which need no look.
    std::size_t end = offset;
    while (end < raw.size() && raw[end] >= '\xE5' && raw[end] <= '\xE9') end += 3;
    plain.add_run(raw.substr(offset, end - offset));
    offset = end;
  }
  return plain.finish();
}

/// Turns ['a', 'b'], as Python or JSON prints it, into lines.
void unwrap_list(std::string& text) {
  static const RE2 separator(R"(['"]\s*,\s*['"])");
  static const RE2 escaped(R"(\\(['"\\]))");
  if (text.size() < 4 || text.front() != '[' || text.back() != ']' || !is_any_of(text[1], U"'\"") ||
      !is_any_of(text[text.size() - 2], U"'\"")) {
    return;
  }
  text = text.substr(2, text.size() - 4);
  RE2::GlobalReplace(&text, separator, "\n");
  static const RE2 space(R"(\\(xa0|u3000|u200b|ufeff|t\b))");
  static const RE2 symbol(R"(\\uf0[0-9a-f]{2})");
  RE2::GlobalReplace(&text, space, " ");
  RE2::GlobalReplace(&text, symbol, "•");
  RE2::GlobalReplace(&text, escaped, R"(\1)");
}

/// People also write c\c++ and java\node, so \n before a lower-case letter stays.
void unescape_white_space(std::string& text) {
  static const RE2 line_break(R"((?:\\r|\\n)(?:\\[rnt])*([^a-z]|$))");
  static const RE2 space(R"(\\(?:xa0|u3000|u200b|u00a0)|(?:\\t)+([^a-z]|$))");
  if (!text::contains(text, "\\")) return;
  RE2::GlobalReplace(&text, line_break, "\n\\1");
  RE2::GlobalReplace(&text, space, " \\1");
}

void remove_html(std::string& text) {
  static const RE2 list_item(R"((?i)(<li(?:\s[^<>]*)?>(?:\s*<[^/][^<>]*>)*))");
  // Decoded first, because crawlers often store the tags themselves escaped.
  if (text::contains(text, "&")) text = text::decode_entities(text);
  if (!text::contains(text, "<") || text::find_markup(text).empty()) return;
  RE2::GlobalReplace(&text, list_item, "\\1•");
  text = text::strip_markup(text);
}

void remove_terminal_codes(std::string& text) {
  const std::string_view view = text;
  std::string kept;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = view.find('\x1b', at)) != std::string_view::npos; ++at) {
    kept.append(view, start, at - start);
    start = at + text::terminal_code_length(view.substr(at));
  }
  if (start > 0) text = kept.append(view, start);
}

/// Without what the page and the crawler have wrapped the words in.
std::string decoded(std::string_view raw) {
  std::string text = text::storable(raw);
  remove_terminal_codes(text);
  unwrap_list(text);
  unescape_white_space(text);
  remove_html(text);
  return text;
}

/// People part a list with backslashes too, so every one must be an escape, and C#\.NET is none.
void unescape_markdown(std::string& text) {
  static const RE2 escape(R"(\\([-+.#*_()\[\]{}!<>~|&=`]))");
  static const RE2 separator(R"((?i)[a-z+#]\\[a-z]|(?:[^\\]#|[^\\]\+\+|java|php|python)\\\.net)");
  if (text::contains(text, "\\") && !RE2::PartialMatch(text, separator))
    RE2::GlobalReplace(&text, escape, R"(\1)");
}

void remove_markdown(std::string& text) {
  unescape_markdown(text);
  static const RE2 emphasis(R"(\*{2,}|`+)");
  static const RE2 heading(R"((?m)(^|[^A-Za-z#])#{1,6}[ \t]+|#{2,})");
  static const RE2 link(R"(\[([^\[\]\n]{1,80})\]\(https?://[^)\s]+\))");
  if (text::contains(text, "**") || text::contains(text, "`")) RE2::GlobalReplace(&text, emphasis, "");
  if (text::contains(text, "#")) RE2::GlobalReplace(&text, heading, "\\1\n");
  if (text::contains(text, "](")) RE2::GlobalReplace(&text, link, "\\1");
}

template <class Predicate>
bool has_char(std::string_view text, char lead_byte, Predicate wanted) {
  for (std::size_t at = 0; (at = text.find(lead_byte, at)) != std::string_view::npos; ++at) {
    if (wanted(char_at(text, at))) return true;
  }
  return false;
}

}  // namespace

std::string normalise_description(std::string_view raw) {
  std::string text = decoded(text::trim(raw));
  remove_markdown(text);
  return plain_characters(text);
}

std::string normalise_line(std::string_view raw) {
  const std::string text = decoded(text::first_chars(text::trim(raw), max_line_chars));
  PlainText plain(text.size());
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = plain_form(text::next_char(text, offset));
    plain.add(c == '\n' || c == ornament ? ' ' : c);
  }
  return std::string(strip_front(plain.finish(), U"• "));
}

bool has_radicals(std::string_view raw) {
  return has_char(raw, '\xE2', is_radical);
}

bool has_private_glyphs(std::string_view raw) {
  return has_char(raw, '\xEE', is_private);
}

}  // namespace winnow::postings
