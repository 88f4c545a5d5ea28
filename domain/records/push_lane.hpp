#pragma once

#include <map>
#include <vector>

#include "domain/tasks/outcome.hpp"

namespace winnow::records {

enum class Delivery {
  accepted,
  refused,   ///< The destination will not take this record.
  doubtful,  ///< It failed in a way that one record or the whole destination can cause.
  outage,
};

/// Status 0 is a call that got no response.
Delivery delivery_of_status(int http_status);

struct Receipt {
  Claim claim;
  Delivery delivery = Delivery::accepted;
  std::string reason;
};

/// The pushes under way to one destination. It holds at most a window of claims, and one while it is down.
/// All the rest wait in the database, so that they take no credit from other destinations.
class PushLane {
 public:
  using Clock = std::chrono::steady_clock;

  PushLane(std::string name, std::size_t window) : name_(std::move(name)), window_(window) {}

  /// False if the push must end in `held_back()`.
  bool admit(const Claim& claim, Clock::time_point now);

  outcome::Deferred held_back() const;

  /// How the claim ends. Empty for one that this lane does not hold.
  std::optional<Outcome::Result> settle(const Receipt& receipt, Clock::time_point now);

  /// How many held-back pushes it could use now.
  std::size_t wanted(Clock::time_point now) const;
  void note_woken(std::size_t count, Clock::time_point now);

  std::vector<Claim> claims() const;
  std::size_t in_flight() const { return claims_.size(); }
  std::size_t window() const { return window_; }

  /// Empty while the destination is up.
  const std::string& outage() const { return outage_; }
  Clock::duration down_for(Clock::time_point now) const;

 private:
  struct Doubt {
    int strikes = 0;
    std::uint64_t successes = 0;  ///< The lane's, at the last strike.
  };

  std::size_t room(Clock::time_point now) const;
  void go_down(const std::string& reason, Clock::time_point now);
  Outcome::Result doubt(const Receipt& receipt, Clock::time_point now);

  std::string name_;
  std::size_t window_;
  std::map<std::pair<std::int64_t, std::int64_t>, Claim> claims_;  // By subject and token.
  std::size_t woken_ = 0;
  Clock::time_point woken_until_;  // Another node may have claimed them.
  std::string outage_;
  Clock::time_point down_since_;
  Clock::time_point next_probe_;
  std::uint64_t successes_ = 0;
  int doubts_in_a_row_ = 0;
  std::map<std::int64_t, Doubt> doubts_;
};

}  // namespace winnow::records
