#include "domain/jobs/comparable.hpp"

#include <re2/re2.h>

#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace winnow::jobs {

std::string_view education_name(int education) {
  constexpr std::array<std::string_view, 5> names{"不限", "大专", "本科", "硕士", "博士"};
  return education >= 0 && std::cmp_less(education, names.size()) ? names.at(education) : "";
}

std::optional<std::int64_t> monthly_yuan(double yuan, std::string_view period, std::optional<int> months) {
  static const std::map<std::string_view, double> in_a_year{
      {"hour", 12 * 21.75 * 8}, {"day", 12 * 21.75}, {"week", 52}, {"month", 12}, {"year", 1}};
  const auto found = in_a_year.find(period);
  if (found == in_a_year.end()) return std::nullopt;
  return std::llround(yuan * (period == "month" ? months.value_or(12) : found->second) / 12);
}

bool is_internship(std::string_view title) {
  static const RE2 intern(R"((?i)实习|實習|\bintern(?:s|ship)?\b)");
  static const RE2 otherwise("(?:非|可|接受|不招|含)实习|实习(?:生)?(?:亦可|也可|均可|勿|期|指导|带教|管理)");
  return RE2::PartialMatch(title, intern) && !RE2::PartialMatch(title, otherwise);
}

}  // namespace winnow::jobs
