#include "infra/store/records/field_corrections.hpp"

#include "domain/reasons/codes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/anomalies/anomalies.hpp"
#include "infra/store/jobs/job_extras.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "infra/store/records/extractions.hpp"
#include "infra/store/records/records.hpp"

namespace winnow::store {
namespace {

/// A row as the engine would take it up.
struct Correctable {
  records::Inspection inspection;
  json::object arrived;
  records::Amendments amendments;
};

Correctable load_correctable(db::Connection& db, TaskKind kind, Id id, const gate::Gate& gate) {
  const Ids ids{id};
  if (kind == kinds::record) {
    for (const auto& [found, record] : load_records(db, ids))
      return {records::inspect_record(gate, record, records::now_ms()), records::object_in(record.text),
              record.amendments};
  } else {
    for (const auto& [found, posting] : load_postings(db, ids)) {
      const records::Amendments amendments = load_posting_amendments(db, ids)[id];
      return {records::inspect_posting(gate, posting.raw, posting.source, amendments, records::now_ms())
                  .inspection,
              records::overlaid(records::object_in(load_for_extras(db, ids)[id].unused_columns),
                                records::record_of(posting.raw)),
              amendments};
    }
  }
  throw NotFound(Reason(Code::no_such_row, id));
}

/// An anomaly's edits outrank the stored result, and only a check can close one that is open.
void deliver_again(db::Connection& db, const std::string& who, TaskKind kind, Id id,
                   const FieldCorrection& correction, const records::Amendments& amendments) {
  using Step = AnomalyChange::Step;
  for (const auto& [anomaly, state] :
       db.rows<Id, Text>("field_correction_anomaly", {{"kind", name_of(kind)}, {"id", id}})) {
    const bool is_closed = state == "resolved" || state == "dismissed";
    AnomalyChange change{is_closed ? Step::save : amendments.is_forced ? Step::push : Step::check};
    change.edits[correction.field] = correction.value;
    change_anomaly(db, {who}, anomaly, std::nullopt, change);
    if (!is_closed) return;
  }
  if (kind == kinds::record) return reopen_extractions(db, {&id, 1});
  reopen_postings(db, {&id, 1});
}

}  // namespace

void correct_field(db::Connection& db, const std::string& who, TaskKind kind, Id id,
                   const FieldCorrection& correction, const records::ExtractionContext& context) {
  const std::string& name = correction.field;
  const Correctable row = load_correctable(db, kind, id, *context.gate);
  const std::string& type_name = row.inspection.labels.type;
  const gate::DataType* type = gate::find_named(context.gate->rule_base().types, type_name);
  if (type == nullptr || !type->extract) throw Conflict(Reason(Code::no_fields_to_extract, type_name));
  const declared::Field* field = gate::find_named(type->extract->fields, name);
  if (field == nullptr) throw wrong_value("field", {Code::type_lacks_field, name});

  const db::Params subject{{"kind", name_of(kind)}, {"id", id}};
  db.transaction([&] {
    const auto stored = db.structs<records::StoredResult>("field_correction_lock", subject);
    if (stored.empty()) throw Conflict(Code::not_extracted);
    declared::Extraction extraction =
        records::extraction_of(row.inspection, row.arrived, "", stored.front(), context);
    json::object before;
    before[name] = json::object(extraction.result().fields)[name];
    if (correction.expected && *correction.expected != before[name])
      throw Conflict(Reason(Code::field_changed, name));
    if (const auto refusals = extraction.take_from_person(*field, correction.value); !refusals.empty())
      throw wrong_value("value", refusals.front().message);

    const declared::Result result = std::move(extraction).finish();
    db.execute("field_correction_save",
               db::with(subject, {{"result", result.text()}, {"basis", result.basis_text()}}));
    json::object after;
    after[name] = result.fields.at(name);
    audit(db, who,
          {"edit", std::string(name_of(kind)), std::to_string(id), json::object{{"edits", before}},
           json::object{{"edits", after}}});
    deliver_again(db, who, kind, id, correction, row.amendments);
  });
}

}  // namespace winnow::store
