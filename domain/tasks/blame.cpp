#include "domain/tasks/blame.hpp"

namespace winnow {

bool Blame::is_own_failure(const Claim& claim, bool others_were_written) {
  constexpr std::size_t max_doubted = 10'000;
  const auto earlier = doubted_.extract(claim.subject);
  if (others_were_written || claim.attempts > 0 || (earlier && earlier.mapped() < successes_)) return true;
  if (doubted_.size() < max_doubted) doubted_.emplace(claim.subject, successes_);
  return false;
}

}  // namespace winnow
