#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "domain/dictionaries/dictionaries.hpp"
#include "domain/postings/posting.hpp"

// Reads a request as a model must: from its text alone.
namespace winnow::fake {

struct NumberedLine {
  std::int64_t number = 0;
  Segment segment;
};

struct Member {
  std::int64_t id = 0;
  std::string_view rest;  ///< What follows the id on its line.
  std::string_view pool;  ///< The last "pool:" line above it.
  std::map<std::string_view, std::string_view> labels;
  std::vector<NumberedLine> lines;

  std::string_view label(std::string_view name) const;
};

std::vector<Member> members_of(std::string_view user);

/// From "3=Java,4=C/C++".
std::vector<TreeEntry> options_in(std::string_view list);

/// The trees that a system message lists, with the starter regions. Each is indexed once.
std::shared_ptr<const Dictionaries> dictionaries_in(std::string_view system);

}  // namespace winnow::fake
