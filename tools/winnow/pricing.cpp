#include "tools/winnow/pricing.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <iostream>

#include "infra/store/jobs/backlog.hpp"
#include "infra/store/model/answers.hpp"
#include "infra/store/model/lessons.hpp"
#include "infra/store/records/extractions.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow::cli {
namespace {

using Groups = std::vector<std::pair<std::string_view, eval::Spending>>;

constexpr std::string_view method =
    "Input tokens are estimated from the characters of the real requests, at the rates of DeepSeek's "
    "tokenizer.\n"
    "Output tokens are the usual length of an answer. Other models count differently, and answers that must "
    "be\n"
    "asked for again come on top: `winnow eval` measures both on yours.\n";

double cost_uncached(providers::Usage usage, const providers::Prices& prices) {
  usage.cached = 0;
  return providers::price_of(usage, prices);
}

void print_json(const TrialSetup& setup, const Groups& groups, std::int64_t discarded) {
  boost::json::object report{{"discarded", discarded}};
  for (const auto& [name, spending] : groups) {
    auto object = setup.usage_json(spending.usage);
    object["questions"] = spending.questions;
    object["shared"] = spending.shared;
    object["requests"] = spending.requests;
    object["cost_uncached"] = nullptr;
    if (setup.prices.are_set()) object["cost_uncached"] = cost_uncached(spending.usage, setup.prices);
    report[name] = std::move(object);
  }
  std::cout << boost::json::serialize(report) << '\n';
}

std::string notes_on_postings(const TrialSetup& setup, std::int64_t discarded) {
  return fmt::format(
      "\nShared questions cost nothing, nor do the {} postings that are too short to ask about.\n{}",
      discarded,
      setup.settings.ai.company_profiles ? "`ai.company_profiles: false` saves the tokens for companies, and "
                                           "leaves them without a profile.\n"
                                         : "Companies cost nothing, as ai.company_profiles is false.\n");
}

void print_table(const TrialSetup& setup, const Groups& groups, std::int64_t discarded) {
  constexpr std::string_view row = "{:<10}{:>11}{:>10}{:>10}{:>14}{:>15}{:>15}\n";
  std::cout << fmt::format(row, "", "questions", "shared", "requests", "input tokens", "of them cached",
                           "output tokens");
  const auto& [last_name, last] = groups.at(groups.size() - 2);
  const bool has_only_documents =
      last_name == "documents" && last.questions == groups.back().second.questions;
  for (const auto& [name, spending] : std::span(groups).last(has_only_documents ? 2 : groups.size()))
    std::cout << fmt::format(row, name, spending.questions, spending.shared, spending.requests,
                             spending.usage.input, spending.usage.cached, spending.usage.output);
  std::cout << (has_only_documents ? "\nShared questions cost nothing.\n"
                                   : notes_on_postings(setup, discarded));

  const auto& usage = groups.back().second.usage;
  if (!setup.prices.are_set()) {
    std::cout << "For the cost, give --prices INPUT,CACHED,OUTPUT or set the endpoint's prices.\n";
  } else {
    const double uncached = cost_uncached(usage, setup.prices);
    std::cout << fmt::format("Cost: about {}, or {} if the provider caches no prefix.\n",
                             setup.money(providers::price_of(usage, setup.prices)), setup.money(uncached));
    if (setup.endpoint && setup.endpoint->batch)
      std::cout << fmt::format("Through the Batch API: about {} with no prefix cached.\n",
                               setup.money(uncached * setup.endpoint->batch_price_factor));
  }
  std::cout << '\n' << method;
}

eval::Forecast::Setup forecast_setup(const TrialSetup& setup, const prompts::Topics& topics) {
  eval::Forecast::Setup chosen{&topics, setup.limits, "", setup.screen};
  chosen.company_profiles = setup.settings.ai.company_profiles;
  if (setup.endpoint) chosen.model = setup.endpoint->model;
  if (setup.store) chosen.has_company = std::bind_front(store::has_company, std::ref(setup.store->db));
  if (setup.endpoint && setup.store) {
    chosen.stored = [&db = setup.store->db](const std::string& key) {
      const auto found = store::find_answers(db, {key});
      return found.empty() ? std::nullopt : std::optional(found.begin()->second);
    };
  }
  return chosen;
}

}  // namespace

Pricing::Pricing(const TrialSetup& setup)
    : setup_(&setup),
      topics_(setup.topics()),
      forecast_(forecast_setup(setup, topics_)),
      extraction_(setup.extraction_by(topics_)) {
  if (!setup.store) return;
  db::Connection& db = setup.store->db;
  extraction_.learned = std::make_shared<const learning::Learned>(
      store::load_learned(db, store::lessons_in_use(db), extraction_.models()));
}

void Pricing::add_document(const std::shared_ptr<const declared::Schema>& schema,
                           const boost::json::object& record) {
  auto extraction = records::extraction_of(schema, record, extraction_);
  for (const auto& question : records::questions_about(std::move(extraction), extraction_))
    forecast_.add(question);
}

void Pricing::add_records(const store::Ids& ids) {
  db::Connection& db = setup_->store->db;
  for (const store::Ids& part : store::in_light_parts(db, "record_sizes", ids)) {
    for (const auto& [id, row] : store::load_extractions(db, part, false)) {
      for (const auto& question : records::questions_about(row, extraction_)) forecast_.add(question);
    }
  }
}

void Pricing::print(bool as_json) {
  auto spending = forecast_.finish();
  Groups groups;
  eval::Spending total;
  for (const std::string_view name : {"postings", "skills", "companies", "documents"}) {
    if (name == "documents" && spending[name].questions == 0) continue;
    groups.emplace_back(name, spending[name]);
    total.add(spending[name]);
  }
  groups.emplace_back("total", total);
  (as_json ? print_json : print_table)(*setup_, groups, forecast_.discarded());
}

}  // namespace winnow::cli
