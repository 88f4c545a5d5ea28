#include "infra/store/records/field_corrections.hpp"

#include "domain/reasons/codes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/anomalies/anomalies.hpp"
#include "infra/store/jobs/job_extras.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "infra/store/records/extractions.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/records/revisions.hpp"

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

/// Of a record. A posting has none.
struct Standing {
  Text verdict;
  Text delivery;
  Text version;

  bool is_held() const { return verdict == "quarantined" && delivery.empty(); }
  bool is_out() const { return !delivery.empty() && delivery != "extract"; }
};

/// Throws Conflict if the record will never go out, whatever its values are.
Standing standing_of(db::Connection& db, TaskKind kind, Id id) {
  if (kind != kinds::record) return {};
  const auto found = db.structs<Standing>("field_correction_standing", {{"id", id}});
  if (found.empty()) return {};
  const Standing& standing = found.front();
  if (is_revised(db, id) || (standing.delivery.empty() && !standing.is_held()))
    throw Conflict(Code::not_the_current_version);
  return standing;
}

/// An anomaly's edits outrank the stored result. Returns whether the row is being checked again, which is
/// what closes an open anomaly or frees a held record.
bool amend_anomaly(db::Connection& db, const std::string& who, TaskKind kind, Id id,
                   const FieldCorrection& correction, AnomalyChange::Step if_open,
                   AnomalyChange::Step if_closed) {
  const auto found = db.rows<Id, Text>("field_correction_anomaly", {{"kind", name_of(kind)}, {"id", id}});
  if (found.empty()) return false;
  const auto& [anomaly, state] = found.front();
  AnomalyChange change{state == "resolved" || state == "dismissed" ? if_closed : if_open};
  change.edits[correction.field] = correction.value;
  change_anomaly(db, {who}, anomaly, std::nullopt, change);
  return change.step != AnomalyChange::Step::save || state == "checking";
}

/// Does the engine's part, with nothing asked. The version stays, so a reprocessing still finds what is due.
void deliver_at_once(db::Connection& db, Id id, const Standing& standing,
                     const records::ExtractionContext& context) {
  db.execute("extraction_reopen", {{"ids", id}});
  const prompts::Step step = records::extract_record(load_extractions(db, {&id, 1}).at(id), context);
  auto extracted = *product_of<records::ExtractedFields>(std::get<Outcome::Result>(step));
  extracted.version = standing.version;
  write_extractions(db, {{id, &extracted}});
}

void deliver_again(db::Connection& db, const std::string& who, TaskKind kind, Id id,
                   const FieldCorrection& correction, bool is_forced,
                   const records::ExtractionContext& context) {
  using Step = AnomalyChange::Step;
  const Standing standing = standing_of(db, kind, id);
  const bool is_at_once = correction.lacks_engine && standing.is_out();
  const Step check = is_at_once ? Step::save : is_forced ? Step::push : Step::check;
  if (amend_anomaly(db, who, kind, id, correction, check, standing.is_held() ? check : Step::save)) return;
  if (kind == kinds::posting) {
    reopen_postings(db, {&id, 1});
  } else if (standing.is_held()) {
    judge_again(db, kind, {&id, 1});
  } else if (is_at_once) {
    deliver_at_once(db, id, standing, context);
  } else {
    reopen_extractions(db, {&id, 1});
  }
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
    deliver_again(db, who, kind, id, correction, row.amendments.is_forced, context);
  });
}

}  // namespace winnow::store
