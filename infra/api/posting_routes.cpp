#include "domain/reasons/codes.hpp"
#include "infra/api/routes.hpp"
#include "infra/api/spread_sample.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/jobs/company_corrections.hpp"
#include "infra/store/jobs/company_merges.hpp"
#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/jobs/job_corrections.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "infra/store/model/ledger.hpp"
#include "infra/store/model/price.hpp"
#include "infra/store/records/exchange.hpp"
#include "infra/store/records/fates.hpp"
#include "infra/store/reports/reports.hpp"
#include "infra/store/reports/search.hpp"
#include "infra/store/reports/totals.hpp"

namespace winnow::api {
namespace {

namespace json = boost::json;

/// Totals that are quick to count are always fresh. Slow ones are counted again after the reply, in at most a
/// tenth of one thread's time.
class Totals {
 public:
  json::object get(Call& call, db::Connection& db) {
    std::unique_lock lock(mutex_);
    const std::int64_t age_ms = records::now_ms() - counted_ms_;
    if (took_ms_ < 50 || age_ms > std::max<std::int64_t>(300'000, 20 * took_ms_)) {
      lock.unlock();
      return count(db);
    }
    if (records::now_ms() - begun_ms_ > 10 * took_ms_) {
      begun_ms_ = records::now_ms();
      call.afterwards = [this](db::Connection& connection) { count(connection); };
    }
    return latest_;
  }

 private:
  json::object count(db::Connection& db) {
    const std::int64_t begun_ms = records::now_ms();
    json::object totals = store::totals(db);
    totals["counted_ms"] = begun_ms;
    const std::lock_guard lock(mutex_);
    begun_ms_ = counted_ms_ = begun_ms;
    took_ms_ = records::now_ms() - begun_ms;
    return latest_ = std::move(totals);
  }

  std::mutex mutex_;
  json::object latest_;
  std::int64_t counted_ms_ = 0;
  std::int64_t begun_ms_ = 0;  ///< Of the latest count, finished or not.
  std::int64_t took_ms_ = 0;
};

http::Response totals(const std::shared_ptr<Totals>& cache, const AiSettings& ai, Call& call,
                      db::Connection& db) {
  json::object totals = cache->get(call, db);
  totals["spending"] = to_json(store::recent_spending(db, ai.time_zone, 30));
  totals["today"] = quota::day_name(quota::local_time(ai.time_zone, std::time(nullptr)));
  totals["currency"] = ai.currency;
  return json_response(totals);
}

http::Response dictionary(Call& call, db::Connection& db) {
  const auto& tables = store::dictionary_tables();
  const auto table = std::ranges::find(tables, call.text("name"), &store::DictionaryTable::name);
  if (table == tables.end()) throw store::NotFound(Code::no_such_dictionary);
  return list_response(store::dictionary_json(db, *table));
}

http::Response story(const Settings& settings, Call& call, db::Connection& db) {
  json::value story = store::posting_story(db, *call.number("id"));
  if (story.is_null()) throw store::NotFound(Reason(Code::no_such_row, call.text("id")));
  json::value more = db::json_row(db, "story_findings", {{"id", *call.number("id")}},
                                  {"anomaly_id", {"findings", db::JsonColumn::json}});
  if (more.is_object()) story.as_object().insert(more.as_object().begin(), more.as_object().end());
  story.as_object()["currency"] = settings.ai.currency;
  store::add_exchange(story.as_object(), db, *call.number("id"), settings);
  return json_response(story);
}

http::Response retry(Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"ids", "all"});
  const store::Ids rows = fields.numbers("ids");
  if (rows.empty() != fields.boolean("all").value_or(false))
    throw UsageError("give either `ids` or `all: true`");
  store::audit_bulk(db, call.caller.who(), "retry", "posting", call.body());
  std::size_t changed = 0;
  for (const TaskKind kind : task_kinds()) {
    if (rows.empty() || kind == kinds::posting || kind == kinds::skills)
      changed += store::retry_parked(db, kind, rows);
  }
  return json_response(json::object{{"changed", changed}});
}

store::FinishedFilter finished_filter(const http::Fields& fields, const gate::Gate& gate) {
  store::FinishedFilter filter{fields.numbers("ids"), fields.texts("engines"), fields.numbers("categories"),
                               fields.boolean("other_category").value_or(false)};
  filter.since_ms = fields.number("since_ms").value_or(filter.since_ms);
  filter.until_ms = fields.number("until_ms").value_or(filter.until_ms);
  if (const auto wanted = fields.text("source")) {
    filter.is_from = [gate, name = *wanted](const std::string& source, const std::string& url) {
      const gate::Source* matched = gate.source_for(source, url);
      return (matched != nullptr && matched->name == name) || (!source.empty() && source == name);
    };
  }
  if (filter.rows.empty() && filter.engines.empty() && filter.categories.empty() &&
      !filter.only_other_category && !filter.is_from && !fields.number("since_ms") &&
      !fields.number("until_ms")) {
    throw UsageError("give at least one filter, since cleaning rows again can cost money");
  }
  return filter;
}

http::Response preview_reprocessing(Shared& shared, const store::FinishedFilter& filter, db::Connection& db) {
  SpreadSample sample;
  store::for_each_finished(db, filter, std::bind_front(&SpreadSample::add, &sample));
  return json_response(json::object{
      {"changed", sample.total},
      {"price",
       store::price_of_cleaning(db, shared.settings, shared.rules.gate(db), sample.ids, sample.total)}});
}

http::Response reprocess(Shared& shared, Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"ids", "engines", "categories", "other_category", "source",
                                          "since_ms", "until_ms", "dry_run"});
  const store::FinishedFilter filter = finished_filter(fields, shared.rules.gate(db));
  if (fields.mentions("ids") && filter.rows.empty()) throw UsageError("ids: must not be empty");
  if (fields.boolean("dry_run").value_or(false)) return preview_reprocessing(shared, filter, db);
  store::audit_bulk(db, call.caller.who(), "reprocess", "posting", call.body());
  store::StepResult result;
  store::for_each_finished(db, filter, [&](const store::Ids& page) {
    store::reopen_postings(db, page);
    for (const store::Id id : page) result.add(kinds::posting, id);
  });
  return json_response(to_json(result));
}

}  // namespace

