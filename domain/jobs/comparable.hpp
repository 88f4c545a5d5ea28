#pragma once

#include <optional>
#include <string_view>

// A job's values in forms that can be read and compared without knowing Winnow's codes.
namespace winnow::jobs {

/// Empty for an unknown code.
std::string_view education_name(int education);

/// A twelfth of a year's pay in whole yuan, for 21.75 days of 8 hours a month. `months` is the number of
/// monthly salaries in a year. Empty for an unknown period.
std::optional<std::int64_t> monthly_yuan(double yuan, std::string_view period, std::optional<int> months);

bool is_internship(std::string_view title);

}  // namespace winnow::jobs
