#include "domain/learning/categories.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "domain/text/ascii.hpp"
#include "domain/text/digest.hpp"

namespace winnow::learning {
namespace {

constexpr std::size_t most_tested = 3'000;

/// What the names suggest is one more word of the title, so that it learns where they can be trusted.
std::string text_of_job(std::string_view title, std::string_view body, std::int64_t by_names) {
  std::string word = std::to_string(by_names);
  for (char& digit : word) digit = static_cast<char>(digit - '0' + 'a');
  return fmt::format("zz{} {}\n{}", word, title, body);
}

std::int64_t category_named(std::string_view label) {
  return text::parse_number<std::int64_t>(label).value_or(0);
}

}  // namespace

CategoryRanker::Outcome CategoryRanker::train(std::span<const FiledJob> jobs, const ByNames& by_names,
                                              const std::function<bool()>& is_cancelled) {
  std::vector<Example> examples;
  std::vector<std::pair<Example, std::int64_t>> held_out;
  std::set<std::string> seen;
  for (const FiledJob& job : jobs) {
    // A job that was crawled twice must not be both taught and tested.
    if (!seen.insert(text::digest_of({job.title, job.body})).second) continue;
    const std::int64_t named = by_names(job.title, job.body);
    Example example{text_of_job(job.title, job.body, named), std::to_string(job.category)};
    if (seen.size() % 5 == 0 && held_out.size() < most_tested) {
      held_out.emplace_back(std::move(example), named);
    } else {
      examples.push_back(std::move(example));
    }
  }
  auto classifier = Classifier::train(examples, is_cancelled);
  if (!classifier) return {.examples = jobs.size()};

  CategoryTest test{.tested = held_out.size()};
  std::vector<std::pair<double, int>> gains;  // Of taking a guess of that margin in place of the names'.
  for (const auto& [example, named] : held_out) {
    const Guess guess = classifier->guess(example.text);
    const bool is_named_right = named == category_named(example.label);
    test.right_by_names += is_named_right ? 1 : 0;
    gains.emplace_back(guess.margin, int{guess.label == example.label} - int{is_named_right});
  }
  std::ranges::sort(gains, std::greater());
  test.right = test.right_by_names;
  double least_margin = 0;
  for (int sum = 0, differing = 0; const auto& [margin, gain] : gains) {
    sum += gain;
    differing += std::abs(gain);
    if (sum <= 0 || test.right_by_names + sum < test.right) continue;
    test.right = test.right_by_names + sum;
    least_margin = margin;
    // A sign test: two standard deviations more than chance would give.
    test.is_better = sum > 2 * std::sqrt(differing);
  }
  if (test.is_better && classifier->examples() == examples.size() && held_out.size() < most_tested) {
    // With so few, each counts.
    for (auto& [example, named] : held_out) examples.push_back(std::move(example));
    classifier = Classifier::train(examples, is_cancelled);
  }
  return {test, test.is_better && classifier ? fmt::format("{} {}", least_margin, classifier->text()) : "",
          classifier ? classifier->examples() : 0};
}

CategoryRanker::CategoryRanker(std::string_view text)
    : least_margin_(text::parse_number<double>(text.substr(0, text.find(' '))).value()),
      classifier_(Classifier::read(text.substr(text.find(' ')))) {}

std::vector<std::int64_t> CategoryRanker::ranked(std::string_view title, std::string_view body,
                                                 const std::vector<std::int64_t>& by_names,
                                                 std::size_t limit) const {
  const std::string text = text_of_job(title, body, by_names.empty() ? 0 : by_names.front());
  std::vector<std::int64_t> own;
  for (const std::string_view label : classifier_.ranked(text, limit)) own.push_back(category_named(label));
  const bool is_sure = classifier_.guess(text).margin >= least_margin_;
  // That nothing fits is the names' answer too, and leaves the job in the "other" category.
  if (!is_sure && by_names.empty() && limit == 1) return {};
  std::vector<std::int64_t> ranked;
  for (std::size_t place = 0; place < limit; ++place) {
    for (const std::vector<std::int64_t>* list : {is_sure ? &own : &by_names, is_sure ? &by_names : &own}) {
      if (place < list->size() && ranked.size() < limit && std::ranges::count(ranked, (*list)[place]) == 0)
        ranked.push_back((*list)[place]);
    }
  }
  return ranked;
}

}  // namespace winnow::learning
