#include "infra/store/alerts/alert_signs.hpp"

#include <numeric>

#include "domain/alerts/rate.hpp"
#include "domain/alerts/silence.hpp"
#include "domain/extraction/storage.hpp"
#include "domain/gate/judgement.hpp"
#include "domain/providers/json.hpp"
#include "infra/config/notify_settings.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/reports/statistics.hpp"
#include "infra/store/tasks/nodes.hpp"

namespace winnow::store {
namespace {

using alerts::hour_ms;
using providers::text_at;
using records::Dimension;

constexpr std::size_t names_a_query = 20;  // Times the hours, this stays within MySQL's range planner.
constexpr std::size_t examples_to_choose_from = 20;
constexpr std::int64_t least_watched_ms = hour_ms * 9 / 10;  // A restart does not spoil an hour.

/// Listing the hours makes a look-up of each, and not a walk past every other name.
std::vector<std::int64_t> hours_between(std::int64_t first, std::int64_t last) {
  std::vector<std::int64_t> hours(std::max<std::int64_t>(last - first, 0) + 1);
  std::iota(hours.begin(), hours.end(), first);
  return hours;
}

alerts::Subtotal subtotal_of(const boost::json::value& counts) {
  return {text_at(counts, "/name"), static_cast<std::int64_t>(providers::number_at(counts, "/seen")),
          static_cast<std::int64_t>(providers::number_at(counts, "/anomalies"))};
}

std::vector<alerts::Subtotal> subtotals_in(const boost::json::object& statistics) {
  std::vector<alerts::Subtotal> subtotals;
  for (const auto& group : statistics.at("groups").as_array()) {
    const alerts::Subtotal subtotal = subtotal_of(group);
    if (subtotal.anomalies > 0 && !subtotal.name.empty()) subtotals.push_back(subtotal);
  }
  return subtotals;
}

}  // namespace

Names suspect_sources(db::Connection& db, const std::string& by, std::int64_t now_ms,
                      std::int64_t min_silence_hours) {
  const std::int64_t now = now_ms / hour_ms;
  Names names =
      db.set<Text>("sources_with_anomalies", {{"dimension", by}, {"first", now - alerts::fresh_hours}});
  // These days are UTC's, and the local ones may be one more.
  names.merge(db.set<Text>("sources_gone_quiet", {{"dimension", by},
                                                  {"first", now - alerts::history_hours - 24},
                                                  {"days", alerts::min_rhythm_days - 1},
                                                  {"records", alerts::min_history_records},
                                                  {"earliest_ms", now_ms - alerts::lapse_ms},
                                                  {"latest_ms", now_ms - (min_silence_hours * hour_ms)}}));
  return names;
}

std::map<std::string, alerts::History> source_histories(db::Connection& db, const std::string& by,
                                                        const std::vector<std::string>& names,
                                                        std::int64_t now_ms) {
  const auto hours = hours_between((now_ms / hour_ms) - alerts::history_hours, now_ms / hour_ms);
  std::map<std::string, alerts::History> histories;
  for (std::size_t first = 0; first < names.size(); first += names_a_query) {
    const auto some = std::span(names).subspan(first, std::min(names_a_query, names.size() - first));
    for (const auto& [name, hour, seen, anomalies, last_seen_ms] :
         db.rows<std::string, std::int64_t, std::int64_t, std::int64_t, std::int64_t>(
             "source_hours", {{"dimension", by}, {"first_hours", hours}, {"names", some}})) {
      // A row can be parked hours after it was seen.
      if (seen > 0) histories[name].push_back({hour, seen, std::min(anomalies, seen), last_seen_ms});
    }
  }
  return histories;
}

Names owners_of(db::Connection& db, const alerts::Alert& alert) {
  const bool is_rate = alert.kind == alerts::Kind::rate;
  const std::int64_t first = alert.jump.since_ms / hour_ms;
  return db.set<Text>("source_owners",
                      {{"dimension", alert.by},
                       {"first_hours", hours_between(first, is_rate ? alert.mark.hour : first)},
                       {"name", alert.name},
                       {"anomalies", int{is_rate}}});
}

Names types_of(db::Connection& db, const Names& owners, std::int64_t at_ms) {
  return db.set<Text>("types_of_owners", {{"first_hour", at_ms / hour_ms}, {"owners", owners}});
}

std::vector<alerts::Example> examples_of(db::Connection& db, const AnomalyFilter& filter) {
  std::vector<alerts::Example> examples;
  const AnomalyPage page = list_anomalies(db, {}, filter, "", examples_to_choose_from);
  for (const auto& anomaly : page.anomalies) {
    alerts::Example example{.rule = text_at(anomaly, "/exe_rule_id"),
                            .title = text_at(anomaly, "/exe_title"),
                            .owner = text_at(anomaly, "/exe_crawler_id"),
                            .type = text_at(anomaly, "/type")};
    for (const auto& finding : providers::list_at(anomaly, "/findings")) {
      if (example.message.empty() && text_at(finding, "/rule") == example.rule)
        example.message = gate::finding_from_json(finding).message;
    }
    examples.push_back(std::move(example));
  }
  return examples;
}

alerts::Digest digest_of(db::Connection& db, const std::string& person, std::int64_t since_ms,
                         std::int64_t until_ms) {
  const auto by = [&](Dimension dimension) {
    return statistics(db,
                      {dimension, since_ms, until_ms, person.empty() ? std::nullopt : std::optional(person)});
  };
  const auto rules = by(Dimension::rule);
  alerts::Digest digest{since_ms, until_ms, subtotal_of(rules.at("total")), subtotals_in(rules)};
  digest.total.name = person;
  if (digest.total.anomalies == 0) return digest;
  digest.collectors = subtotals_in(by(Dimension::collector));
  digest.sites = subtotals_in(by(Dimension::site));
  return digest;
}

std::vector<alerts::Subtotal> type_subtotals(db::Connection& db, std::int64_t since_ms,
                                             std::int64_t until_ms) {
  return subtotals_in(statistics(db, {Dimension::type, since_ms, until_ms, std::nullopt, 1'000}));
}

alerts::Pauses current_pauses(db::Connection& db, const Settings& settings, std::int64_t now_ms) {
  constexpr std::int64_t recent_calls_ms = 10 * 60'000;
  alerts::Pauses pauses;
  for (const Node& node : all_nodes(db)) {
    if (node.silence < settings.tasks.lease) pauses.add_reasons(node.pause);
  }
  std::vector<alerts::LatestCall> calls;
  for (const auto& [endpoint, result, id] : db.rows<std::string, std::string, std::int64_t>(
           "latest_calls", {{"first_id", (now_ms - recent_calls_ms) << extraction::id_time_shift}})) {
    calls.push_back({endpoint, providers::cause_named(result), id >> extraction::id_time_shift});
  }
  for (const providers::Endpoint& endpoint : settings.ai.endpoints)
    pauses.add_endpoint(endpoint.name, calls, now_ms - notify_settings(settings).check_every.count());
  return pauses;
}

std::vector<Reason> pause_reasons(db::Connection& db, const Settings& settings) {
  std::vector<Reason> reasons =
      values_of(current_pauses(db, settings, db.value<std::int64_t>("clock_ms")).troubles());
  for (const Node& node : all_nodes(db)) {
    if (node.silence >= settings.tasks.lease) continue;
    for (Reason& reason : node.pause.parts()) {
      if (reason.in("alert").empty() && std::ranges::count(reasons, reason) == 0)
        reasons.push_back(std::move(reason));
    }
  }
  return reasons;
}

void add_watch(db::Connection& db, std::int64_t since_ms, std::int64_t until_ms) {
  const std::int64_t hour = until_ms / hour_ms;
  const std::int64_t start_ms = hour * hour_ms;
  std::vector<db::Row> rows{{hour, until_ms - std::max(since_ms, start_ms)}};
  if (since_ms < start_ms) rows.push_back({hour - 1, start_ms - since_ms});
  db.insert("watch_add", rows);
}

std::set<std::int64_t> watched_hours(db::Connection& db) {
  return db.set<std::int64_t>("watched_hours", {{"least_ms", least_watched_ms}});
}

}  // namespace winnow::store
