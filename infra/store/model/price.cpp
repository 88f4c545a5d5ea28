#include "infra/store/model/price.hpp"

#include <boost/json/object.hpp>
#include <cmath>

#include "domain/providers/request.hpp"
#include "domain/records/inspection.hpp"
#include "infra/store/jobs/backlog.hpp"
#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/model/answers.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow::store {

boost::json::value price_of_cleaning(db::Connection& db, const Settings& settings, const gate::Gate& gate,
                                     const Ids& sample, std::int64_t total,
                                     const std::function<void(Id, records::Amendments&)>& amend) {
  if (settings.ai.endpoints.empty() || settings.ai.engine == AiEngine::builtin || sample.empty()) return {};
  const providers::Endpoint& endpoint = settings.ai.endpoints.front();
  const prompts::Topics topics(
      std::make_shared<const Dictionaries>(load_dictionaries(db), settings.postings.other_category),
      settings.ai.prompt_files);
  records::Amendments amendments;
  const auto screen = [&](const RawPosting& raw, const std::string& source) -> std::optional<eval::Admitted> {
    auto inspected = records::inspect_posting(gate, raw, source, amendments, records::now_ms());
    if (!inspected.inspection.is_accepted()) return std::nullopt;
    return eval::Admitted{std::move(inspected.repaired), inspected.options_from(settings.postings.options)};
  };
  const auto stored = [&](const std::string& key) {
    const auto found = find_answers(db, {key});
    return found.empty() ? std::nullopt : std::optional(found.begin()->second);
  };
  eval::Forecast forecast({&topics, providers::limits_of(endpoint), endpoint.model, screen, stored,
                           std::bind_front(has_company, std::ref(db)), settings.ai.company_profiles});
  for (const Ids& part : in_light_parts(db, "posting_sizes", sample)) {
    auto earlier = load_posting_amendments(db, part);
    for (const auto& [id, posting] : load_postings(db, part)) {
      amendments = std::move(earlier[id]);
      if (amend) amend(id, amendments);
      forecast.add_posting(posting.raw, posting.source);
    }
  }
  eval::Spending sum;
  for (const auto& [topic, spending] : forecast.finish()) sum.add(spending);
  const double scale = static_cast<double>(total) / static_cast<double>(sample.size());
  boost::json::object price{
      {"tokens", std::llround(scale * static_cast<double>(sum.usage.input + sum.usage.output))},
      {"cost", nullptr},
      {"currency", settings.ai.currency}};
  if (endpoint.prices.are_set()) price["cost"] = scale * providers::price_of(sum.usage, endpoint.prices);
  return price;
}

}  // namespace winnow::store
