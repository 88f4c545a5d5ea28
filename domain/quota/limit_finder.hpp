#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

namespace winnow::quota {

/// Finds a limit that the provider does not tell, from nothing but which calls it throttles.
///
/// It keeps a window (calls in flight) and a pace (calls a second). A throttled call sets the pace to
/// the rate at which calls were let through. Calls throttled twice at one height of the window show a
/// limit on concurrency instead, and the pace is lifted. It then holds still until enough calls have
/// passed to afford another refusal, and probes upward, slowly at first and then fast.
///
/// Times are seconds on any steady clock.
class LimitFinder {
 public:
  using Ticket = std::uint64_t;

  explicit LimitFinder(std::size_t max_concurrency);

  /// Seconds until it is worth asking again; 0 if a call may start. Ask only with a call waiting: a
  /// limit grows only while it holds work back.
  double wait(double now);

  Ticket start(double now, double tokens);

  /// Each call ends in one of these.
  void succeeded(double now);
  void failed(double now);
  void timed_out(Ticket ticket, double now);
  void throttled(Ticket ticket, double now, bool about_tokens);

  /// The provider has stated a higher limit than before.
  void forget();

  std::size_t in_flight() const { return in_flight_; }
  std::size_t window() const { return window_; }
  std::optional<double> calls_a_second() const { return pace_; }

 private:
  struct Sent {
    double time;
    float weight;         ///< Its size, where the average call is 1.
    std::uint32_t level;  ///< Calls in flight with it.
    bool throttled = false;
  };

  void grow(double now);
  double growth_rate(double now) const;
  void end_call(double now);
  void learn_from(const Sent& refused, Ticket ticket, double now);
  void learn_from_blockade(double now);
  double passed_between(double from, double to) const;
  std::size_t highest_level_passed(double from, Ticket before) const;
  Sent* find(Ticket ticket);

  double max_window_;
  double window_;
  std::optional<double> pace_;
  double next_start_ = 0;
  std::size_t in_flight_ = 0;

  enum class Holding { nothing, window, pace } holding_ = Holding::nothing;
  double updated_at_ = 0;

  std::deque<Sent> history_;
  Ticket next_ticket_ = 0;
  double mean_tokens_ = 0;
  bool counts_tokens_ = false;

  bool starting_ = true;
  Ticket first_since_cut_ = 0;  ///< Older calls went out at a rate that has been given up already.
  double cut_at_ = 0;
  double refused_at_ = 0;  ///< When the call that caused the cut was sent.
  std::optional<double> blocked_since_;
  std::optional<std::size_t> ceiling_;  ///< The suspected limit on concurrency.
  bool ceiling_fell_ = false;

  double allowance_;  ///< Earned by calls that pass, and spent by calls that are throttled.
  double probing_from_ = 0;
};

}  // namespace winnow::quota
