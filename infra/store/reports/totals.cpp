#include "infra/store/reports/totals.hpp"

#include <boost/json/value_from.hpp>

#include "domain/json.hpp"
#include "infra/store/reports/count_cache.hpp"
#include "infra/store/tasks/nodes.hpp"

namespace winnow::store {
namespace {

using Count = std::int64_t;

json::object zeros(std::initializer_list<std::string_view> keys) {
  json::object counts;
  for (const std::string_view key : keys) counts[key] = 0;
  return counts;
}

json::object company_totals(db::Connection& db, const Scope& scope) {
  json::object counts = zeros({"incomplete", "complete", "disabled", "in_progress", "unknown"});
  const char* query = scope.origins.empty() ? "count_companies" : "count_companies_in_scope";
  for (const auto& [status, count] : db.rows<std::size_t, Count>(query, scope.with({}))) {
    if (status < counts.size()) counts.begin()[status].value() = count;
  }
  return counts;
}

json::array node_totals(db::Connection& db) {
  json::array nodes;
  const Node self = new_node();
  for (const Node& node : all_nodes(db)) {
    if (is_seen_dead(node, self)) continue;
    nodes.push_back(
        json::object{{"id", std::to_string(node.id)},
                     {"host", node.host},
                     {"pid", node.pid},
                     {"silent_ms", node.silence.count()},
                     {"paused", node.pause.empty() ? json::value() : json::value(node.pause.english())},
                     {"pauses", json::value_from(node.pause.parts())}});
  }
  return nodes;
}

}  // namespace

std::int64_t postings_to_do(db::Connection& db, const Scope& scope) {
  return db.value<Count>("count_postings_to_do", scope.with({}));
}

json::object task_totals(db::Connection& db) {
  json::object kinds;
  for (const TaskKind kind : task_kinds()) kinds[name_of(kind)] = zeros({"claimed", "waiting", "parked"});
  for (const auto& [kind, waits, claimed, all] :
       db.rows<std::string, std::string, Count, Count>("count_tasks")) {
    json::object& counts = kinds.at(kind).as_object();
    add_count(counts, "claimed", claimed);
    add_count(counts,
              waits == waits_on::retry  ? "parked"
              : waits == waits_on::name ? "anonymous"
                                        : "waiting",
              all - claimed);
  }
  return kinds;
}

json::object totals(db::Connection& db, const Scope& scope, bool with_lifecycle) {
  json::object all = count_rows(db, scope, with_lifecycle);
  all["companies"] = company_totals(db, scope);
  all["tasks"] = task_totals(db);
  all["nodes"] = node_totals(db);
  return all;
}

}  // namespace winnow::store
