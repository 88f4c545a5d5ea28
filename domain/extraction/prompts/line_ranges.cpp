#include "domain/extraction/prompts/line_ranges.hpp"

#include <fmt/core.h>

#include "domain/extraction/prompts/fields.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

std::string in_ascii(std::string_view ranges) {
  std::string plain;
  for (std::size_t offset = 0; offset < ranges.size();) {
    const char32_t character = text::next_char(ranges, offset);
    if (std::u32string_view(U"，、;；").find(character) != std::u32string_view::npos)
      plain += ',';
    else if (std::u32string_view(U"–—~～－").find(character) != std::u32string_view::npos)
      plain += '-';
    else
      text::append_char(plain, character);
  }
  return plain;
}

}  // namespace

std::vector<std::size_t> lines_named(std::string_view ranges, std::size_t first, std::size_t count) {
  const auto plain = in_ascii(ranges);
  std::vector<bool> named(count);
  for (const auto range : text::split(plain, ',')) {
    if (text::trim(range).empty()) continue;
    const auto ends = text::split(range, '-');
    const auto from = whole_number(text::trim(ends.front()));
    const auto to = whole_number(text::trim(ends.back()));
    if (ends.size() > 2 || !from || !to || *from > *to)
      throw BadAnswer(fmt::format("\"{}\" is no range of lines", one_line(range, 20)));
    if (static_cast<std::size_t>(*from) < first || static_cast<std::size_t>(*to) >= first + count)
      throw BadAnswer(fmt::format("lines {} lie outside this posting", one_line(range, 20)));
    for (auto line = *from; line <= *to; ++line) named[line - first] = true;
  }
  std::vector<std::size_t> lines;
  for (std::size_t line = 0; line < count; ++line)
    if (named[line]) lines.push_back(line);
  return lines;
}

}  // namespace winnow::prompts
