#include "infra/store/alerts/alerts.hpp"

#include <boost/json/value_from.hpp>
#include <cmath>

#include "domain/alerts/wording.hpp"
#include "domain/errors.hpp"
#include "domain/json.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/stored_reason.hpp"

namespace winnow::store {
namespace {

using alerts::Alert;

constexpr std::size_t alert_columns = 18;

template <class Enum, class Names>
Enum named(const Names& names, const db::Cell& cell) {
  return static_cast<Enum>(std::ranges::find(names, cell.value_or("")) - names.begin());
}

Alert alert_in(std::span<db::Cell> cells) {
  const auto number = [&](std::size_t index) { return db::read_cell<std::int64_t>(cells[index]); };
  return {
      number(0),
      named<alerts::Kind>(alerts::kind_names, cells[1]),
      cells[2].value_or(""),
      cells[3].value_or(""),
      named<alerts::State>(alerts::state_names, cells[4]),
      number(5),
      number(6),
      number(7),
      {number(8), number(9), number(10), db::read_cell<double>(cells[11]), db::read_cell<double>(cells[12])},
      {number(13), number(14), number(15)},
      reason_in(cells[16].value_or(""))};
}

json::object to_json(const Alert& alert, const std::string& title) {
  return {{"id", std::to_string(alert.id)},
          {"kind", name_of(alert.kind)},
          {"by", alert.by},
          {"name", alert.kind == alerts::Kind::pause ? alert.reason.english() : alert.name},
          {"reason", alert.reason.empty() ? json::value() : json::value_from(alert.reason)},
          {"state", name_of(alert.state)},
          {"opened_ms", alert.opened_ms},
          {"ended_ms", alert.ended_ms == 0 ? json::value() : json::value(alert.ended_ms)},
          {"since_ms", alert.jump.since_ms},
          {"seen", alert.jump.seen},
          {"anomalies", alert.jump.anomalies},
          {"usual_percent", std::round(alert.jump.usual * 1'000) / 10},
          {"title", title},
          {"link", console_path(alert)},
          {"people", json::array()},
          {"messages", json::array()}};
}

}  // namespace

std::int64_t database_time_ms(db::Connection& db) {
  return db.value<std::int64_t>("clock_ms");
}

std::vector<Alert> current_alerts(db::Connection& db, std::int64_t ended_ms) {
  std::vector<Alert> found;
  db.each_row("alerts_current", {{"ended_ms", ended_ms}}, alert_columns,
              [&](std::span<db::Cell> cells) { found.push_back(alert_in(cells)); });
  return found;
}

std::int64_t save_alert(db::Connection& db, const Alert& alert, const std::string& title) {
  if (alert.state == alerts::State::dropped) {
    db.execute("alerts_delete", {{"ids", Ids{alert.id}}});
    return alert.id;
  }
  const std::vector<db::Row> row{
      {name_of(alert.kind), alert.by, alert.name, name_of(alert.state), alert.opened_ms}};
  const std::int64_t id = alert.id != 0 ? alert.id : db.insert_numbered("alert_insert", row).at(0);
  db.execute("alert_update", {{"id", id},
                              {"state", name_of(alert.state)},
                              {"opened_ms", alert.opened_ms},
                              {"ended_ms", alert.ended_ms == 0 ? db::Value() : db::Value(alert.ended_ms)},
                              {"clear_since_ms", alert.clear_since_ms},
                              {"since_ms", alert.jump.since_ms},
                              {"seen", alert.jump.seen},
                              {"anomalies", alert.jump.anomalies},
                              {"usual", alert.jump.usual},
                              {"limit", alert.jump.limit},
                              {"mark_hour", alert.mark.hour},
                              {"mark_seen", alert.mark.seen},
                              {"mark_anomalies", alert.mark.anomalies},
                              {"reason", stored_form(alert.reason)},
                              {"title", db::null_if_empty(title)}});
  return id;
}

void add_alert_people(db::Connection& db, std::int64_t alert_id, const std::set<std::string>& people) {
  db.insert("alert_people_insert", people, [&](const auto& person) { return db::Row{alert_id, person}; });
}

alerts::Routes routes_of_alert(db::Connection& db, std::int64_t alert_id) {
  return db.set<Text>("alert_routes", {{"id", alert_id}});
}

json::array list_alerts(db::Connection& db, const std::optional<std::string>& only_person,
                        const std::string& state, const PageRequest& page) {
  std::vector<std::string> states{"open", "over", "lapsed"};
  if (!state.empty()) std::erase_if(states, [&](const std::string& name) { return name != state; });
  if (states.empty()) throw UsageError("state: must be open, over or lapsed");
  std::map<std::int64_t, json::object, std::greater<>> found;
  Ids ids;
  db.each_row("alerts_page",
              {{"before", page.before},
               {"states", states},
               {"anyone", int{!only_person}},
               {"person", only_person.value_or("")},
               {"count", page.count}},
              alert_columns, [&](std::span<db::Cell> cells) {
                const Alert alert = alert_in(cells);
                found[alert.id] = to_json(alert, cells.back().value_or(""));
                ids.push_back(alert.id);
              });
  for (const auto& [id, person] : db.rows<std::int64_t, std::string>("alert_people", {{"ids", ids}}))
    found[id]["people"].as_array().emplace_back(person);
  for (const auto& [id, route, event, outcome, error] :
       db.rows<std::int64_t, std::string, std::string, std::string, std::string>("alert_messages",
                                                                                 {{"ids", ids}})) {
    if (only_person && route != "chat:" + *only_person && route != "mail:" + *only_person) continue;
    found[id]["messages"].as_array().push_back(
        json::object{{"to", route},
                     {"event", event},
                     {"state", outcome},
                     {"error", error.empty() ? json::value() : json::value(error)}});
  }
  return collect<json::array>(found, [](auto& entry) { return std::move(entry.second); });
}

void queue_notice(db::Connection& db, const std::string& route, const alerts::Notice& notice) {
  db.insert_one("notice_insert",
                {route, notice.alert_id, notice.event, notice.title, notice.body, notice.link});
}

std::vector<std::string> waiting_routes(db::Connection& db) {
  return db.column<std::string>("waiting_routes");
}

std::vector<std::string> busy_addresses(db::Connection& db) {
  return db.column<std::string>("addresses_busy");
}

std::optional<AddressClaim> claim_address(db::Connection& db, const std::string& key,
                                          const alerts::Routes& routes, std::int64_t hold_ms) {
  return db.transaction([&]() -> std::optional<AddressClaim> {
    db.insert_one("address_create", {key});
    if (db.execute("address_claim", {{"digest", key}, {"wait_ms", hold_ms}}) == 0) return std::nullopt;
    AddressClaim claim{
        db.structs<alerts::Notice>("waiting_notices", {{"routes", routes}, {"count", chunk_rows}}),
        db.value<std::int64_t>("address_failures", {{"digest", key}})};
    if (!claim.waiting.empty()) return claim;
    db.execute("address_release", {{"digest", key}, {"wait_ms", 0}, {"failures", claim.failures}});
    return std::nullopt;
  });
}

void settle_delivery(db::Connection& db, const std::string& key, std::span<const std::int64_t> notices,
                     const alerts::SendResult& delivery, std::int64_t failures) {
  constexpr std::array states{"sent", "waiting", "failed"};  // By SendResult::Result.
  db.transaction([&] {
    db.execute("address_release", {{"digest", key}, {"wait_ms", delivery.wait_ms}, {"failures", failures}});
    db.execute("notices_settle", {{"ids", notices},
                                  {"state", states.at(delivery.result)},
                                  {"error", db::null_if_empty(delivery.error)}});
  });
}

void prune_alerts(db::Connection& db, std::int64_t now_ms, std::int64_t history_ms) {
  const db::Params yesterday{{"before_ms", now_ms - alerts::day_ms}};
  db.execute("old_addresses_delete", yesterday);
  db.execute("notices_expire", yesterday);
  db.execute("old_digests_delete", {{"before_ms", now_ms - history_ms}});
  db.execute("old_watch_delete", {{"first_hour", (now_ms / alerts::hour_ms) - alerts::history_hours}});
  const Ids old =
      db.column<std::int64_t>("old_alerts", {{"before_ms", now_ms - history_ms}, {"count", chunk_rows}});
  if (old.empty()) return;
  for (const char* query : {"old_alert_people_delete", "old_alert_notices_delete", "alerts_delete"})
    db.execute(query, {{"ids", old}});
}

}  // namespace winnow::store
