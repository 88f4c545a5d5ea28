#pragma once

#include <boost/json/object.hpp>

#include "domain/extraction/declared/schema.hpp"

namespace winnow::declared {

/// Counts single values: each entry of a list, and each field of an object.
struct Score {
  std::size_t right = 0;
  std::size_t wrong = 0;     ///< One value was given in place of another.
  std::size_t omitted = 0;   ///< It has a label, and none was given.
  std::size_t invented = 0;  ///< It was given, and has no label.

  Score& operator+=(const Score& other);

  double precision() const;
  double recall() const;
  double f1() const;
};

struct Mismatch {
  std::int64_t line = 0;
  std::string field;
  boost::json::value expected;
  boost::json::value actual;
};

class Scorecard {
 public:
  explicit Scorecard(const Schema& schema) : fields_(schema.fields), scores_(fields_.size()) {}

  /// Scores the fields that `labels` has. Null says that the text does not state one. A written text is only
  /// checked for being there.
  void add(std::int64_t line, const boost::json::object& labels, const boost::json::object& values);

  /// In the schema's order.
  const std::vector<Score>& by_field() const { return scores_; }
  Score total() const;
  const std::vector<Mismatch>& mismatches() const { return mismatches_; }

 private:
  std::vector<Field> fields_;
  std::vector<Score> scores_;
  std::vector<Mismatch> mismatches_;
};

}  // namespace winnow::declared
