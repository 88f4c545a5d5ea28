#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/jobs/sightings/titles.hpp"

namespace winnow::sightings {

/// What a posting says, apart from how its site spells and decorates it. It takes about a fifth of the text.
struct Likeness {
  /// What its columns ask and offer. Each is 0 if it is not stated.
  struct Terms {
    std::uint32_t years = 0;
    std::uint32_t education = 0;
    std::uint32_t least_pay = 0;  ///< A month.
    std::uint32_t most_pay = 0;

    bool operator==(const Terms&) const = default;
  };

  Title title;
  std::uint64_t cities = 0;  ///< A hash.
  Terms terms;
  std::string employer;               ///< As crawled.
  std::vector<std::uint32_t> pieces;  ///< Sorted. Each is the hash and the weight of a few letters.
  std::vector<std::uint64_t> marks;   ///< Sorted. The teams, levels and branches that it names.

  bool operator==(const Likeness&) const = default;
};

/// `location` is the column as it was crawled.
Likeness likeness_of(const PreparedPosting& posting, std::string_view location,
                     const Dictionaries& dictionaries);

/// How two postings stand to each other. In doubt they are only `likely`, which a person decides.
struct Kinship {
  enum class Kind { different, likely, same };

  Kind kind = Kind::different;
  double shared = 0;  ///< Of the text that has less in common with the other.

  auto operator<=>(const Kinship&) const = default;
};

/// Under one link, more of the text may have been edited.
Kinship kinship_of(const Likeness& one, const Likeness& other, bool share_a_link);

/// Postings that are the same nearly always share one of these. Each leaves out one part that may differ.
struct LikenessKeys {
  std::int64_t any_text = 0;
  std::int64_t any_employer = 0;
  std::int64_t any_title = 0;  ///< 0 for no employer.
};

LikenessKeys keys_of(const Likeness& likeness, std::string_view short_name);

/// A key for the index of vacancies. It is never 0.
std::int64_t key_of(std::initializer_list<std::string_view> parts);

/// The stored form. Its hashes must never change, or stored jobs would match nothing.
std::string to_text(const Likeness& likeness);
Likeness likeness_in(std::string_view text);

}  // namespace winnow::sightings
