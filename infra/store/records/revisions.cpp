#include "infra/store/records/revisions.hpp"

#include "infra/store/records/extractions.hpp"
#include "infra/store/records/outbox.hpp"

namespace winnow::store {
namespace {

/// Those that are still accepted, the latest first. Several may have arrived while the model was paused.
Ids standing_versions(db::Connection& db, Id revision) {
  Ids standing;
  for (std::set<Id> seen{revision}; true;) {
    const auto found = db.rows<Id, Text>("earlier_version", {{"id", revision}});
    if (found.empty()) return standing;
    const auto& [earlier, delivery] = found.front();
    if (!seen.insert(earlier).second) return standing;
    if (!delivery.empty()) standing.push_back(earlier);
    // What came before one that has gone out was withdrawn then.
    if (!delivery.empty() && delivery != "extract") return standing;
    revision = earlier;
  }
}

void pass_on_corrections(db::Connection& db, Id earlier, Id revision) {
  auto stored = load_results(db, kinds::record, Ids{earlier, revision});
  const auto result_at = [&](Id id) { return declared::Result::read(stored[id].result, stored[id].basis); };
  declared::Result result = result_at(revision);
  if (!result.inherit_from_people(result_at(earlier))) return;
  const records::ExtractedFields inherited{{result.text(), result.basis_text()}};
  put_results(db, kinds::record, {{revision, &inherited}});
}

}  // namespace

void begin_revision(db::Connection& db, Id id, Id earlier) {
  db.execute("revision_note", {{"id", id}, {"earlier", earlier}});
  pass_on_corrections(db, earlier, id);
}

void complete_revisions(db::Connection& db, const Ids& delivered) {
  if (delivered.empty()) return;
  for (const Id revision : db.column<Id>("revisions_among", {{"ids", delivered}})) {
    const Ids earlier = standing_versions(db, revision);
    if (earlier.empty()) continue;
    withdraw_records(db, earlier);
    db.execute("holders_point", {{"ids", earlier}, {"successor", revision}});
  }
}

void give_up_keys(db::Connection& db, const Ids& refused) {
  if (refused.empty()) return;
  for (const Id revision : db.column<Id>("revisions_among", {{"ids", refused}})) {
    const Ids earlier = standing_versions(db, revision);
    if (earlier.empty()) continue;
    const Id successor = db.value<Id>("holder_successor", {{"id", revision}});
    db.execute("holders_point", {{"ids", earlier.front()}, {"successor", successor}});
  }
  db.execute("holders_drop", {{"ids", refused}, {"kind", name_of(kinds::record)}});
}

bool is_revised(db::Connection& db, Id id) {
  return db.value<Id>("holder_successor", {{"id", id}}) != 0;
}

}  // namespace winnow::store
