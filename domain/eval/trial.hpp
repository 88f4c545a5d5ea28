#pragma once

#include <functional>

#include "domain/eval/labels.hpp"
#include "domain/eval/screen.hpp"
#include "domain/postings/cleaning.hpp"
#include "domain/prompts/prompts.hpp"

// Runs postings through an engine as the daemon would, but with no database and no stored answers.
namespace winnow::eval {

/// A reply's content, or why this request got none.
using CallResult = std::variant<std::string, prompts::Rejected>;

/// One result for each request, in order.
using Caller = std::function<std::vector<CallResult>(std::span<const prompts::Request>)>;

class Asker {
 public:
  Asker(const prompts::Prompts& prompts, prompts::Limits limits, Caller caller)
      : prompts_(&prompts), limits_(limits), caller_(std::move(caller)) {}

  /// Members of a pack that are rejected are asked again alone. Empty where that fails too.
  std::vector<std::optional<Answer>> ask(std::vector<Subject> subjects);

  /// How often each reason rejected an answer.
  const std::map<std::string, std::size_t>& rejections() const { return rejections_; }

 private:
  const prompts::Prompts* prompts_;
  prompts::Limits limits_;
  Caller caller_;
  std::map<std::string, std::size_t> rejections_;
};

/// The second call's subject, if the job's category has a skill pool.
std::optional<SkillSubject> skill_subject(const Job& job, const Dictionaries& dictionaries);

/// With no `asker`, the built-in extractor reads them. A posting that got no answer has no labels.
std::vector<Labels> run_trial(std::span<const RawPosting> postings, const Dictionaries& dictionaries,
                              const Screen& screen, Asker* asker);

}  // namespace winnow::eval
