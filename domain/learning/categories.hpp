#pragma once

#include <boost/describe/class.hpp>

#include "domain/learning/classifier.hpp"

// Job categories, learned from jobs that are filed already.
namespace winnow::learning {

struct FiledJob {
  std::string title;
  std::string body;
  std::int64_t category = 0;
};

/// How it did on the jobs that it was not trained on.
struct CategoryTest {
  std::size_t tested = 0;
  std::size_t right_by_names = 0;
  std::size_t right = 0;
  bool is_better = false;
};

BOOST_DESCRIBE_STRUCT(CategoryTest, (), (tested, right_by_names, right, is_better))

/// The likeliest category by the tree's names alone, or 0.
using ByNames = std::function<std::int64_t(std::string_view title, std::string_view body)>;

class CategoryRanker {
 public:
  struct Outcome {
    CategoryTest test;
    std::string ranker;        ///< Empty unless it is better than the names alone.
    std::size_t examples = 0;  ///< The jobs that it was trained on, which may be fewer than were given.
  };

  /// The newest come first.
  static Outcome train(std::span<const FiledJob> jobs, const ByNames& by_names,
                       const std::function<bool()>& is_cancelled = {});

  explicit CategoryRanker(std::string_view text);

  /// Its own ranking and that by names take turns. Its own comes first unless it is unsure.
  std::vector<std::int64_t> ranked(std::string_view title, std::string_view body,
                                   const std::vector<std::int64_t>& by_names, std::size_t limit) const;

 private:
  double least_margin_;
  Classifier classifier_;
};

}  // namespace winnow::learning
