#include <fmt/core.h>

#include "domain/gate/rule_base_json.hpp"
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/records/site_furniture.hpp"
#include "infra/api/routes.hpp"
#include "infra/store/records/records.hpp"

namespace winnow::api {
namespace {

constexpr std::size_t max_shown = 50;
constexpr std::int64_t max_tried = 2'000;

std::optional<gate::Rule> draft_in(const http::Fields& fields) {
  auto given = fields.object("rule");
  if (!given) return {};
  given->erase("version");
  gate::Rule draft = gate::rule_from_json(*given);
  if (draft.id.empty()) draft.id = "draft";
  draft.enabled = true;
  return draft;
}

gate::RuleBase with_draft(gate::RuleBase base, const std::optional<gate::Rule>& draft) {
  if (!draft) return base;
  const auto same = std::ranges::find(base.rules, draft->id, &gate::Rule::id);
  (same == base.rules.end() ? base.rules.emplace_back() : *same) = *draft;
  return base;
}

bool has_finding(const gate::Judgement& judgement, const std::optional<gate::Rule>& draft) {
  return std::ranges::any_of(
      judgement.findings, [&](const gate::Finding& finding) { return !draft || finding.rule == draft->id; });
}

http::Response trial_response(std::size_t tried, std::size_t matched, const json::array& items) {
  return json_response(json::object{{"tried", tried}, {"matched", matched}, {"items", items}});
}

http::Response try_one(const gate::Gate& gate, const std::optional<gate::Rule>& draft,
                       const std::string& type, json::object record, gate::FieldValues defaults = {}) {
  gate::Judgement judgement = gate.judge(
      std::move(record), {.type = type, .defaults = std::move(defaults), .now = records::now_ms() / 1'000});
  const bool matched = has_finding(judgement, draft);
  json::array items;
  items.push_back(to_json(std::move(judgement)));
  return trial_response(1, matched ? 1 : 0, items);
}

/// A lone field is not blamed for the others' being empty.
gate::RuleBase for_lone_field(gate::RuleBase base, const std::string& field_name) {
  for (gate::DataType& type : base.types) {
    for (gate::Field& field : type.fields) field.nullable = field.nullable || field.name != field_name;
  }
  std::erase_if(base.rules, [&](const gate::Rule& rule) {
    return rule.kind == gate::Kind::non_empty && !rule.fields.empty() &&
           std::ranges::count(rule.fields, field_name) == 0;
  });
  return base;
}

http::Response try_recent(const gate::Gate& saved, const std::optional<gate::Rule>& draft,
                          const std::vector<store::RecentRecord>& records) {
  const gate::Gate drafted = draft ? gate::Gate(with_draft(saved.rule_base(), draft)) : saved;
  std::size_t matched = 0;
  json::array items;
  for (const store::RecentRecord& recent : records) {
    const gate::Judgement before = saved.judge(recent.record, recent.arrival);
    gate::Judgement after = drafted.judge(recent.record, recent.arrival);
    if (!has_finding(after, draft) && after.findings == before.findings) continue;
    if (++matched > max_shown) continue;
    json::object item = to_json(std::move(after));
    item["id"] = std::to_string(recent.id);
    item["verdict_before"] = name_of(before.verdict);
    items.push_back(std::move(item));
  }
  return trial_response(records.size(), matched, items);
}

/// The latest of every type that the draft looks at. They share `count`.
std::vector<store::RecentRecord> recent_of_all(db::Connection& db, const gate::RuleBase& base,
                                               const std::optional<gate::Rule>& draft, std::int64_t count) {
  std::vector<store::RecentRecord> all;
  for (const gate::DataType& type : base.types) {
    if (draft && gate::bound_fields(*draft, type).empty()) continue;
    std::ranges::move(store::recent_records(db, type.name, count), std::back_inserter(all));
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const store::RecentRecord& recent) { return recent.arrival.now; });
  all.resize(std::min<std::size_t>(all.size(), count));
  return all;
}

http::Response trial(Shared& shared, Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"type", "rule", "field", "text", "record", "count"});
  const gate::Gate saved = shared.rules.gate(db);
  const auto draft = draft_in(fields);
  const std::int64_t count = fields.number("count").value_or(200);
  if (count > max_tried) throw wrong_value("count", {Code::at_most, max_tried});
  if (!fields.text("type") && !fields.text("text") && !fields.object("record"))
    return try_recent(saved, draft, recent_of_all(db, saved.rule_base(), draft, count));
  const std::string type = fields.required_text("type");
  const gate::DataType* data_type = gate::find_named(saved.rule_base().types, type);
  if (data_type == nullptr) throw UsageError(fmt::format("type: there is no data type named '{}'", type));
  if (const auto text = fields.text("text")) {
    const std::string field = fields.required_text("field");
    if (gate::find_named(data_type->fields, field) == nullptr)
      throw UsageError(fmt::format("field: {} has no field named '{}'", type, field));
    gate::RuleBase base = for_lone_field(saved.rule_base(), field);
    if (draft) base.rules = {*draft};
    json::object record;
    record[field] = *text;
    return try_one(gate::Gate(std::move(base)), draft, type, std::move(record), {{"gather_time", "now"}});
  }
  if (const auto record = fields.object("record"))
    return try_one(draft ? gate::Gate(with_draft(saved.rule_base(), draft)) : saved, draft, type, *record);
  return try_recent(saved, draft, store::recent_records(db, type, count));
}

http::Response suggestions(Shared& shared, Call& call, db::Connection& db) {
  const gate::Gate saved = shared.rules.gate(db);
  const std::string& type = type_in_path(call, saved).name;
  records::FurnitureFinder finder;
  for (store::RecentRecord& recent : store::recent_records(db, type, max_tried))
    finder.add(saved.judge(std::move(recent.record), recent.arrival));
  json::array items;
  for (const records::Furniture& found : finder.found()) {
    items.push_back(json::object{{"site", found.site},
                                 {"records", found.records},
                                 {"site_records", found.site_records},
                                 {"examples", json::array(found.examples.begin(), found.examples.end())},
                                 {"rule", records::rule_against(found)}});
  }
  return list_response(std::move(items));
}

}  // namespace

void add_trial_routes(Router& router, Shared& shared) {
  router.add("GET", "/api/v1/types/{name}/suggestions", Role::operator_,
             std::bind_front(suggestions, std::ref(shared)), PoolName::bulk);
  router.add("POST", "/api/v1/trials", Role::operator_, [&shared](Call& call, db::Connection& db) {
    try {
      return trial(shared, call, db);
    } catch (const gate::RuleError& error) {
      // Only the draft can be at fault, so point into it as saving it would.
      constexpr std::string_view list = "/rules/";
      const std::size_t own = error.pointer.starts_with(list) ? error.pointer.find('/', list.size()) : 0;
      throw gate::RuleError(error.reason, error.pointer.substr(std::min(own, error.pointer.size())));
    }
  });
}

}  // namespace winnow::api
