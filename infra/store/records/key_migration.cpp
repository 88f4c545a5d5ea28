#include "infra/store/records/key_migration.hpp"

#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/records/duplicates.hpp"
#include "infra/store/records/keys.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow::store {
namespace {

/// By today's rules, which tell a block page. All are forced, as they have their verdicts already.
Inspections inspect_records(db::Connection& db, const gate::Gate& gate, const Ids& ids) {
  Inspections inspections;
  for (const Ids& part : in_light_parts(db, "record_sizes", ids)) {
    for (auto& [id, stored] : load_records(db, part)) {
      stored.amendments.is_forced = true;
      inspections[id] = records::inspect_record(gate, stored, records::now_ms());
      inspections[id].changes.clear();
    }
  }
  return inspections;
}

Inspections holding_records(db::Connection& db, const gate::Gate& gate, const Ids& subjects) {
  const auto stable_ids = db.map<Id, Text>("released_holders", {{"ids", subjects}});
  const auto ids = std::views::keys(stable_ids);
  Inspections inspections = inspect_records(db, gate, {ids.begin(), ids.end()});
  for (auto& [id, inspection] : inspections) inspection.stable_id = stable_ids.at(id);
  return inspections;
}

Inspections holding_postings(db::Connection& db, const gate::Gate& gate, const Ids& subjects) {
  Inspections inspections;
  const gate::DataType* type = gate::find_named(gate.rule_base().types, gate::job_type);
  if (type == nullptr || !type->deduplication) return inspections;
  for (const Ids& part : in_light_parts(db, "posting_sizes", subjects)) {
    auto amendments = load_posting_amendments(db, part);
    for (const auto& [id, posting] : load_postings(db, part)) {
      if (!posting.is_written) continue;
      inspections[id].candidate =
          records::inspect_posting(gate, posting.raw, posting.source, amendments[id], records::now_ms())
              .inspection.candidate;
    }
  }
  return inspections;
}

void file_holders(db::Connection& db, TaskKind kind, const Inspections& holders,
                  const std::map<Id, Id>& expiries) {
  db.transaction([&] {
    const Candidates candidates = candidates_of(holders);
    change_keys(db, kind, candidates, [&](records::Keys& keys, std::int64_t /*now_ms*/) {
      for (const auto& [subject, candidate] : candidates)
        keys.file(subject, *candidate, holders.at(subject).stable_id, expiries.at(subject));
    });
  });
}

// Each holder also takes the key that it has today, which lacks tracking parameters.
void file_all_holders(db::Connection& db, const gate::Gate& gate) {
  const auto now_ms = db.value<Id>("clock_ms");
  for (Text after;;) {
    const auto page = db.rows<Text, Id, Id>("released_keys_page", {{"after", after}, {"count", chunk_rows}});
    if (page.empty()) return;
    after = std::get<0>(page.back());
    std::map<Id, Id> expiries;
    Ids subjects;
    for (const auto& [digest, subject, expires_ms] : page) {
      if (expires_ms > now_ms && expiries.emplace(subject, expires_ms).second) subjects.push_back(subject);
    }
    // A key does not say which kind its holder is.
    file_holders(db, kinds::record, holding_records(db, gate, subjects), expiries);
    file_holders(db, kinds::posting, holding_postings(db, gate, subjects), expiries);
  }
}

void list_all_duplicates(db::Connection& db, const gate::Gate& gate) {
  for (Id after = 0;;) {
    const auto page =
        db.rows<Id, Text, Id>("released_duplicates_page", {{"after", after}, {"count", chunk_rows}});
    if (page.empty()) return;
    after = std::get<0>(page.back());
    const Ids ids = list_of(std::views::keys(page), std::identity());
    Inspections duplicates = inspect_records(db, gate, ids);
    for (const auto& [id, findings, judged_ms] : page) {
      const Text message =
          records::findings_in(findings).back().message.text;  // It ends in the original's id.
      duplicates[id].mark_duplicate_of(std::stoll(message.substr(message.rfind(' '))));
      duplicates[id].checked_ms = judged_ms;
    }
    db.transaction([&] { write_duplicates(db, kinds::record, duplicates); });
  }
}

}  // namespace

void complete_bare_keys(db::Connection& db) {
  const gate::Gate gate(load_rule_base(db));
  file_all_holders(db, gate);
  list_all_duplicates(db, gate);
}

}  // namespace winnow::store