void add_posting_routes(Router& router, Shared& shared) {
  constexpr Role role = Role::operator_;
  router.add("GET", "/api/v1/totals", role,
             std::bind_front(totals, std::make_shared<Totals>(), std::cref(shared.settings.ai)));
  router.add("GET", "/api/v1/dictionaries/{name}", Role::collector, dictionary);

  router.add("GET", "/api/v1/postings", role, std::bind_front(search_response, store::search_postings));
  router.add("POST", "/api/v1/postings/retry", role, retry, PoolName::bulk);
  router.add("POST", "/api/v1/postings/reprocess", role, std::bind_front(reprocess, std::ref(shared)),
             PoolName::bulk);
  router.add("GET", "/api/v1/postings/{id}", role, std::bind_front(story, std::cref(shared.settings)));
  router.add("PATCH", "/api/v1/postings/{id}/job", role, [&shared](Call& call, db::Connection& db) {
    return json_response(
        store::correct_job(db, call.caller.who(), *call.number("id"), call.body(), shared.settings));
  });

  router.add("GET", "/api/v1/companies", role, std::bind_front(search_response, store::search_companies));
  router.add("GET", "/api/v1/companies/{id}", role, [](Call& call, db::Connection& db) {
    return json_response(store::company_with_names(db, *call.number("id")));
  });
  router.add("PATCH", "/api/v1/companies/{id}", role, [](Call& call, db::Connection& db) {
    return json_response(store::correct_company(db, call.caller.who(), *call.number("id"), call.body()));
  });
}

}  // namespace winnow::api
