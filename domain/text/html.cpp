#include "domain/text/html.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "domain/text/ascii.hpp"
#include "domain/text/entities.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view cdata_opening = "<![CDATA[";

bool is_blank(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

enum class Role { unknown, phrase, block, cell, code, preformatted, hidden, fallback };

Role role_of(std::string_view name) {
  static const auto roles = [] {
    std::unordered_map<std::string_view, Role> table;
    const auto add = [&](Role role, std::string_view names) {
      for (const std::string_view each : split(names, ' ')) table[each] = role;
    };
    add(Role::phrase,
        "a abbr area b base bdi bdo big button cite col colgroup del dfn em embed font i img input ins kbd "
        "label link mark meta nobr param path picture q rp rt ruby s small source span strike strong sub sup "
        "svg time track tt u var wbr");
    add(Role::fallback, "audio canvas iframe noscript object video");
    add(Role::block,
        "address article aside blockquote body br caption center dd details div dl dt fieldset figcaption "
        "figure "
        "footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main marquee nav ol option p section "
        "select "
        "summary table tbody textarea tfoot thead title tr ul");
    add(Role::cell, "td th");
    add(Role::code, "code samp");
    add(Role::preformatted, "pre");
    add(Role::hidden, "script style template");
    return table;
  }();
  const auto found = roles.find(name);
  return found == roles.end() ? Role::unknown : found->second;
}

struct Tag {
  std::string name;
  Role role = Role::unknown;
  std::size_t end = 0;
  bool closing = false;
  bool has_values = false;  ///< name=value attributes.
  bool has_words = false;   ///< Anything at all after the name.
};

/// Reads what looks like a tag at `begin`. It stops at a "<" outside a quoted value, and after a few inside,
/// so that no stretch of text is read many times over.
std::optional<Tag> read_tag(std::string_view text, std::size_t begin) {
  Tag tag;
  std::size_t at = begin + 1;
  tag.closing = at < text.size() && text[at] == '/';
  if (tag.closing) ++at;
  const std::size_t name = at;
  if (at >= text.size() || !is_ascii_letter(text[at])) return std::nullopt;
  while (at < text.size() && (is_ascii_alphanumeric(text[at]) || text[at] == ':' || text[at] == '-')) ++at;
  if (at >= text.size() || !(is_blank(text[at]) || text[at] == '>' || text[at] == '/')) return std::nullopt;
  tag.name = ascii_lower(text.substr(name, at - name));
  tag.role = role_of(tag.name);
  if (tag.name == "o:p") tag.role = Role::phrase;  // Word writes these.
  constexpr std::ptrdiff_t most_quoted_brackets = 32;
  std::ptrdiff_t quoted_brackets = 0;
  for (; at < text.size() && text[at] != '>'; ++at) {
    if (text[at] == '<') return std::nullopt;
    if (is_blank(text[at]) || text[at] == '/') continue;
    if (!tag.has_values && static_cast<unsigned char>(text[at]) >= 0x80) return std::nullopt;
    tag.has_words = true;
    if (text[at] != '=' || at + 1 >= text.size()) continue;
    tag.has_values = true;
    if (const char quote = text[at + 1]; quote == '"' || quote == '\'') {
      constexpr std::size_t longest_value_with_tags = 512;
      const std::size_t stop = text.find_first_of(quote == '"' ? "\"<" : "'<", at + 2);
      if (stop == npos) return std::nullopt;
      const std::size_t close = text.substr(0, stop + longest_value_with_tags).find(quote, stop);
      if (close == npos) continue;
      quoted_brackets += std::ranges::count(text.substr(stop, close - stop), '<');
      if (quoted_brackets > most_quoted_brackets) return std::nullopt;
      at = close;
    }
  }
  if (at >= text.size()) return std::nullopt;
  tag.has_values = tag.has_values || text.substr(begin, at - begin).ends_with(" hidden");
  // "a<b and c>d" is a comparison.
  if (tag.has_words && !tag.has_values && tag.name.size() == 1) return std::nullopt;
  tag.end = at + 1;
  return tag;
}

/// Finds the ends of comments and scripts, and remembers a failed search so that none is repeated.
class Ends {
 public:
  explicit Ends(std::string_view text) : text_(text) {}

  /// Past the comment or declaration at `begin`, or npos.
  std::size_t of_comment(std::size_t begin) {
    const std::string_view rest = text_.substr(begin);
    if (rest.starts_with("<!--")) {
      const std::size_t end = comments_end_ ? text_.find("-->", begin + 2) : npos;
      comments_end_ = end != npos;
      return comments_end_ ? end + 3 : npos;
    }
    if (!rest.starts_with("<?xml") && !rest.starts_with("<!DOCTYPE") && !rest.starts_with("<!doctype") &&
        !rest.starts_with("<![if ") && !rest.starts_with("<![endif"))
      return npos;
    const std::size_t end = text_.find_first_of("<>", begin + 1);
    return end != npos && text_[end] == '>' ? end + 1 : npos;
  }

  /// Past the tag that closes `tag`, or npos.
  std::size_t of_element(const Tag& tag) {
    bool& unclosed = unclosed_[tag.name];
    for (std::size_t at = tag.end; !unclosed && (at = text_.find("</", at)) != npos; at += 2) {
      if (const auto close = read_tag(text_, at); close && close->name == tag.name) return close->end;
    }
    unclosed = true;
    return npos;
  }

  /// As `of_element`, but only for one with little text. A script reveals a long one: it is the article.
  std::size_t of_short_element(const Tag& tag) {
    if (look_ahead_ < 0 || !closes(tag.name)) return npos;
    constexpr std::size_t most_text_bytes = 600;
    std::size_t text_bytes = 0;
    int depth = 1;
    for (std::size_t from = tag.end, at = 0; (at = text_.find('<', from)) != npos;) {
      const auto inner = read_tag(text_, at);
      const std::size_t end = inner ? inner->end : at + 1;
      text_bytes += trim(text_.substr(from, at - from)).size();
      look_ahead_ -= static_cast<std::ptrdiff_t>(end - from);
      if (text_bytes > most_text_bytes || look_ahead_ < 0) break;
      if (inner && inner->name == tag.name) depth += inner->closing ? -1 : 1;
      if (depth == 0) return end;
      from = end;
    }
    return npos;
  }

  /// Whether any tag closes one of this name.
  bool closes(const std::string& name) {
    if (!closed_) {
      closed_.emplace();
      for (std::size_t at = 0; (at = text_.find("</", at)) != npos; at += 2) {
        if (auto close = read_tag(text_, at)) closed_->insert(std::move(close->name));
      }
    }
    return closed_->contains(name);
  }

 private:
  std::string_view text_;
  std::ptrdiff_t look_ahead_ = 4 * std::ssize(text_);  // What is left for all short elements together.
  std::optional<std::unordered_set<std::string>> closed_;
  bool comments_end_ = true;
  std::unordered_map<std::string, bool> unclosed_;
};

/// Whether a browser leaves out the element that `written` opens.
bool is_unseen(const Tag& tag, std::string_view written) {
  static const RE2 hiding(
      R"((?i)^<\S+(?:[^"']|"[^"]*"|'[^']*')*?(?:\shidden(?:=["']?(?:hidden|true)?["']?)?[\s/>]|)"
      R"(\sstyle\s*=\s*["']?(?:[^"'>]*[; ])?(?:display\s*:\s*none|visibility\s*:\s*hidden)))");
  if (tag.closing || written.ends_with("/>")) return false;
  if (tag.role == Role::fallback) return true;
  const auto has = [&](std::string_view word) { return contains(written, word); };
  return tag.has_words && (has("none") || has("hidden") || has("NONE") || has("HIDDEN")) &&
         RE2::PartialMatch(written, hiding);
}

/// What keeps raised or lowered `words` apart from the `line` before them, as 10^9 is from 109.
std::string_view script_mark(std::string_view element, std::string_view line, std::string_view words) {
  if (line.empty() || !(is_ascii_alphanumeric(line.back()) || line.back() == ')')) return "";
  if (element == "sub") return is_ascii_digit(line.back()) && is_ascii_digit(words.front()) ? "_" : "";
  const bool is_ending = words == "st" || words == "nd" || words == "rd" || words == "th" || words == "TM";
  const bool is_signed =
      words.size() > 1 && (words.starts_with('-') || words.starts_with('+') || words.starts_with("−") ||
                           words.starts_with("－") || words.starts_with("–") || words.starts_with("&minus;"));
  return (is_ascii_alphanumeric(words.front()) && !is_ending) || is_signed ? "^" : "";
}

std::string without_cdata_marks(std::string_view html) {
  std::string bare;
  for (std::size_t at = 0; (at = html.find(cdata_opening)) != npos;) {
    bare += html.substr(0, at);
    html.remove_prefix(at + cdata_opening.size());
    const std::string_view inside = html.substr(0, html.find("]]>"));
    bare += inside;
    html.remove_prefix(std::min(html.size(), inside.size() + 3));
  }
  return bare.append(html);
}

/// A link that leads nowhere and is a number alone in its block, such as a count of comments. Gives its end.
std::optional<std::size_t> counter_end(std::string_view html, std::size_t begin, const Tag& tag) {
  const std::string_view written = html.substr(begin, tag.end - begin);
  if (tag.name != "a" || !(contains(written, "href=\"#\"") || contains(written, "href=\"javascript:")))
    return std::nullopt;
  const std::size_t close = html.find_first_not_of("0123456789", tag.end);
  if (close == npos || !html.substr(close).starts_with("</a>")) return std::nullopt;
  const std::size_t next = html.find_first_not_of(" \t\r\n", close + 4);
  return next != npos && html.substr(next).starts_with("</div>") ? std::optional(next) : std::nullopt;
}

/// An example of HTML inside <code> is content: a full-width bracket keeps it from being read as a tag later.
void append_code(std::string& line, std::string_view code) {
  for (std::size_t at = 0; (at = code.find("&lt;")) != npos;) {
    line += code.substr(0, at);
    code.remove_prefix(at + 4);
    const std::string_view name = code.substr(code.starts_with('/') ? 1 : 0);
    const auto length = std::ranges::find_if_not(name, is_ascii_alphanumeric) - name.begin();
    const bool is_tag =
        code.starts_with("!--") || role_of(ascii_lower(name.substr(0, length))) != Role::unknown;
    line += is_tag ? "＜" : "&lt;";
  }
  line += code;
}

std::string text_of(std::string_view html, bool with_unseen) {
  std::string result;
  std::string line;
  std::string script;     // "sup" or "sub", from that tag to its first words.
  std::string struck;     // The open element that a style strikes out.
  bool is_apart = false;  // From the edge of struck-out text to the next words.
  int code_depth = 0;
  int preformatted_depth = 0;
  const auto end_line = [&] {
    if (const std::string_view content = trim(line); !content.empty()) {
      if (!result.empty()) result += '\n';
      const char* begin = preformatted_depth > 0 ? line.data() : content.data();
      result.append(begin, content.data() + content.size());
    }
    line.clear();
  };
  const auto append = [&](std::string_view words) {
    if (!script.empty() && !words.empty()) line += script_mark(std::exchange(script, {}), line, words);
    if (!words.empty() && std::exchange(is_apart, false) && !line.empty() &&
        is_ascii_alphanumeric(line.back()) && is_ascii_alphanumeric(words.front()))
      line += ' ';
    for (std::size_t end = 0; end != npos;) {
      end = words.find('\n');
      if (code_depth > 0) {
        append_code(line, words.substr(0, end));
      } else {
        line += words.substr(0, end);
      }
      if (end != npos) end_line();
      words.remove_prefix(end + 1);
    }
  };

  constexpr std::size_t longest_indent = 200;
  Ends ends(html);
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = html.find('<', at)) != npos;) {
    std::size_t end = ends.of_comment(at);
    const auto tag = end == npos ? read_tag(html, at) : std::nullopt;
    const bool is_custom =
        tag && tag->role == Role::unknown && (tag->closing || tag->has_values || ends.closes(tag->name));
    if (tag && (tag->role != Role::unknown || is_custom)) end = tag->end;
    if (end == npos) {
      ++at;
      continue;
    }
    append(html.substr(copied, at - copied));
    if (tag && (tag->role == Role::fallback || !with_unseen) && is_unseen(*tag, html.substr(at, end - at))) {
      if (const std::size_t closed = ends.of_short_element(*tag); closed != npos) {
        copied = at = closed;
        continue;
      }
    }
    const Role role = tag ? tag->role : Role::phrase;
    if (role == Role::block || role == Role::preformatted) end_line();
    if (role == Role::cell && !tag->closing) line += ' ';
    if (role == Role::code || role == Role::preformatted) {
      const int step = tag->closing ? -1 : 1;
      code_depth = std::max(0, code_depth + step);
      if (role == Role::preformatted) preformatted_depth = std::max(0, preformatted_depth + step);
    }
    if (tag && (tag->name == "sup" || tag->name == "sub")) {
      script = tag->closing ? "" : tag->name;
      if (tag->closing && !line.empty() && is_ascii_digit(line.back()) && end < html.size() &&
          is_ascii_digit(html[end]))
        line += ' ';
    }
    if (tag && (tag->name == "s" || tag->name == "del" || tag->name == "strike")) is_apart = true;
    if (tag && tag->closing && tag->name == struck) {
      is_apart = true;
      struck.clear();
    } else if (tag && tag->has_values && contains(html.substr(at, end - at), "line-through")) {
      is_apart = true;
      struck = tag->name;
    }
    if (role == Role::hidden && !tag->closing) {
      if (const std::size_t closed = ends.of_element(*tag); closed != npos) end = closed;
    }
    if (tag && line.size() < longest_indent && trim(line).empty())
      end = counter_end(html, at, *tag).value_or(end);
    copied = at = end;
  }
  append(html.substr(copied));
  end_line();
  return result;
}

}  // namespace

