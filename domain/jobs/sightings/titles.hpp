#pragma once

#include <string>
#include <string_view>

#include "domain/jobs/dictionaries/dictionaries.hpp"
#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/posting.hpp"

namespace winnow::sightings {

constexpr bool is_word_letter(char32_t c) {
  return postings::is_han(c) || postings::is_latin(c) || (c >= 0xC0 && c < 0x2000) ||
         (c > 0x3040 && c < 0xD800);
}

struct Title {
  /// Its letters and digits, without what only catches the eye, or says the pay, the city or a number.
  std::string plain;
  std::string own_letters;  ///< The Chinese ones of those that are in no word of the description.

  bool operator==(const Title&) const = default;
};

Title title_of(const PreparedPosting& posting, const Dictionaries& dictionaries);

/// Whether one title only adds Chinese words that its description has too, as 电机算法工程师（家电） may.
/// Words for a level, a kind of contract, a team or a place make another job.
bool is_refinement(const Title& one, const Title& other);

}  // namespace winnow::sightings
