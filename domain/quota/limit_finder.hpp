#pragma once

#include <array>
#include <optional>

#include "domain/quota/call_history.hpp"

namespace winnow::quota {

/// Finds a limit that the provider does not tell, from nothing but which calls it refuses.
///
/// Providers limit calls in three ways, and each leaves its own trace:
///
///   a bucket       is assumed first. We keep the pace at which calls passed between two refusals.
///   concurrency    refuses twice with the same, highest number in flight. We keep to that number.
///   a time window  refuses twice with the same, highest count in it. We keep a window of our own.
///
/// After a refusal it holds still until enough calls have passed to afford another, and then probes
/// upward, slowly at first and then fast. Times are seconds on any steady clock.
class LimitFinder {
 public:
  using Ticket = CallHistory::Ticket;

  explicit LimitFinder(std::size_t max_concurrency);

  void set_max_concurrency(std::size_t calls);

  /// How many processes call the endpoint. Each finds what the others leave.
  void set_sharers(std::size_t count) { sharers_ = count; }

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

  /// As of the last refusal, with no call that passed between them.
  std::size_t refusals_in_a_row() const { return refusals_in_a_row_; }

  std::size_t in_flight() const { return in_flight_; }
  std::size_t most_in_flight() const { return slots_; }
  std::optional<double> calls_a_second() const { return window_ ? window_->calls / window_->seconds : pace_; }

 private:
  using Call = CallHistory::Call;

  struct Window {
    double seconds;
    double calls;
    double tolerance;
    bool misfitted = false;
  };

  /// How full a window of that length was at the last refusals.
  struct Suspicion {
    double seconds;
    double calls = 0;
    double excess = 0;
    double since = 0;
  };

  bool learn_window(const Call& refused);
  double excess_passed(const Call& refused, double seconds) const;
  double calls_before(double time, double seconds) const;
  double minute_rate(double time) const { return calls_before(time, 60) / 60; }
  void leave_window();
  bool learn_concurrency(const Call& refused, Ticket ticket);
  void learn_pace(const Call& refused, double now);
  void hold_still(double now);
  void grow(double now);
  void end_call(double now);

  std::size_t sharers_ = 1;
  double max_slots_;
  double slots_;
  std::optional<double> pace_;
  std::optional<Window> window_;
  double next_start_ = 0;
  std::size_t in_flight_ = 0;

  enum class Holding { nothing, slots, rate } holding_ = Holding::nothing;
  double updated_at_ = 0;

  CallHistory history_;

  bool starting_ = true;
  Ticket first_since_cut_ = 0;  ///< Older calls went out at a rate that has been given up already.
  double refused_at_ = 0;       ///< When the last call that we learnt from was sent.
  double pace_after_cut_ = 0;
  std::optional<std::size_t> ceiling_;  ///< The suspected limit on concurrency.
  bool ceiling_fell_ = false;
  std::array<Suspicion, 3> suspicions_{{{60}, {10}, {1}}};
  std::size_t refusals_in_a_row_ = 0;

  double allowance_;  ///< Earned by calls that pass, and spent by calls that are refused.
  double probing_from_ = 0;
};

}  // namespace winnow::quota
