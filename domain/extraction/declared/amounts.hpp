#pragma once

#include "domain/extraction/declared/folded.hpp"

namespace winnow::declared {

/// A figure as a text states it, such as 850万元, $1.2 million or 十二.
struct Amount {
  Span span;  ///< With its currency, and without a dash before it.
  double value = 0;
  std::string currency;  ///< ISO 4217, "$" or "¥" if it says no more than that, or empty.
  bool has_digits = false;
  bool has_scale = false;
  bool follows_minus = false;
  bool ends_range = false;  ///< It is the 20万 of 10-20万, whose 10 is then 100,000.
  bool is_unclear = false;  ///< Such as 两三, or 1.299 €.
};

/// Only in money are "m" and "w" scales, and not metres and watts.
std::vector<Amount> amounts_in(std::string_view text, bool is_money);

}  // namespace winnow::declared
