#include "domain/extraction/prompts/wording.hpp"

#include <algorithm>

#include "domain/jobs/dictionaries/lexicon.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

using dictionaries::is_han;

bool is_control(char32_t character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F) || character == 0x2028 ||
         character == 0x2029;
}

}  // namespace

std::string one_line(std::string_view text, std::size_t limit) {
  text = text::trim(text);
  std::string line;
  std::size_t copied = 0;
  std::size_t offset = 0;
  char32_t previous = 0;
  for (std::size_t count = 0; offset < text.size() && count < limit; ++count) {
    const std::size_t begin = offset;
    char32_t character = text::next_char(text, offset);
    // Local servers read <|im_start|> and <｜User｜> as turns of the chat, wherever they stand.
    if (is_control(character) || (previous == '<' && (character == '|' || character == U'｜')))
      character = ' ';
    if (character == ' ' || character == U'\uFFFD') {
      line.append(text, copied, begin - copied);
      copied = offset;
      if (character != ' ' || previous != ' ') text::append_char(line, character);
    }
    previous = character;
  }
  if (copied == 0) return std::string(text::trim(text.substr(0, offset)));
  return std::string(text::trim(line.append(text, copied, offset - copied)));
}

std::string list_entry(std::string_view text) {
  std::string entry = one_line(text, 100);
  std::ranges::replace_if(entry, [](char byte) { return byte == ',' || byte == '|'; }, '/');
  return entry;
}

std::string folded(std::string_view text) {
  std::string result = text::ascii_lower(text);
  std::erase_if(result, [](char byte) { return byte == ' ' || byte == '\t'; });
  return result;
}

void DistinctTerms::add(std::string term) {
  std::string key = folded(term);
  if (std::ranges::find(keys, key) != keys.end()) return;
  keys.push_back(std::move(key));
  terms.push_back(std::move(term));
}

std::vector<std::uint64_t> character_pairs(std::string_view text, const PairFilter* filter) {
  std::vector<std::uint64_t> pairs;
  if (filter == nullptr) pairs.reserve(text.size() / 3);
  char32_t previous = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t character = text::next_char(text, offset);
    const std::uint64_t pair = std::uint64_t{previous} << 32U | character;
    if ((filter == nullptr || filter->has(pair)) && is_han(previous) && is_han(character))
      pairs.push_back(pair);
    previous = character;
  }
  return sorted_distinct(std::move(pairs));
}

bool mentions(std::string_view folded_text, std::string_view term) {
  if (text::contains(folded_text, folded(term))) return true;
  const auto pairs = character_pairs(term);
  const auto found = std::ranges::count_if(pairs, [&](std::uint64_t pair) {
    std::string two;
    text::append_char(two, static_cast<char32_t>(pair >> 32U));
    text::append_char(two, static_cast<char32_t>(pair));
    return text::contains(folded_text, two);
  });
  return found > 0 && static_cast<std::size_t>(found) >= pairs.size() / 2;
}

}  // namespace winnow::prompts
