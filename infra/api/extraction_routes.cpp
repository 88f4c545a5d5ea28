#include <boost/json/value_from.hpp>
#include <filesystem>

#include "domain/extraction/declared/schema_json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/records/schema_trial.hpp"
#include "domain/resources.hpp"
#include "infra/api/field_model.hpp"
#include "infra/api/routes.hpp"
#include "infra/api/spread_sample.hpp"
#include "infra/config/yaml_json.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/records/extractions.hpp"
#include "infra/store/records/fates.hpp"
#include "infra/store/records/field_corrections.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/records/results.hpp"
#include "infra/store/tasks/row_sizes.hpp"

// Declared fields: trying a schema, bringing records up to date with it, and correcting a value.
namespace winnow::api {
namespace {

constexpr std::int64_t max_tried_records = 20;

http::Response shipped_schemas(Call& /*call*/, db::Connection& /*db*/) {
  json::array items;
  for (const auto& [path, text] : resources()) {
    if (!path.starts_with("config/schemas/") || !path.ends_with(".yaml")) continue;
    const yaml::Document document(text, std::string(path), false);
    items.push_back(
        json::object{{"name", std::filesystem::path(path).stem().string()},
                     {"schema", json::value_from(declared::schema_from_json(yaml::json_of(document.root)))}});
  }
  return list_response(std::move(items));
}

void add_subjects(records::SchemaTrial& trial, const http::Fields& fields, const std::string& type,
                  db::Connection& db) {
  if (const auto text = fields.text("text")) return trial.add_text(*text, records::now_ms() / 1'000);
  const std::int64_t count = fields.number("count").value_or(3);
  if (count > max_tried_records) throw wrong_value("count", {Code::at_most, max_tried_records});
  // The rules may refuse most of them.
  for (const store::RecentRecord& recent : store::recent_records(db, type, 10 * count)) {
    if (std::ssize(trial) < count) trial.add_record(recent.id, recent.record, recent.arrival);
  }
}

http::Response try_schema(Shared& shared, std::mutex& asking, Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"schema", "text", "count", "dry_run"});
  const gate::Gate gate = shared.rules.gate(db);
  const gate::DataType& type = type_in_path(call, gate);
  const FieldModel model(shared.settings, gate, db);
  records::SchemaTrial trial(model.context(), type, fields.object("schema").value_or(json::object()));
  add_subjects(trial, fields, type.name, db);
  json::object reply{{"tried", trial.size()}, {"price", nullptr}};
  if (fields.boolean("dry_run").value_or(false)) {
    if (model.is_asked()) reply["price"] = model.price_of(trial.questions());
    return json_response(reply);
  }
  // A slow model must not hold every thread of the pool.
  const std::unique_lock turn(asking, std::try_to_lock);
  if (!turn) throw Refusal(429, Code::server_busy, 2);
  std::vector<prompts::Step> steps = trial.steps();
  if (model.is_asked()) reply["price"] = model.ask(steps, db);
  reply["items"] = trial.outcomes(steps);
  return json_response(reply);
}

json::value price_of_sample(const FieldModel& model, const SpreadSample& sample, db::Connection& db) {
  if (!model.is_asked() || sample.ids.empty()) return nullptr;
  std::vector<prompts::Question> questions;
  for (const store::Ids& part : store::in_light_parts(db, "record_sizes", sample.ids)) {
    for (const auto& [id, row] : store::load_extractions(db, part, false))
      std::ranges::move(records::questions_about(row, model.context()), std::back_inserter(questions));
  }
  return model.price_of(questions,
                        static_cast<double>(sample.total) / static_cast<double>(sample.ids.size()));
}

bool lacks_engine(const Settings& settings) {
  return settings.ai.endpoints.empty() && settings.ai.engine != AiEngine::builtin;
}

http::Response bring_up_to_date(Shared& shared, Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"dry_run", "version"});
  const gate::Gate gate = shared.rules.gate(db);
  const gate::DataType& type = type_in_path(call, gate);
  if (type.name == gate::job_type) throw UsageError(Reason(Code::postings_have_own_route));
  if (!type.extract) throw store::Conflict(Reason(Code::no_fields_to_extract, type.name));
  const FieldModel model(shared.settings, gate, db);
  const std::string version = model.context().version_of(*type.extract);
  if (fields.text("version").value_or(version) != version)
    throw store::Conflict(Reason(Code::field_changed, type.name));
  if (fields.boolean("dry_run").value_or(false)) {
    SpreadSample sample;
    store::for_each_outdated(db, type.name, {}, version, std::bind_front(&SpreadSample::add, &sample));
    return json_response(json::object{
        {"changed", sample.total}, {"version", version}, {"price", price_of_sample(model, sample, db)}});
  }
  // They would leave the export, and wait for a model.
  if (lacks_engine(shared.settings)) throw store::Conflict(Code::no_model_to_ask);
  store::audit_bulk(db, call.caller.who(), "reprocess", "record", {{"type", type.name}});
  store::StepResult result;
  store::for_each_outdated(db, type.name, {}, version, [&](const store::Ids& page) {
    store::reopen_extractions(db, page);
    for (const store::Id id : page) result.add(kinds::record, id);
  });
  return json_response(to_json(result));
}

http::Response correct_value(Shared& shared, TaskKind kind, Call& call, db::Connection& db) {
  json::object body = call.body();
  const http::Fields fields(body, {"field", "value", "expected"});
  if (!fields.mentions("value")) throw wrong_value("value", Code::is_required);
  store::FieldCorrection correction{fields.required_text("field"), body["value"]};
  if (fields.mentions("expected")) correction.expected.emplace(body["expected"]);
  correction.lacks_engine = lacks_engine(shared.settings);
  const std::int64_t id = *call.number("id");
  const FieldModel model(shared.settings, shared.rules.gate(db), db);
  store::correct_field(db, call.caller.who(), kind, id, correction, model.context());
  return json_response(store::result_of(db, {id, kind == kinds::posting}));
}

}  // namespace

void add_extraction_routes(Router& router, Shared& shared) {
  constexpr Role role = Role::operator_;
  router.add("GET", "/api/v1/schemas", role, shipped_schemas);
  router.add(
      "POST", "/api/v1/types/{name}/schema-trials", role,
      [&shared, asking = std::make_shared<std::mutex>()](Call& call, db::Connection& db) {
        return try_schema(shared, *asking, call, db);
      },
      PoolName::bulk);
  router.add("POST", "/api/v1/types/{name}/reprocess", role,
             std::bind_front(bring_up_to_date, std::ref(shared)), PoolName::bulk);
  router.add("PATCH", "/api/v1/records/{id}/result", role,
             std::bind_front(correct_value, std::ref(shared), kinds::record));
  router.add("PATCH", "/api/v1/postings/{id}/result", role,
             std::bind_front(correct_value, std::ref(shared), kinds::posting));
}

}  // namespace winnow::api
