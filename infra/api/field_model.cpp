#include "infra/api/field_model.hpp"

#include <cmath>

#include "domain/jobs/eval/forecast.hpp"
#include "domain/jobs/eval/trial.hpp"
#include "domain/json.hpp"
#include "domain/providers/request.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/api/call.hpp"
#include "infra/llm/trial_host.hpp"
#include "infra/store/jobs/dictionaries.hpp"

namespace winnow::api {

FieldModel::FieldModel(const Settings& settings, const gate::Gate& gate, db::Connection& db)
    : settings_(settings),
      topics_(std::make_shared<const Dictionaries>(store::load_dictionaries(db),
                                                   settings.postings.other_category),
              ai().prompt_files, ai().endpoints),
      context_{std::make_shared<const gate::Gate>(gate), topics_.dictionaries} {
  if (!ai().endpoints.empty() && ai().engine != AiEngine::builtin) context_.extractor = topics_.extractor;
}

json::object FieldModel::price_of(const std::vector<prompts::Question>& questions, double scale) const {
  eval::Forecast forecast({&topics_, providers::limits_of(endpoint()), endpoint().model});
  for (const prompts::Question& question : questions) forecast.add(question);
  eval::Spending sum;
  for (const auto& [topic, spending] : forecast.finish()) sum.add(spending);
  return priced(sum.usage, scale);
}

json::object FieldModel::ask(std::vector<prompts::Step>& steps, db::Connection& ledger) const {
  if (endpoint().remote) throw Refusal(409, Code::no_model_to_ask);
  llm::TrialHost host(settings_, endpoint(), ledger, std::nullopt);
  eval::ask_all(steps, std::bind_front(&llm::TrialHost::ask, &host));
  host.finish();
  if (host.stopped() && host.usage().total() == 0)
    throw Refusal(502, {Code::model_call_failed, *host.stopped()});
  return priced(host.usage(), 1);
}

const providers::Endpoint& FieldModel::endpoint() const {
  const auto local = std::ranges::find(ai().endpoints, false, &providers::Endpoint::remote);
  return local == ai().endpoints.end() ? ai().endpoints.at(0) : *local;
}

json::object FieldModel::priced(const providers::Usage& usage, double scale) const {
  const providers::Prices& prices = endpoint().prices;
  return {{"tokens", std::llround(scale * static_cast<double>(usage.total()))},
          {"cost", prices.are_set() ? json::value(scale * providers::price_of(usage, prices)) : nullptr},
          {"currency", ai().currency}};
}

}  // namespace winnow::api
