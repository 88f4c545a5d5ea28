#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

namespace winnow::quota {

/// The calls of the last two minutes, and which of them the provider refused.
class CallHistory {
 public:
  using Ticket = std::uint64_t;

  struct Call {
    double time;
    float tokens;
    std::uint32_t level;  ///< Calls in flight with it.
    bool refused = false;
  };

  /// From now on a call weighs its tokens over those of the average call so far, and not 1.
  void weigh_by_tokens();
  bool weighs_tokens() const { return tokens_a_call_ > 0; }
  double weight_of(const Call& call) const { return weighs_tokens() ? call.tokens / tokens_a_call_ : 1; }

  Ticket add(const Call& call);
  Ticket next_ticket() const { return next_ticket_; }

  /// Null if it has been forgotten.
  const Call* mark_refused(Ticket ticket);

  double oldest_time() const { return calls_.front().time; }

  /// The weight of the calls that were sent after `from`, up to `to`, and not refused.
  double passed(double from, double to) const;

  /// Among the calls that passed from then until that one.
  std::size_t highest_level(double from, Ticket before) const;

  /// The most weight in a window of that length, as any call between those times passed.
  double fullest_window(double from, double to, double seconds) const;

  /// The latest time after which more than `weight` has passed. Very early if there is none.
  double time_of_last(double weight) const;

 private:
  std::deque<Call> calls_;
  Ticket next_ticket_ = 0;
  double tokens_a_call_ = 0;
};

}  // namespace winnow::quota
