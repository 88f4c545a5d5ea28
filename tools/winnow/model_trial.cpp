#include "tools/winnow/model_trial.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <iostream>

#include "domain/errors.hpp"
#include "domain/extraction/pack_advice.hpp"
#include "domain/jobs/eval/forecast.hpp"
#include "infra/llm/trial_host.hpp"
#include "infra/log.hpp"
#include "infra/store/model/ledger.hpp"

namespace winnow::cli {
namespace {

providers::Endpoint endpoint_to_try(const TrialSetup& setup) {
  if (!setup.endpoint) throw UsageError("this needs an endpoint under ai.endpoints in the settings");
  providers::Endpoint endpoint = *setup.endpoint;
  endpoint.pack_size = setup.limits.pack_size;
  endpoint.prices = setup.prices;
  if (endpoint.remote) {
    throw std::runtime_error(fmt::format(
        "endpoint {} is remote: run this command with the settings of a worker node that offers it",
        endpoint.name));
  }
  if (setup.settings.ai.daily_money > 0 && !endpoint.prices.are_set())
    throw UsageError("--model needs --prices, so that its calls can be kept within ai.daily_budget.money");
  return endpoint;
}

}  // namespace

ModelTrial::ModelTrial(const TrialSetup& setup)
    : setup_(setup), endpoint_(endpoint_to_try(setup)), topics_(setup.topics()) {}

std::string ModelTrial::engine() const {
  return fmt::format("{}, up to {} a request", endpoint_.model, endpoint_.pack_size);
}

eval::Model ModelTrial::model(std::optional<std::size_t> pack_size) {
  return [this, pack_size](std::vector<prompts::Question> questions) {
    providers::Endpoint endpoint = endpoint_;
    endpoint.pack_size = pack_size.value_or(endpoint.pack_size);
    llm::TrialHost host(setup_.settings, endpoint, ledger(), stopped_);
    auto results = host.ask(std::move(questions));
    host.finish();
    requests_ += host.requests();
    eval::add_usage(usage_, host.usage());
    for (const auto& [reason, count] : host.rejections()) rejections_[reason] += count;
    stopped_ = host.stopped();
    if (stopped_ && usage_.total() == 0) throw std::runtime_error(*stopped_);
    return results;
  };
}

/// The database's ledger, unless it has none or can only be read.
db::Connection& ModelTrial::ledger() {
  if (setup_.store && store::takes_ledger_entries(setup_.store->db)) return setup_.store->db;
  if (!local_) {
    local_.emplace(with_local_database(setup_.settings), Schema::current);
    log::info("these calls go into the ledger in {}", local_->database.url().display());
  }
  return local_->db;
}

void ModelTrial::add_spending(boost::json::object& report) const {
  report["requests"] = requests_;
  report["usage"] = setup_.usage_json(usage_);
  report["rejections"] = boost::json::value_from(rejections_);
}

std::string ModelTrial::spending_text(std::size_t rows, std::string_view noun) const {
  std::string text = fmt::format("\n{} requests, {} input tokens ({} cached) and {} output tokens.\n",
                                 requests_, usage_.input, usage_.cached, usage_.output);
  if (const double cost = providers::price_of(usage_, setup_.prices); setup_.prices.are_set()) {
    text += fmt::format("Cost: {}, which is {} for 1,000 {}.\n", setup_.money(cost),
                        setup_.money(cost * 1'000 / static_cast<double>(rows)), noun);
  }
  if (!rejections_.empty()) text += "\nAnswers that were not believed:\n";
  for (const auto& [reason, count] : rejections_) text += fmt::format("{:>6}  {}\n", count, reason);
  return text;
}

void print_pack_advice(const Arguments& arguments, const TrialSetup& setup, ModelTrial& trial,
                       std::size_t rows, const std::function<double(std::size_t)>& agreement) {
  const std::size_t largest =
      setup.limits.pack_size > 1 ? setup.limits.pack_size : prompts::default_pack_size;
  const extraction::PackAdvice advice = extraction::advise_pack_size(largest, [&](std::size_t size) {
    const double share = agreement(size);
    if (trial.stopped()) throw std::runtime_error("it stopped early: " + *trial.stopped());
    return share;
  });
  boost::json::object report{{"rows", rows}, {"recommended_pack_size", advice.pack_size}};
  boost::json::array trials;
  std::string text = fmt::format(
      "The {} rows have no labels, so each run is compared with a first run of single "
      "questions.\n\n{:<12}{:>10}\n",
      rows, "pack_size", "agreement");
  for (const auto& [size, share] : advice.trials) {
    trials.push_back({{"pack_size", size}, {"agreement", share}});
    text += fmt::format("{:<12}{:>9.1f}%\n", size == 1 ? "1, again" : std::to_string(size), share * 100);
  }
  report["trials"] = std::move(trials);
  trial.add_spending(report);
  text += fmt::format(
      "\nRecommended: pack_size: {}. This shows that the model is consistent, not that it is right.\n",
      advice.pack_size);
  std::cout << (arguments.has("--json")
                    ? boost::json::serialize(report) + '\n'
                    : text + trial.spending_text(rows * (advice.trials.size() + 1), "answers"));
}

}  // namespace winnow::cli
