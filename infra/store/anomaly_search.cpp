#include "infra/store/anomaly_search.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "domain/errors.hpp"

namespace winnow::store {
namespace {

using Id = std::int64_t;

constexpr Id largest = std::numeric_limits<Id>::max();

/// The time and the id of the last anomaly of the page before.
std::pair<std::int64_t, Id> read_cursor(std::string_view cursor) {
  std::pair position(largest, largest);
  if (cursor.empty()) return position;
  const char* end = cursor.end();
  const char* dash = std::from_chars(cursor.begin(), end, position.first).ptr;
  if (dash != end) std::from_chars(dash + 1, end, position.second);
  if (cursor != fmt::format("{}-{}", position.first, position.second))
    throw UsageError("the cursor is not one that a page of anomalies gave");
  return position;
}

void require_known(const std::optional<std::string>& value, std::initializer_list<std::string_view> names,
                   const char* message) {
  if (value && std::ranges::count(names, *value) == 0) throw UsageError(message);
}

}  // namespace

AnomalyIds search_anomalies(db::Connection& db, const Viewer& viewer, AnomalyFilter filter,
                            std::string_view cursor, std::size_t count) {
  require_known(filter.state, {"open", "checking", "resolved", "dismissed"},
                "the state must be open, checking, resolved or dismissed");
  require_known(filter.action, {"quarantine", "flag", "park"}, "the action must be quarantine, flag or park");
  const auto [before_ms, before_id] = read_cursor(cursor);
  if (viewer.only_owner) {
    if (filter.person && filter.person != viewer.only_owner) return {};
    filter.person = viewer.only_owner;
  }
  db::Params params{{"before_ms", before_ms},
                    {"before_id", before_id},
                    {"since_ms", filter.since_ms.value_or(0)},
                    {"last_ms", std::min(before_ms, std::max<Id>(filter.until_ms.value_or(largest), 0) - 1)},
                    {"count", count + 1},
                    {"rule", filter.rule}};

  // One index gives the order: that of the condition which is likely to match least.
  std::vector<std::pair<const char*, const std::optional<std::string>*>> columns{
      {"site", &filter.site}, {"exe_gather_id", &filter.collector}, {"exe_crawler_id", &filter.person},
      {"type", &filter.type}, {"action", &filter.action},           {"state", &filter.state}};
  const auto is_narrow = [&](const auto& column) {
    const auto* value = column.second;
    return *value &&
           (value == &filter.site || value == &filter.collector ||
            (value == &filter.action && *value == "park") || (value == &filter.state && *value != "open"));
  };
  std::ranges::stable_partition(columns, is_narrow);
  const bool rule_leads = filter.rule && !is_narrow(columns.front());
  bool has_leader = rule_leads;
  std::string conditions;
  for (const auto& [column, value] : columns) {
    if (!*value) continue;
    // SQLite has no statistics to choose by, and uses no index for a column behind a plus sign.
    const bool is_hidden = std::exchange(has_leader, true) && db.dialect() == db::Dialect::sqlite;
    conditions += fmt::format(" AND {0}a.{1} = :{1}", is_hidden ? "+" : "", column);
    params.emplace_back(column, *value);
  }
  if (filter.rule) conditions += " AND r.rule_id = :rule AND r.found_ms = a.found_ms AND r.anomaly_id = a.id";
  const char* tables = rule_leads    ? "winnow_anomaly_rule r CROSS JOIN winnow_anomaly a"
                       : filter.rule ? "winnow_anomaly a CROSS JOIN winnow_anomaly_rule r"
                                     : "winnow_anomaly a";
  const std::string sql = fmt::format(
      "SELECT {0}, {1} FROM {2} WHERE {0} BETWEEN :since_ms AND :last_ms AND ({0} < :before_ms OR {1} < "
      ":before_id){3} ORDER BY {0} DESC, {1} DESC LIMIT :count",
      rule_leads ? "r.found_ms" : "a.found_ms", rule_leads ? "r.anomaly_id" : "a.id", tables, conditions);

  AnomalyIds page;
  std::string last;
  for (const auto& [found_ms, id] : db.rows<std::int64_t, Id>(db::Query::raw(sql), params)) {
    if (page.ids.size() == count) {
      page.next = last;
    } else {
      page.ids.push_back(id);
      last = fmt::format("{}-{}", found_ms, id);
    }
  }
  return page;
}

db::Params chosen_anomalies(const Viewer& viewer, std::span<const Id> ids) {
  return {{"ids", ids}, {"anyone", int{!viewer.only_owner}}, {"owner", viewer.only_owner.value_or("")}};
}

}  // namespace winnow::store
