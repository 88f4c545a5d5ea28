#include "domain/text/html.hpp"

#include <gumbo.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "domain/text/utf8.hpp"

namespace winnow::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool is_alphanumeric(char byte) {
  return is_letter(byte) || (byte >= '0' && byte <= '9');
}

bool is_blank(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

enum class Role { unknown, phrase, block, cell, code, preformatted, hidden };

Role role_of(std::string_view name) {
  static const auto roles = [] {
    std::unordered_map<std::string_view, Role> table;
    const auto add = [&](Role role, std::string_view names) {
      for (const std::string_view each : split(names, ' ')) table[each] = role;
    };
    add(Role::phrase,
        "a abbr area audio b base bdi bdo big button canvas cite col colgroup del dfn em embed font i iframe "
        "img "
        "input ins kbd label link mark meta nobr noscript object param path picture q rp rt ruby s small "
        "source "
        "span strike strong sub sup svg time track tt u var video wbr");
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
  if (at >= text.size() || !is_letter(text[at])) return std::nullopt;
  while (at < text.size() && (is_alphanumeric(text[at]) || text[at] == ':' || text[at] == '-')) ++at;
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
    if (!rest.starts_with("<?xml") && !rest.starts_with("<!DOCTYPE") && !rest.starts_with("<!doctype"))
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

 private:
  std::string_view text_;
  bool comments_end_ = true;
  std::unordered_map<std::string, bool> unclosed_;
};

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
    const auto length = std::ranges::find_if_not(name, is_alphanumeric) - name.begin();
    const bool is_tag =
        code.starts_with("!--") || role_of(ascii_lower(name.substr(0, length))) != Role::unknown;
    line += is_tag ? "＜" : "&lt;";
  }
  line += code;
}

/// What "&name;" stands for, by Gumbo's copy of the HTML standard's table. Empty if it is no reference.
const std::string& meaning_of(std::string_view name) {
  constexpr std::size_t most_remembered = 8192;
  thread_local std::unordered_map<std::string, std::string> remembered;
  if (remembered.size() > most_remembered) remembered.clear();
  const auto [entry, is_new] = remembered.try_emplace(std::string(name));
  if (!is_new) return entry->second;

  const std::string page = "x&" + entry->first + ";";
  GumboOutput* parsed = gumbo_parse(page.c_str());
  const auto child = [](const GumboNode* node, unsigned index) {
    return static_cast<const GumboNode*>(node->v.element.children.data[index]);
  };
  std::string meaning = child(child(parsed->root, 1), 0)->v.text.text + 1;
  gumbo_destroy_output(&kGumboDefaultOptions, parsed);
  // A browser reads "&notice;" as "¬ice;".
  if ((meaning.size() > 1 && meaning.ends_with(';')) || meaning == "\uFFFD") meaning.clear();
  return entry->second = meaning == "\u00A0" ? " " : meaning;
}

struct Entity {
  std::size_t end;
  std::string meaning;
};

std::optional<Entity> read_entity(std::string_view text, std::size_t begin) {
  constexpr std::size_t longest_name = 32;
  std::size_t name = begin + 1;
  while (text.substr(name).starts_with("amp;")) name += 4;
  std::size_t end = name + (text.substr(name).starts_with('#') ? 1 : 0);
  while (end < text.size() && end - name < longest_name && is_alphanumeric(text[end])) ++end;
  if (end > name && text.substr(end).starts_with(';')) {
    if (const auto& meaning = meaning_of(text.substr(name, end - name)); !meaning.empty()) {
      return Entity{end + 1, meaning};
    }
  }
  if (text.substr(name, end - name) == "nbsp") return Entity{end, " "};
  if (name > begin + 1) return Entity{name, "&"};
  return std::nullopt;
}

}  // namespace

std::string_view find_markup(std::string_view text) {
  Ends ends(text);
  std::string_view first;
  int openings = 0;
  for (std::size_t at = 0; (at = text.find('<', at)) != npos; ++at) {
    if (const std::size_t end = ends.of_comment(at); end != npos) return text.substr(at, end - at);
    const auto tag = read_tag(text, at);
    if (!tag || tag->role == Role::unknown) continue;
    if (first.empty()) first = text.substr(at, tag->end - at);
    if (tag->name == "p" || tag->name == "li") openings += at == 0 ? 2 : 1;  // They need no closing tag.
    if (tag->closing || tag->has_values || tag->name == "br" || openings > 1) return first;
  }
  return {};
}

std::string strip_markup(std::string_view html) {
  std::string result;
  std::string line;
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
    const bool is_custom = tag && (tag->closing || tag->has_values);
    if (tag && (tag->role != Role::unknown || is_custom)) end = tag->end;
    if (end == npos) {
      ++at;
      continue;
    }
    append(html.substr(copied, at - copied));
    const Role role = tag ? tag->role : Role::phrase;
    if (role == Role::block || role == Role::preformatted) end_line();
    if (role == Role::cell && !tag->closing) line += ' ';
    if (role == Role::code || role == Role::preformatted) {
      const int step = tag->closing ? -1 : 1;
      code_depth = std::max(0, code_depth + step);
      if (role == Role::preformatted) preformatted_depth = std::max(0, preformatted_depth + step);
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

std::string_view find_entity(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('&', at)) != npos; ++at) {
    if (const auto entity = read_entity(text, at)) return text.substr(at, entity->end - at);
  }
  return {};
}

std::string decode_entities(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find('&', at)) != npos;) {
    if (const auto entity = read_entity(text, at)) {
      result.append(text.substr(copied, at - copied)).append(entity->meaning);
      copied = at = entity->end;
    } else {
      ++at;
    }
  }
  return result.append(text.substr(copied));
}

std::string html_to_text(std::string_view text) {
  return find_markup(text).empty() ? decode_entities(text) : decode_entities(strip_markup(text));
}

}  // namespace winnow::text
