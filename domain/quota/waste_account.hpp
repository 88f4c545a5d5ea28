#pragma once

#include <cstddef>

namespace winnow::quota {

/// Compares what calls have cost with what their answers would have cost if nothing had failed.
///
/// The waste may come to four fifths of the answers' worth, or of 160 rows' while there are fewer. The last
/// fifth is room for the calls in flight, so that work pauses before it has cost twice the usual.
class WasteAccount {
 public:
  /// One call. The costs are in any one unit.
  struct Entry {
    std::size_t sent = 0;
    std::size_t useful = 0;
    std::size_t pack_size = 1;  ///< That the settings allow.
    double cost = 0;
    double cost_of_row = 0;  ///< In a healthy run.
  };

  /// Returns whether this call has overdrawn it. A little is then forgiven, for the next try.
  bool add(const Entry& entry);

  /// Whether so many rows could all fail in flight, and the cost still stay under twice the usual. Only a
  /// small run that has wasted something is held to that, as it would slow any other.
  bool can_risk(std::size_t rows) const;

 private:
  double cost_of_row() const { return usual_cost_ / sent_; }
  double limit() const;

  double waste_ = 0;
  double worth_ = 0;
  double useful_ = 0;
  double sent_ = 0;
  double usual_cost_ = 0;  ///< Of the rows that were sent.
  double fewest_rows_ = 0;
};

}  // namespace winnow::quota
