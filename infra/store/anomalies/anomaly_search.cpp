#include "infra/store/anomalies/anomaly_search.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <chrono>
#include <limits>
#include <list>
#include <set>
#include <utility>

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/reports/text_search.hpp"

namespace winnow::store {
namespace {

using Position = std::pair<std::int64_t, Id>;  // An anomaly's time and id.

constexpr Id largest = std::numeric_limits<Id>::max();
constexpr std::size_t window_rows = 512;
constexpr std::chrono::milliseconds search_time{100};

/// Each has an index in the order of the list.
struct Condition {
  std::string_view column;  ///< Of winnow_anomaly, or "rule_id".
  std::string value;
  std::string label;  ///< If it is to match what was counted.
};

std::string cursor_at(Position position) {
  return fmt::format("{}-{}", position.first, position.second);
}

/// Where the page before ended.
Position read_cursor(std::string_view cursor) {
  std::pair position(largest, largest);
  if (cursor.empty()) return position;
  const char* end = cursor.end();
  const char* dash = std::from_chars(cursor.begin(), end, position.first).ptr;
  if (dash != end) std::from_chars(dash + 1, end, position.second);
  if (cursor != cursor_at(position)) throw UsageError("the cursor is not one that a page of anomalies gave");
  return position;
}

void require_known(const std::optional<std::string>& value, std::initializer_list<std::string_view> names,
                   const char* message) {
  if (value && std::ranges::count(names, *value) == 0) throw UsageError(message);
}

std::vector<Condition> conditions_of(const AnomalyFilter& filter) {
  std::vector<Condition> conditions;
  const auto add = [&](std::string_view column, const std::optional<std::string>& value) {
    const bool has_label = value && filter.as_counted && column != "state";
    if (value) conditions.push_back({column, *value, has_label ? anomaly_label(column, *value) : ""});
  };
  add("site", filter.site);
  add("exe_gather_id", filter.collector);
  add("exe_crawler_id", filter.person);
  add("rule_id", filter.rule);
  add("type", filter.type);
  add("action", filter.action);
  add("state", filter.state);
  return conditions;
}

/// Reads the next ones from an index alone. An empty `column` takes all.
std::vector<Position> walk_index(db::Connection& db, std::string_view column, const std::string& value,
                                 std::int64_t since_ms, Position before, std::size_t count) {
  const std::string_view suffix = column == "rule_id" ? "_rule" : column == "label" ? "_label" : "";
  const std::string sql = fmt::format(
      "SELECT found_ms, {0} FROM winnow_anomaly{1} WHERE {2} found_ms BETWEEN :since_ms AND :before_ms "
      "AND (found_ms < :before_ms OR {0} < :before_id) ORDER BY found_ms DESC, {0} DESC LIMIT :count",
      suffix.empty() ? "id" : "anomaly_id", suffix,
      column.empty() ? "" : fmt::format("{} = :value AND", column));
  std::vector<Position> found;
  for (const auto& [found_ms, id] :
       db.rows<std::int64_t, Id>(db::Query::raw(sql), {{"value", value},
                                                       {"since_ms", since_ms},
                                                       {"before_ms", before.first},
                                                       {"before_id", before.second},
                                                       {"count", count}})) {
    found.emplace_back(found_ms, id);
  }
  return found;
}

/// The next that may meet the condition.
std::vector<Position> walk(db::Connection& db, const Condition& condition, std::int64_t since_ms,
                           Position before, std::size_t count) {
  std::vector<Position> current = walk_index(db, condition.column, condition.value, since_ms, before, count);
  if (condition.label.empty()) return current;
  std::vector<Position> both;
  std::ranges::set_union(current, walk_index(db, "label", condition.label, since_ms, before, count),
                         std::back_inserter(both), std::greater());
  both.resize(std::min(both.size(), count));
  return both;
}

/// Those of the rarest condition, which reach furthest back. Planners misjudge this by orders of magnitude.
std::vector<Position> candidates(db::Connection& db, const std::vector<Condition>& conditions,
                                 std::int64_t since_ms, Position before, std::size_t count) {
  if (conditions.empty()) return walk(db, {}, since_ms, before, count);
  std::vector<Position> rarest;
  for (const Condition& condition : conditions) {
    std::vector<Position> found = walk(db, condition, since_ms, before, count);
    if (found.size() < count) return found;
    if (rarest.empty() || found.back() < rarest.back()) rarest = std::move(found);
  }
  return rarest;
}

/// All of a filter, in SQL about the anomaly `a`. Empty if an index says it all.
struct RowTest {
  std::string sql;
  db::Params params;

  /// Returns the parameter's name.
  std::string bind(const std::string& value) {
    names_.push_back(fmt::format("value{}", names_.size()));
    params.emplace_back(names_.back(), value);
    return ':' + names_.back();
  }

  std::string like(std::string_view column, const std::string& pattern) {
    return fmt::format("LOWER(a.{}) LIKE LOWER({}) ESCAPE '!'", column, bind(pattern));
  }

