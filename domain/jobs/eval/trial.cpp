#include "domain/jobs/eval/trial.hpp"

namespace winnow::eval {

void ask_all(std::vector<prompts::Step>& steps, const Model& model) {
  std::vector<prompts::Step*> asking;
  std::vector<prompts::Question> questions;
  for (prompts::Step& step : steps) {
    if (const auto* question = std::get_if<prompts::Question>(&step)) {
      asking.push_back(&step);
      questions.push_back(*question);
    }
  }
  if (questions.empty()) return;
  auto results = model(std::move(questions));
  for (std::size_t index = 0; index < asking.size(); ++index) *asking[index] = std::move(results.at(index));
}

std::vector<Labels> run_trial(std::span<const RawPosting> postings, const Dictionaries& dictionaries,
                              const Screen& screen, const prompts::Topics* topics, const Model& model) {
  std::vector<prompts::Step> steps;
  for (const RawPosting& posting : postings) {
    const auto admitted = screen(posting, {});
    steps.push_back(admitted ? jobs::read_posting(admitted->raw, admitted->options, {}, dictionaries, topics)
                             : outcome::Done{outcome::Discarded{}});
  }
  ask_all(steps, model);
  for (prompts::Step& step : steps) {
    const auto* extracted = product_of<outcome::Extracted>(std::get<Outcome::Result>(step));
    if (extracted != nullptr && !extracted->skill_ids) step = topics->skills->question(*extracted);
  }
  ask_all(steps, model);

  std::vector<Labels> labels;
  for (const prompts::Step& step : steps) {
    const auto& result = std::get<Outcome::Result>(step);
    if (const auto* extracted = product_of<outcome::Extracted>(result)) {
      labels.push_back(labels_of(extracted->job, extracted->skill_ids.value_or(std::vector<std::int64_t>()),
                                 dictionaries));
    } else {
      labels.push_back(product_of<outcome::Discarded>(result) != nullptr ? labels_of_junk() : Labels());
    }
  }
  return labels;
}

}  // namespace winnow::eval
