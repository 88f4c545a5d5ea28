#pragma once

#include <map>
#include <set>
#include <vector>

#include "domain/tasks/task.hpp"

namespace winnow {

/// The claims that a node holds. A kind's credit is its capacity less its claims in flight, so credit
/// cannot leak, and one kind cannot starve another.
class ClaimBook {
 public:
  void set_capacity(TaskKind kind, std::size_t rows) { capacity_[kind] = rows; }
  std::size_t capacity(TaskKind kind) const { return capacity_[kind]; }

  /// Also keeps to the group limit of the most suspect claim in flight.
  std::size_t credit(TaskKind kind) const;

  std::size_t in_flight() const { return crashes_.size(); }
  std::size_t in_flight(TaskKind kind) const { return claims_[kind].size(); }

  /// The sum of what its claims in flight were added with.
  std::size_t bytes(TaskKind kind) const { return bytes_[kind]; }

  /// Replaces an older claim on the same subject.
  void add(const Claim& claim, std::size_t bytes = 0);

  /// False for a claim that was already removed or replaced.
  bool remove(const Claim& claim);

  /// The claims whose deadline is before `time`.
  std::vector<Claim> overdue(std::chrono::steady_clock::time_point time) const;

 private:
  struct Entry {
    Claim claim;
    std::size_t bytes = 0;
  };

  PerKind<std::size_t> capacity_{};
  PerKind<std::size_t> bytes_{};
  PerKind<std::map<std::int64_t, Entry>> claims_;
  std::multiset<int> crashes_;
};

}  // namespace winnow
