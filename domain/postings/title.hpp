#pragma once

#include <span>
#include <string>

#include "domain/postings/posting.hpp"

namespace winnow::postings {

/// The job that the description names ("岗位名称：…", "招聘收银员一名"); empty if it names none.
std::string title_in(std::span<const Segment> segments);

/// The opening words of the first duty, or else of the text: the last resort for a title.
std::string opening_words(std::span<const Segment> segments);

}  // namespace winnow::postings
