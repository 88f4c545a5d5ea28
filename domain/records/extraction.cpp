#include "domain/records/extraction.hpp"

#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::records {
namespace {

/// Null if the type declares no fields.
std::shared_ptr<const declared::Schema> schema_of(std::string_view name,
                                                  const std::shared_ptr<const gate::Gate>& gate) {
  const gate::DataType* type = gate::find_named(gate->rule_base().types, name);
  if (type == nullptr || !type->extract) return nullptr;
  return {gate, &*type->extract};
}

declared::Parsers parsers_for(const json::object& record, const gate::Source* source,
                              const ExtractionContext& context) {
  declared::Parsers parsers{.zone = context.gate->time_zone(), .dictionaries = context.dictionaries};
  if (source != nullptr) parsers.order = source->date_order;
  if (source != nullptr && !source->time_zone.empty())
    parsers.source_zone = gate::TimeZone::named(source->time_zone);
  for (const char* field : {"gather_time", "publish_time"}) {
    const std::string written = gate::field_text(record, field);
    if (written.empty()) continue;
    const auto time =
        gate::read_time(written, {.gate_zone = &parsers.zone, .gathered = parsers.written_at}).wall_time;
    if (time) parsers.written_at = parsers.zone.moment(*time);
  }
  return parsers;
}

/// The values become fields of the record. A crawled field that gives way to one is kept under _crawled.
std::string changes_with(const declared::Result& result, const json::object& arrived,
                         const std::string& changes) {
  json::object crawled;
  for (const auto& entry : result.fields) {
    if (const json::value* own = arrived.if_contains(entry.key())) crawled[entry.key()] = *own;
  }
  json::object all = overlaid(object_in(changes), result.fields);
  all["_evidence"] = result.evidence;
  all["_decided_by"] = result.decided_by;
  if (!crawled.empty()) all["_crawled"] = std::move(crawled);
  return text_of(all);
}

learning::Turn try_classifiers(declared::Extraction& extraction, const ExtractionContext& context) {
  if (!context.learned) return {};
  std::vector<const declared::Schema*> others;
  for (const gate::DataType& type : context.gate->rule_base().types) {
    if (type.extract && type.name != gate::job_type) others.push_back(&*type.extract);
  }
  return {extraction, *context.learned, context.models(), others};
}

/// A record that is ready to be asked about, or else what has become of it.
struct Started {
  std::optional<declared::Extraction> extraction;
  std::shared_ptr<const Inspection> inspection;
};

Started start(const ExtractionRow& row, const ExtractionContext& context) {
  const json::object arrived = object_in(row.record.text);
  if (row.schema)
    return {extraction_of(row.schema, arrived, context,
                          declared::Result::read(row.earlier.result, row.earlier.basis))};
  // The rules are run again, as that is cheaper than storing all that they found.
  Inspection inspection = inspect_record(*context.gate, row.record, now_ms());
  inspection.stable_id = row.stable_id;
  Started started;
  if (std::exchange(inspection.awaits_extraction, false) && inspection.is_accepted())
    started.extraction =
        extraction_of(inspection, arrived, row.record.amendments.edits, row.earlier, context);
  started.inspection = std::make_shared<const Inspection>(std::move(inspection));
  return started;
}

}  // namespace

declared::Extraction extraction_of(std::shared_ptr<const declared::Schema> schema, const json::object& record,
                                   const ExtractionContext& context, declared::Result earlier) {
  declared::Document document(*schema, record, record);
  return {std::move(schema), std::move(document), parsers_for(record, nullptr, context), std::move(earlier)};
}

declared::Extraction extraction_of(const Inspection& inspection, const json::object& arrived,
                                   const std::string& edits, const StoredResult& earlier,
                                   const ExtractionContext& context) {
  const auto schema = schema_of(inspection.labels.type, context.gate);
  const json::object edited = object_in(edits);
  json::object repaired = overlaid(arrived, object_in(inspection.changes));
  for (const declared::Field& field : schema->fields) {
    if (edited.contains(field.name) && !arrived.contains(field.name)) repaired.stable_erase(field.name);
  }
  const gate::Source* source = context.gate->source_for(inspection.labels.source, inspection.labels.url);
  declared::Extraction extraction(schema, {*schema, arrived, repaired},
                                  parsers_for(repaired, source, context),
                                  declared::Result::read(earlier.result, earlier.basis));
  for (const declared::Field& field : schema->fields) {
    if (const json::value* value = edited.if_contains(field.name)) extraction.take_from_person(field, *value);
  }
  return extraction;
}

std::vector<gate::Finding> objections_to(const declared::Result& result, std::string_view type,
                                         const gate::Gate& gate) {
  std::vector<gate::Finding> objections = gate.judge_extracted(type, result.fields);
  std::ranges::copy_if(result.findings, std::back_inserter(objections), [](const gate::Finding& finding) {
    return finding.message.code == Code::required_missing;
  });
  return objections;
}

prompts::Step extract_record(const ExtractionRow& row, const ExtractionContext& context) {
  Started started = start(row, context);
  if (!started.extraction) return outcome::Done{ExtractedFields{.inspection = started.inspection}};
  auto finish = [turn = try_classifiers(*started.extraction, context), gate = context.gate,
                 gated = started.inspection, arrived = started.inspection ? row.record.text : "",
                 version = context.version_of(started.extraction->schema())](const declared::Result& result) {
    ExtractedFields extracted{{result.text(), result.basis_text()}, version};
    extracted.notes = turn.notes(result);
    if (!gated) return outcome::Done{std::move(extracted)};
    Inspection inspection = *gated;
    inspection.changes = changes_with(result, object_in(arrived), inspection.changes);
    inspection.add_objections(objections_to(result, inspection.labels.type, *gate));
    std::ranges::copy_if(
        result.findings, std::back_inserter(extracted.findings),
        [](const gate::Finding& finding) { return finding.message.code != Code::required_missing; });
    extracted.inspection = std::make_shared<const Inspection>(std::move(inspection));
    return outcome::Done{std::move(extracted)};
  };
  return declared::extract(std::move(*started.extraction), context.extractor.get(), kinds::extract,
                           std::move(finish));
}

std::vector<prompts::Question> questions_about(const ExtractionRow& row, const ExtractionContext& context) {
  Started started = start(row, context);
  if (!started.extraction) return {};
  return questions_about(std::move(*started.extraction), context);
}

std::vector<prompts::Question> questions_about(declared::Extraction extraction,
                                               const ExtractionContext& context) {
  try_classifiers(extraction, context);
  return context.extractor->questions(std::move(extraction), kinds::extract);
}

}  // namespace winnow::records
