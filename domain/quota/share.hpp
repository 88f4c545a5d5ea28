#pragma once

#include <span>

namespace winnow::quota {

/// What one process wants and holds of an endpoint's quota. The whole quota is 1.
struct Stake {
  double want = 0;
  double held = 0;
};

/// The modest get all that they want, and the rest get equal parts. What nobody wants is split evenly.
double fair_part(double want, std::span<const Stake> others);

/// This process's part of a quota that it shares with others.
///
/// It publishes what it holds, then reads what the others hold, and uses no more than they leave. Of two
/// that bid at once, at least one sees the other, so the parts never add up to more than 1, and no lock is
/// needed that a frozen process could keep. A part lapses unless it is renewed.
class Share {
 public:
  static constexpr double lease_seconds = 4;

  double part(double now) const { return now < valid_until_ ? part_ : 0; }

  /// Seconds of the whole quota that have been ours so far.
  double clock(double now) const;

  /// `unused` is how much of that time has gone unspent since the last bid.
  Stake bid(double now, bool has_work, double unused);

  /// The answer to the last bid.
  void grant(std::span<const Stake> others, double now);

  /// Whether it holds nothing, though a new bid would get something.
  bool is_short() const;

 private:
  void set_part(double part, double now);
  double within_reach() const;

  double part_ = 0;
  double valid_until_ = 0;
  double clock_ = 0;
  double clock_at_ = 0;

  Stake stake_;
  double bid_at_ = -1e9;
  double clock_at_bid_ = 0;
  double busy_ = 1;
  double fair_ = 0;
  double free_ = 0;
};

}  // namespace winnow::quota