 private:
  std::list<std::string> names_;
};

std::string test_of(const Condition& condition, RowTest& test) {
  std::string current = condition.column != "rule_id"
                            ? fmt::format("a.{} = {}", condition.column, test.bind(condition.value))
                            : fmt::format(
                                  "(SELECT 1 FROM winnow_anomaly_rule r WHERE r.rule_id = {} AND r.found_ms "
                                  "= a.found_ms AND r.anomaly_id = a.id) = 1",
                                  test.bind(condition.value));
  if (condition.label.empty()) return current;
  return fmt::format(
      "COALESCE((SELECT MAX(CASE WHEN l.label = {} THEN 1 ELSE 0 END) FROM winnow_anomaly_label l WHERE "
      "l.anomaly_id = a.id), CASE WHEN {} THEN 1 END) = 1",
      test.bind(condition.label), current);
}

RowTest test_of(const AnomalyFilter& filter, const std::vector<Condition>& conditions) {
  RowTest test;
  const auto require_either = [&](const std::string& one, const std::string& other) {
    test.sql += fmt::format(" AND ({} OR {})", one, other);
  };
  if (filter.domain)
    require_either(test.like("site", like_literal(*filter.domain)),
                   test.like("site", "%." + like_literal(*filter.domain)));
  if (filter.missing) {
    const auto found_empty = [&](std::string_view action) {
      const std::string finding = fmt::format(R"("field":{},"action":"{}","message":"{}")",
                                              boost::json::serialize(boost::json::string(*filter.missing)),
                                              action, Reason(Code::empty));
      return test.like("findings", '%' + like_literal(finding) + '%');
    };
    require_either(found_empty("quarantine"), found_empty("flag"));
  }
  for (const std::string& word : word_patterns(filter.text.value_or("")))
    require_either(test.like("exe_title", word), test.like("exe_url", word));
  if (test.sql.empty() && conditions.size() < 2 && !filter.as_counted) return test;
  for (const Condition& condition : conditions) test.sql += " AND " + test_of(condition, test);
  return test;
}

void keep_matching(db::Connection& db, const RowTest& test, std::vector<Position>& found) {
  if (test.sql.empty() || found.empty()) return;
  db::Params params = test.params;
  params.emplace_back("ids", std::views::values(found));
  // The CASE keeps planners on the primary key.
  const auto matching = db.set<Id>(
      db::Query::raw(fmt::format(
          "SELECT a.id FROM winnow_anomaly a WHERE a.id IN (:ids) AND CASE WHEN 1 = 1{} THEN 1 END = 1",
          test.sql)),
      params);
  std::erase_if(found, [&](const Position& each) { return !matching.contains(each.second); });
}

}  // namespace

AnomalyIds search_anomalies(db::Connection& db, const Viewer& viewer, AnomalyFilter filter,
                            std::string_view cursor, std::size_t count) {
  require_known(filter.state, {"open", "checking", "resolved", "dismissed"},
                "the state must be open, checking, resolved or dismissed");
  require_known(filter.action, {"quarantine", "flag", "park"}, "the action must be quarantine, flag or park");
  Position before = std::min(read_cursor(cursor), Position(filter.until_ms.value_or(largest), 0));
  if (viewer.only_owner) {
    if (filter.person && filter.person != viewer.only_owner) return {};
    filter.person = viewer.only_owner;
  }
  const std::vector<Condition> conditions = conditions_of(filter);
  const RowTest test = test_of(filter, conditions);
  const std::size_t window = std::max(count + 1, test.sql.empty() ? 0 : window_rows);
  const auto started = std::chrono::steady_clock::now();
  AnomalyIds page;
  Position last;
  do {
    std::vector<Position> found = candidates(db, conditions, filter.since_ms.value_or(0), before, window);
    const bool is_last = found.size() < window;
    if (!is_last) before = found.back();
    keep_matching(db, test, found);
    for (const Position& each : found) {
      if (page.ids.size() == count) return {std::move(page.ids), cursor_at(last)};
      page.ids.push_back(each.second);
      last = each;
    }
    if (is_last) return page;
  } while (std::chrono::steady_clock::now() - started < search_time);
  page.next = cursor_at(before);
  return page;
}

AnomalyCount count_anomalies(db::Connection& db, const Viewer& viewer, const AnomalyFilter& filter) {
  const auto started = std::chrono::steady_clock::now();
  AnomalyIds page;
  std::int64_t count = 0;
  do {
    page = search_anomalies(db, viewer, filter, page.next, window_rows);
    count += std::ssize(page.ids);
  } while (!page.next.empty() && std::chrono::steady_clock::now() - started < search_time);
  return {count, page.next.empty()};
}

std::string anomaly_label(std::string_view column, std::string_view value) {
  return text::digest_of({column, value});
}

db::Params chosen_anomalies(const Viewer& viewer, std::span<const Id> ids) {
  return {{"ids", ids}, {"anyone", int{!viewer.only_owner}}, {"owner", viewer.only_owner.value_or("")}};
}

}  // namespace winnow::store