std::string_view find_markup(std::string_view text) {
  if (text.find('<') == npos) return {};
  const std::string_view trimmed = trim(text);
  const auto start = static_cast<std::size_t>(trimmed.data() - text.data());
  Ends ends(text);
  std::string_view first;
  int openings = 0;
  for (std::size_t at = 0; (at = text.find('<', at)) != npos; ++at) {
    if (const std::size_t end = ends.of_comment(at); end != npos) return text.substr(at, end - at);
    const bool opens_text = at == start;
    if (opens_text && text.substr(at).starts_with(cdata_opening))
      return text.substr(at, cdata_opening.size());
    const auto tag = read_tag(text, at);
    if (!tag) continue;
    // A publishing system wraps the whole text in a tag of its own.
    if (tag->role == Role::unknown && !(opens_text && ends.of_element(*tag) == start + trimmed.size()))
      continue;
    if (tag->role == Role::unknown) return text.substr(at, tag->end - at);
    if (first.empty()) first = text.substr(at, tag->end - at);
    if (tag->name == "p" || tag->name == "li") openings += at == 0 ? 2 : 1;  // They need no closing tag.
    if (tag->closing || tag->has_values || tag->name == "br" || openings > 1) return first;
  }
  return {};
}

std::string strip_markup(std::string_view html) {
  std::string bare;
  if (contains(html, cdata_opening)) html = bare = without_cdata_marks(html);
  std::string seen = text_of(html, false);
  // A page that hides all of its text shows it once its scripts have run.
  return seen.empty() ? text_of(html, true) : seen;
}

std::string html_to_text(std::string_view text) {
  return find_markup(text).empty() ? decode_entities(text) : decode_entities(strip_markup(text));
}

}  // namespace winnow::text
