#pragma once

#include <string>
#include <string_view>

#include "domain/jobs/postings/characters.hpp"

namespace winnow::sightings {

constexpr bool is_word_letter(char32_t c) {
  return postings::is_han(c) || postings::is_latin(c) || (c >= 0xC0 && c < 0x2000) ||
         (c > 0x3040 && c < 0xD800);
}

/// Its letters and digits, without words that only catch the eye, and without a reference number.
std::string plain_title(std::string_view title);

/// Whether one plain title only says more exactly what the other does, as 电机算法工程师家电 does. Words for
/// a level, a kind of contract, a team or a place make another job.
bool is_refinement(std::string_view one, std::string_view other);

}  // namespace winnow::sightings
