#include "infra/store/records/exchange.hpp"

#include <boost/json/value.hpp>

#include "domain/jobs/questions/topics.hpp"
#include "domain/providers/request.hpp"
#include "domain/records/inspection.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/model/answers.hpp"
#include "infra/store/records/records.hpp"

namespace winnow::store {

void add_exchange(boost::json::object& story, db::Connection& db, std::int64_t id, const Settings& settings) {
  story["prompt"] = story["answer"] = nullptr;
  if (settings.ai.endpoints.empty()) return;
  StoredPosting row = load_postings(db, {&id, 1}).at(id);
  const auto inspected =
      records::inspect_posting(gate::Gate(load_rule_base(db)), std::move(row.raw), row.source,
                               load_posting_amendments(db, {&id, 1})[id], records::now_ms());
  if (!inspected.inspection.is_accepted()) return;

  const auto dictionaries =
      std::make_shared<const Dictionaries>(load_dictionaries(db), settings.postings.other_category);
  const prompts::Topics topics(dictionaries, settings.ai.prompt_files);
  const auto question = topics.postings->question(
      prepare_posting(inspected.repaired, *dictionaries, inspected.options_from(settings.postings.options)));
  const auto request =
      prompts::request_for({&question, 1}, providers::limits_of(settings.ai.endpoints.front()));
  story["prompt"] = {{"system", request.system}, {"user", request.user}};
  const auto keys = list_of(settings.ai.endpoints,
                            [&](const auto& endpoint) { return question.cache_key(endpoint.model); });
  if (const auto stored = find_answers(db, keys); !stored.empty()) story["answer"] = stored.begin()->second;
}

}  // namespace winnow::store
