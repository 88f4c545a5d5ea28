#include "domain/providers/batch_queue.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "domain/text/utf8.hpp"

namespace winnow::providers {
namespace {

constexpr double usual_share = 0.8;
// No provider counts five times as many tokens as we do.
constexpr double least_share = 0.2;
constexpr double growth = 1.05;

}  // namespace

std::optional<double> queue_limit_in(std::string_view body) {
  static const RE2 refusal("(?i)token_limit_exceeded|enqueued token");
  // OpenAI writes "Limit: 90,000", and Azure "limit of 30K".
  static const RE2 stated(R"((?i)limit(?::| of) (\d[\d,.]{0,18})([kmb]?))");
  if (!RE2::PartialMatch(body, refusal)) return std::nullopt;
  std::string digits;
  std::string unit;
  RE2::PartialMatch(body, stated, &digits, &unit);
  unit = text::ascii_lower(unit);
  std::erase(digits, ',');
  return std::strtod(digits.c_str(), nullptr) * (unit == "k"   ? 1e3
                                                 : unit == "m" ? 1e6
                                                 : unit == "b" ? 1e9
                                                               : 1);
}

bool BatchQueue::refused(double load, double limit) {
  const bool was_too_much = limit > 0 && load > limit * usual_share;
  room_ = std::min(room_, was_too_much ? limit * usual_share : load / 2);
  room_ = std::max(room_, limit * least_share);
  return was_too_much;
}

void BatchQueue::ran() {
  room_ *= growth;
}

}  // namespace winnow::providers
