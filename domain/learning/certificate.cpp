#include "domain/learning/certificate.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

namespace winnow::learning {
namespace {

constexpr double risk = 0.05;

/// An option with fewer is always left to the teacher.
constexpr std::size_t least_examples = 20;

}  // namespace

bool Certificate::covers(const Guess& guess) const {
  return guess.margin >= least_margin && guess.familiarity >= least_familiarity &&
         guess.examples >= least_examples && guess.label != refused_label;
}

double Certificate::coverage() const {
  return holds ? static_cast<double>(covered) / static_cast<double>(audits) : 0;
}

double least_agreement(std::size_t agreed, std::size_t rows) {
  return agreed == 0 ? 0
                     : boost::math::ibeta_inv(static_cast<double>(agreed),
                                              static_cast<double>(rows - agreed + 1), risk);
}

std::size_t fewest_audits(double target) {
  return static_cast<std::size_t>(std::ceil(std::log(risk) / std::log(target)));
}

Certificate certify(const Classifier& classifier, std::span<const Example> audits, double target) {
  std::vector<std::pair<Guess, bool>> guesses;
  std::vector<double> familiarities;
  for (const Example& audit : audits) {
    const Guess guess = classifier.guess(audit.text);
    guesses.emplace_back(guess, guess.label == audit.label);
    familiarities.push_back(guess.familiarity);
  }
  std::ranges::sort(familiarities);
  // The audits say nothing of a text that is stranger than nearly all of them.
  Certificate best{.target = target,
                   .least_familiarity = audits.empty() ? 0 : familiarities[audits.size() / 200],
                   .audits = audits.size()};
  std::erase_if(guesses, [&](const auto& each) { return !best.covers(each.first); });
  std::ranges::sort(guesses, std::greater(), [](const auto& each) { return each.first.margin; });

  // Among very few, one stray label would fail the first test, and with it all.
  const std::size_t first = std::min(guesses.size(), std::max(3 * fewest_audits(target), guesses.size() / 4));
  const std::size_t step = guesses.size() / 100 + 1;
  Certificate tried = best;
  for (std::size_t next_test = first; const auto& [guess, agrees] : guesses) {
    tried.least_margin = guess.margin;
    tried.agreed += agrees ? 1 : 0;
    // Guesses of one margin are taken or left together.
    const bool is_last = ++tried.covered == guesses.size();
    if (!is_last && (tried.covered < next_test || guesses[tried.covered].first.margin == guess.margin))
      continue;
    tried.holds = least_agreement(tried.agreed, tried.covered) >= target;
    if (!tried.holds) return best.holds ? best : tried;
    best = tried;
    next_test = tried.covered + step;
  }
  return best;
}

std::optional<std::size_t> find_breach(const std::vector<bool>& agreements, double target) {
  // While the promise holds, each test raises a false alarm less than once in this many audits.
  constexpr double audits_between_alarms = 5'000;
  const double promised = 1 - target;
  for (const double factor : {4.0, 2.0}) {
    const double feared = std::min(promised * factor, (1 + promised) / 2);
    double evidence = 0;
    for (std::size_t index = 0, start = 0; index < agreements.size(); ++index) {
      if (evidence <= 0) std::tie(evidence, start) = std::pair(0.0, index);
      evidence += std::log(agreements[index] ? (1 - feared) / (1 - promised) : feared / promised);
      if (evidence >= std::log(audits_between_alarms)) return start;
    }
  }
  return std::nullopt;
}

double audit_share(const Certificate& certificate) {
  // With more, the bound would come little closer to the agreement that is seen.
  constexpr std::size_t enough_audits = 2'500;
  return certificate.holds && certificate.audits >= enough_audits ? 0.02 : 0.2;
}

bool is_worth_training(std::size_t examples_then, std::size_t added) {
  return added >= std::max<std::size_t>(200, std::min(examples_then, most_examples) / 10);
}

}  // namespace winnow::learning
