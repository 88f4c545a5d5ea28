#pragma once

#include <optional>
#include <string_view>

#include "domain/postings/cleaning.hpp"

namespace winnow::postings {

/// Reads a normalised salary column. Empty unless the amount, currency and period are all certain.
std::optional<Salary> parse_salary(std::string_view column, const PostingOptions& options);

}  // namespace winnow::postings
