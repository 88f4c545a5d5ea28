#pragma once

#include <boost/describe/class.hpp>

#include "domain/learning/classifier.hpp"

namespace winnow::learning {

/// The label of a row whose teacher gave an answer that failed its check. It is never given as an answer.
inline constexpr std::string_view refused_label = "refused";

/// Which guesses may be given as answers, and the evidence for that. Rows that were drawn at random, and not
/// trained on, are called audits.
struct Certificate {
  double target = 0;
  double least_margin = 0;
  double least_familiarity = 0;
  std::size_t audits = 0;
  std::size_t covered = 0;  ///< The audits that it would have answered or, if it fails, its surest ones.
  std::size_t agreed = 0;   ///< Of those.
  bool holds = false;

  bool covers(const Guess& guess) const;

  /// The share of rows that it is sure of.
  double coverage() const;
};

BOOST_DESCRIBE_STRUCT(Certificate, (),
                      (target, least_margin, least_familiarity, audits, covered, agreed, holds))

/// The agreement that is certain at 95% confidence: a one-sided Clopper-Pearson bound.
double least_agreement(std::size_t agreed, std::size_t rows);

/// The fewest audits that can prove that agreement, if none of them disagrees.
std::size_t fewest_audits(double target);

/// Tests margins from the strictest down, and stops at the first that fails, so that looking at many costs no
/// confidence.
Certificate certify(const Classifier& classifier, std::span<const Example> audits, double target);

/// Whether audited answers, oldest first, have begun to agree less than promised, and if so from which on. It
/// is Page's CUSUM, which may be looked at after every audit.
std::optional<std::size_t> find_breach(const std::vector<bool>& agreements, double target);

/// The share of rows that goes to the teacher, whatever the classifier thinks.
double audit_share(const Certificate& certificate);

/// Whether enough has been added since the last training to be worth another.
bool is_worth_training(std::size_t examples_then, std::size_t added);

/// The newest audits certify, and older ones train.
constexpr std::size_t most_audits = 3'000;
constexpr std::size_t most_examples = 100'000;

}  // namespace winnow::learning
