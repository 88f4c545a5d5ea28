#pragma once

#include <cstdint>
#include <string>

namespace winnow::quota {

struct Cost {
  double money = 0;
  std::int64_t tokens = 0;

  Cost& operator+=(const Cost& other) {
    money += other.money;
    tokens += other.tokens;
    return *this;
  }
};

/// A daily limit on money and tokens. Each call reserves the most that it can cost, so work pauses
/// before the limit is passed.
class Budget {
 public:
  /// A part that is 0 sets no limit.
  explicit Budget(Cost limit) : limit_(limit) {}

  bool is_set() const { return limit_.money > 0 || limit_.tokens > 0; }

  /// What the ledger holds for a day, which includes every call that has been settled.
  void set_spent(const std::string& day, Cost spent);

  /// Nothing can be reserved until the day's spending is known.
  bool knows(const std::string& day) const { return !is_set() || day == day_; }

  bool can_afford(Cost most) const;
  void reserve(Cost most);
  void settle(Cost reserved, Cost actual);

  /// For a call that timed out or was lost. It may be billed, but the ledger cannot know.
  void presume_spent(Cost reserved);

  bool has_reservations() const { return reserved_.tokens > 0; }

  /// Why a call that costs up to `most` must wait.
  std::string refusal(Cost most, const std::string& currency) const;

 private:
  Cost committed() const;

  Cost limit_;
  std::string day_;
  Cost spent_;
  Cost presumed_;
  Cost reserved_;
};

}  // namespace winnow::quota
