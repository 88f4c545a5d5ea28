#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Learns a teacher's answers to one question, and gives them itself where it can prove to agree.
namespace winnow::learning {

/// Only the start of a text is stored and read.
constexpr std::size_t example_chars = 400;

struct Example {
  std::string text;
  std::string label;
};

struct Guess {
  std::string_view label;
  double margin = 0;         ///< Over the next best label.
  double familiarity = 0;    ///< The share of the text's features that it has learned from.
  std::size_t examples = 0;  ///< Of that label.
};

/// A linear SVM on a text's characters and their pairs. Its first line counts apart, as a title says most.
class Classifier {
 public:
  /// The newest come first, and as many are used as fit its memory. Empty if they have fewer than two labels,
  /// or if it was cancelled.
  static std::optional<Classifier> train(std::span<const Example> examples,
                                         const std::function<bool()>& is_cancelled = {});

  /// Throws for anything that `text` did not write.
  static Classifier read(std::string_view text);
  std::string text() const;

  /// How many it was trained on.
  std::size_t examples() const;

  Guess guess(std::string_view text) const;

  /// The likeliest first.
  std::vector<std::string_view> ranked(std::string_view text, std::size_t limit) const;

 private:
  struct Weight {
    std::uint16_t label;
    std::int16_t thousandths;
  };

  /// Each feature's place in the vocabulary, and its value.
  std::vector<std::pair<int, double>> vector_of(std::span<const std::uint32_t> features) const;
  std::vector<double> scores(std::string_view text, double& familiarity) const;
  void choose_vocabulary(const std::vector<std::vector<std::uint32_t>>& texts);

  std::vector<std::string> labels_;
  std::vector<std::uint32_t> examples_;  ///< For each label.
  std::vector<float> biases_;
  std::vector<std::uint32_t> features_;  ///< Sorted.
  std::vector<float> rarities_;
  std::vector<std::uint32_t> first_weights_;  ///< For each feature, and one past the last.
  std::vector<Weight> weights_;
};

}  // namespace winnow::learning
