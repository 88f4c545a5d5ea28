#pragma once

#include <map>

#include "domain/tasks/task.hpp"

namespace winnow {

/// Tells a row that the database refuses from a database that refuses every row. For one kind of task.
class Blame {
 public:
  /// Some row was written.
  void note_success() { ++successes_; }

  /// For a row that the database refused in a transaction of its own. It is at fault if other rows were
  /// written with its group or since it last failed, or if it was found at fault before.
  bool is_own_failure(const Claim& claim, bool others_were_written) {
    constexpr std::size_t max_doubted = 10'000;
    const auto earlier = doubted_.extract(claim.subject);
    if (others_were_written || claim.attempts > 0 || (earlier && earlier.mapped() < successes_)) return true;
    if (doubted_.size() < max_doubted) doubted_.emplace(claim.subject, successes_);
    return false;
  }

 private:
  std::uint64_t successes_ = 0;
  std::map<std::int64_t, std::uint64_t> doubted_;  // By subject: `successes_` when it last failed.
};

}  // namespace winnow
