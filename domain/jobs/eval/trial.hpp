#pragma once

#include <functional>

#include "domain/jobs/eval/labels.hpp"
#include "domain/jobs/eval/screen.hpp"
#include "domain/jobs/steps.hpp"

// Runs postings through an engine as the daemon would, but with no stored answers, and writing no job.
namespace winnow::eval {

/// Gives each question the result that the daemon's writer would get for it, in order.
using Model = std::function<std::vector<Outcome::Result>(std::vector<prompts::Question>)>;

/// Replaces each question by its result.
void ask_all(std::vector<prompts::Step>& steps, const Model& model);

/// With no topics, the built-in extractor reads them. A posting that got no answer has no labels.
std::vector<Labels> run_trial(std::span<const RawPosting> postings, const Dictionaries& dictionaries,
                              const Screen& screen, const prompts::Topics* topics = nullptr,
                              const Model& model = {});

}  // namespace winnow::eval
