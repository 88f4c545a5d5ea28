#include "infra/store/totals.hpp"

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>

#include "infra/store/nodes.hpp"
#include "infra/store/postings.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;
using Count = std::int64_t;

json::object zeros(std::initializer_list<std::string_view> keys) {
  json::object counts;
  for (const std::string_view key : keys) counts[key] = 0;
  return counts;
}

void add(json::object& counts, std::string_view key, Count count) {
  counts[key] = count + (counts.contains(key) ? counts[key].as_int64() : 0);
}

json::object job_totals(db::Connection& db, const Scope& scope) {
  json::object counts = zeros({"builtin", "model", "other_category", "flagged"});
  for (const auto& [engine, jobs, fallbacks, flagged] :
       db.rows<std::string, Count, Count, Count>("count_jobs", scope.with({}))) {
    add(counts, engine, jobs);
    add(counts, "other_category", fallbacks);
    add(counts, "flagged", flagged);
  }
  return counts;
}

json::object company_totals(db::Connection& db, const Scope& scope) {
  json::object counts = zeros({"incomplete", "complete", "disabled", "in_progress", "unknown"});
  for (const auto& [status, count] : db.rows<std::size_t, Count>("count_companies", scope.with({}))) {
    if (status < counts.size()) counts.begin()[status].value() = count;
  }
  return counts;
}

json::array node_totals(db::Connection& db) {
  json::array nodes;
  const Node self = new_node();
  for (const Node& node : all_nodes(db)) {
    if (is_seen_dead(node, self)) continue;
    nodes.push_back(json::object{{"id", std::to_string(node.id)},
                                 {"host", node.host},
                                 {"pid", node.pid},
                                 {"silent_ms", node.silence.count()},
                                 {"paused", node.pause.empty() ? json::value() : json::value(node.pause)}});
  }
  return nodes;
}

}  // namespace

json::object posting_totals(db::Connection& db, const Scope& scope) {
  json::object counts = zeros({"waiting", "in_progress", "written", "discarded", "parked", "invalid"});
  for (const auto& [status, valid, count] : db.rows<int, int, Count>("count_postings", scope.with({}))) {
    add(counts, name_of(static_cast<CleanStatus>(status), valid == 1), count);
  }
  return counts;
}

json::object task_totals(db::Connection& db) {
  json::object kinds;
  for (const TaskKind kind : task_kinds) kinds[name_of(kind)] = zeros({"claimed", "waiting", "parked"});
  for (const auto& [kind, waits, claimed, all] :
       db.rows<std::string, std::string, Count, Count>("count_tasks")) {
    json::object& counts = kinds.at(kind).as_object();
    add(counts, "claimed", claimed);
    add(counts,
        waits == waits_on::retry  ? "parked"
        : waits == waits_on::name ? "anonymous"
                                  : "waiting",
        all - claimed);
  }
  return kinds;
}

json::object totals(db::Connection& db, const Scope& scope) {
  return {{"postings", posting_totals(db, scope)},
          {"jobs", job_totals(db, scope)},
          {"companies", company_totals(db, scope)},
          {"tasks", task_totals(db)},
          {"nodes", node_totals(db)}};
}

}  // namespace winnow::store
