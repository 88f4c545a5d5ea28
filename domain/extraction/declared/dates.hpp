#pragma once

#include "domain/extraction/declared/parsers.hpp"

namespace winnow::declared {

/// Written dates with their clock, which is all that a model could have respelled or given a part of.
std::vector<Span> dates_in(std::string_view text);

/// The time that the words state, with what the text around them adds: its year, or the rest of its clock.
Parsed parse_time(const Parsers& parsers, std::string_view text, Span words);

}  // namespace winnow::declared
