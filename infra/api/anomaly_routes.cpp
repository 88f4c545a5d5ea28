#include <fmt/core.h>

#include <sstream>

#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/api/anomaly_sheet.hpp"
#include "infra/api/routes.hpp"
#include "infra/files/writer.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/anomalies/anomaly_search.hpp"
#include "infra/store/anomalies/step_preview.hpp"
#include "infra/store/reports/field_counts.hpp"
#include "infra/store/reports/statistics.hpp"

namespace winnow::api {
namespace {

using Step = store::AnomalyChange::Step;

constexpr std::array<std::string_view, 4> step_names{"save", "check", "push", "dismiss"};
constexpr std::int64_t max_export_bytes = 64 << 20;
constexpr std::int64_t week_ms = 7 * 24 * records::hour_ms;

store::Viewer viewer_of(const Call& call) {
  const people::Principal& caller = call.caller;
  return {caller.who(), caller.role < Role::operator_ ? std::optional(caller.owner()) : std::nullopt};
}

store::AnomalyFilter filter_of(json::object given) {
  const http::Fields fields(std::move(given),
                            {"type", "rule", "person", "collector", "site", "state", "action", "without",
                             "since_ms", "until_ms", "domain", "missing", "q", "as"});
  if (fields.text("as").value_or("counted") != "counted")
    throw wrong_value("as", {Code::must_be_one_of, "counted"});
  const auto without = fields.text("without");
  if (without && without != "type" && without != "person" && without != "collector" && without != "site")
    throw UsageError("without: must be type, person, collector or site");
  const auto value = [&](const char* key) {
    return without == key ? std::optional<std::string>("") : fields.text(key);
  };
  return {value("type"),
          value("rule"),
          value("person"),
          value("collector"),
          value("site"),
          value("state"),
          value("action"),
          fields.number("since_ms"),
          fields.number("until_ms"),
          value("domain"),
          value("missing"),
          value("q"),
          fields.mentions("as")};
}

store::AnomalyFilter filter_of(const Call& call) {
  json::object given = filter_parameters(call);
  given.erase("ids");
  return filter_of(std::move(given));
}

store::NotFound unknown(std::int64_t id) {
  return store::NotFound(Reason(Code::no_such_anomaly, id));
}

json::value anomaly_with_id(const Call& call, db::Connection& db, std::int64_t id) {
  json::value anomaly = store::find_anomaly(db, viewer_of(call), id);
  if (anomaly.is_null()) throw unknown(id);
  json::object& whole = anomaly.as_object();
  const std::string fate = store::fate_of(db, task_kind_named(gate::field_text(whole, "kind")),
                                          std::stoll(gate::field_text(whole, "subject_id")));
  whole["fate"] = fate;
  return anomaly;
}

http::Response list(Call& call, db::Connection& db) {
  auto page =
      store::list_anomalies(db, viewer_of(call), filter_of(call), call.text("cursor"), page_size(call));
  return page_response(std::move(page.anomalies), page.next);
}

http::Response count_matching(Call& call, db::Connection& db) {
  const auto [count, is_whole] = store::count_anomalies(db, viewer_of(call), filter_of(call));
  return json_response(json::object{{"count", count}, {"is_whole", is_whole}});
}

http::Response export_all(Shared& shared, Call& call, db::Connection& db) {
  const std::string format = call.text("format").empty() ? "jsonl" : call.text("format");
  const bool is_csv = format == "csv";
  if (!is_csv && format != "jsonl") throw UsageError("format: must be jsonl or csv");
  std::ostringstream out;
  std::optional<AnomalySheet> sheet;
  if (is_csv && !call.text("language").empty()) sheet.emplace(call.text("language"), shared.rules.gate(db));
  files::Writer writer(out, is_csv ? files::Format::csv : files::Format::jsonl,
                       sheet ? sheet->headings() : store::anomaly_keys());
  const auto write = [&](const json::object& anomaly) {
    writer.write(sheet ? sheet->row(anomaly) : anomaly);
    if (out.tellp() > max_export_bytes)
      throw Refusal(422, Reason(Code::export_too_large, max_export_bytes >> 20));
  };
  if (const std::string listed = call.text("ids"); listed.empty()) {
    store::for_each_anomaly(db, viewer_of(call), filter_of(call), write);
  } else {
    store::Ids ids;
    for (const std::string_view id : text::split(listed, ',')) ids.push_back(http::whole_number("ids", id));
    store::for_each_anomaly(db, viewer_of(call), ids, write);
  }
  writer.finish();
  return {200,
          {{"Content-Type", is_csv ? "text/csv; charset=utf-8" : "application/x-ndjson"},
           {"Content-Disposition", fmt::format("attachment; filename=\"anomalies.{}\"", format)}},
          std::move(out).str()};
}

json::object audited_part(const json::value& anomaly) {
  return {{"state", anomaly.at("state")}, {"edits", anomaly.at("edits")}};
}

/// Also in the text that replaces a line which was no record.
bool sets_other_owner(const json::object& edits, const std::string& owner) {
  const json::object all = records::overlaid(records::object_in(gate::field_text(edits, "raw")), edits);
  return all.contains("owner_id") && gate::field_text(all, "owner_id") != owner;
}

http::Response change_one(Step step, Call& call, db::Connection& db) {
  const std::int64_t id = *call.number("id");
  const http::Fields fields(call.body(), {"version", "edits"});
  const store::AnomalyChange change{step, fields.object("edits").value_or(json::object())};
  if (const auto owner = viewer_of(call).only_owner; owner && sets_other_owner(change.edits, *owner))
    throw Refusal(403, Code::owner_stands);
  return json_response(db.transaction([&] {
    const json::value before = anomaly_with_id(call, db, id);
    const auto result =
        store::change_anomaly(db, viewer_of(call), id, fields.required_number("version"), change);
    if (result == store::ChangeResult::not_found) throw unknown(id);
    if (result == store::ChangeResult::stale) throw store::Conflict(Code::anomaly_changed);
    if (result == store::ChangeResult::row_gone) throw store::Conflict(Code::row_gone);
    if (result == store::ChangeResult::dismissed) throw Refusal(403, Code::dismissal_stands);
    json::value after = anomaly_with_id(call, db, id);
    store::audit(db, call.caller.who(),
                 {std::string(step_names.at(static_cast<std::size_t>(step))), "anomaly", std::to_string(id),
                  audited_part(before), audited_part(after)});
    return after;
  }));
}

store::AnomalyChoice choice_in(const http::Fields& fields) {
  const auto filter = fields.object("filter");
  if (filter.has_value() == fields.mentions("ids")) throw UsageError("give either `ids` or `filter`");
  store::AnomalyChoice choice{.filter = filter_of(filter.value_or(json::object())),
                              .seen_ms = fields.number("seen_ms")};
  if (filter) return choice;
  const store::Ids& ids = choice.ids.emplace(fields.numbers("ids"));
  const auto versions = fields.numbers("versions");
  if (fields.mentions("versions") && versions.size() != ids.size())
    throw UsageError("versions: give one for each of `ids`");
  for (std::size_t index = 0; index < versions.size(); ++index) choice.versions[ids[index]] = versions[index];
  return choice;
}

void require_declared(const json::object& fills, const gate::RuleBase& base) {
  for (const auto& entry : fills) {
    const auto has_field = [&](const gate::DataType& type) {
      return gate::find_named(type.fields, entry.key()) != nullptr;
    };
    if (std::ranges::none_of(base.types, has_field))
      throw wrong_value("fills", {Code::no_type_has_field, std::string_view(entry.key())});
  }
}

http::Response change_many(Shared& shared, Call& call, db::Connection& db) {
  const json::object body = call.body();
  const http::Fields fields(body,
                            {"step", "edits", "fills", "ids", "versions", "filter", "seen_ms", "dry_run"});
  const auto step = std::ranges::find(step_names, fields.required_text("step"));
  if (step == step_names.end()) throw UsageError("step: must be save, check, push or dismiss");
  const store::AnomalyChoice choice = choice_in(fields);
  const store::AnomalyChange change{static_cast<Step>(step - step_names.begin()),
                                    fields.object("edits").value_or(json::object()),
                                    fields.object("fills").value_or(json::object())};
  const gate::Gate gate = shared.rules.gate(db);
  require_declared(change.fills, gate.rule_base());
  if (fields.boolean("dry_run").value_or(false))
    return json_response(store::preview_step(db, viewer_of(call), choice, change, gate, shared.settings));
  store::audit_bulk(db, call.caller.who(), std::string(*step), "anomaly", body);
  return json_response(to_json(store::change_anomalies(db, viewer_of(call), choice, change)));
}

http::Response quality(Call& call, db::Connection& db) {
  const auto counts = store::daily_field_counts(db, records::now_ms(), viewer_of(call).only_owner);
  return json_response(json::object{{"items", records::quality_json(counts)}});
}

http::Response statistics(Call& call, db::Connection& db) {
  store::StatisticsQuery query{.until_ms = call.number("until_ms").value_or(records::now_ms()),
                               .only_owner = viewer_of(call).only_owner,
                               .count = static_cast<std::size_t>(page_size(call)),
                               .step_hours = call.number("step_hours").value_or(0)};
  query.since_ms = call.number("since_ms").value_or(std::max<std::int64_t>(0, query.until_ms - week_ms));
  if (!call.text("by").empty()) query.by = records::dimension_named(call.text("by"));
  if (const std::string person = call.text("person"); !person.empty()) {
    if (query.only_owner.value_or(person) != person) throw Refusal(403, Code::not_own_records);
    query.only_owner = person;
  }
  return json_response(store::statistics(db, query));
}

}  // namespace

void add_anomaly_routes(Router& router, Shared& shared) {
  const std::string all = "/api/v1/anomalies";
  const std::string one = all + "/{id}";
  router.add("GET", all, Role::collector, list);
  router.add("GET", all + "/export", Role::collector, std::bind_front(export_all, std::ref(shared)),
             PoolName::bulk);
  router.add("GET", all + "/count", Role::collector, count_matching);
  router.add("POST", all + "/bulk", Role::operator_, std::bind_front(change_many, std::ref(shared)),
             PoolName::bulk);
  router.add("GET", one, Role::collector, [](Call& call, db::Connection& db) {
    return json_response(anomaly_with_id(call, db, *call.number("id")));
  });
  router.add("PATCH", one, Role::collector, std::bind_front(change_one, Step::save));
  router.add("POST", one + "/check", Role::collector, std::bind_front(change_one, Step::check));
  router.add("POST", one + "/push", Role::operator_, std::bind_front(change_one, Step::push));
  router.add("POST", one + "/dismiss", Role::operator_, std::bind_front(change_one, Step::dismiss));
  router.add("POST", one + "/preview", Role::collector, [&shared](Call& call, db::Connection& db) {
    const json::value anomaly = anomaly_with_id(call, db, *call.number("id"));
    const auto edits = http::Fields(call.body(), {"edits"}).object("edits").value_or(json::object());
    return json_response(
        to_json(store::judge_anomaly(db, anomaly.as_object(), edits, shared.rules.gate(db))));
  });
  router.add("GET", "/api/v1/statistics", Role::collector, statistics);
  router.add("GET", "/api/v1/quality", Role::collector, quality);
}

}  // namespace winnow::api
