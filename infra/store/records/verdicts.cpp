#include "infra/store/records/verdicts.hpp"

#include "infra/store/anomalies/anomaly_writing.hpp"
#include "infra/store/ingest/arrivals.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/records/duplicates.hpp"
#include "infra/store/records/outbox.hpp"
#include "infra/store/records/revisions.hpp"

namespace winnow::store {
namespace {

db::Value delivery_of(const records::Inspection& record) {
  if (!record.is_accepted() || record.posting) return {};
  if (record.awaits_extraction) return "extract";
  return record.has_interface ? "push" : "keep";
}

/// Each accepted record gets the task that comes next.
void put_verdicts(db::Connection& db, const Inspections& records) {
  std::vector<db::Row> verdicts;
  Ids pushes;
  Ids extractions;
  for (const auto& [id, record] : records) {
    const db::Value delivery = delivery_of(record);
    db::Row& row = verdicts.emplace_back(
        db::Row{id, record.labels.type, gate::name_of(record.verdict), delivery, record.stable_id});
    row.push_back(db::null_if_empty(records::findings_text(record.findings)));
    row.push_back(
        db::null_if_empty(record.verdict == gate::Verdict::duplicate ? std::string_view() : record.changes));
    if (delivery.text() == "push") pushes.push_back(id);
    if (delivery.text() == "extract") extractions.push_back(id);
  }
  db.insert("verdict_put", verdicts);
  enqueue_tasks(db, kinds::extract, extractions);
  enqueue_tasks(db, kinds::push, pushes);
}

template <class Test>
Ids ids_where(const Inspections& inspections, Test&& test) {
  Ids ids;
  for (const auto& [id, inspection] : inspections) {
    if (test(inspection)) ids.push_back(id);
  }
  return ids;
}

bool is_newly_refused(const records::Inspection& row) {
  return row.is_recheck && !row.is_accepted();
}

/// What a record and a posting both leave behind.
void write_findings(db::Connection& db, TaskKind kind, const Inspections& inspections) {
  write_duplicates(db, kind, inspections);
  write_anomalies(db, kind, inspections);
}

}  // namespace

Candidates candidates_of(const Inspections& inspections) {
  Candidates candidates;
  for (const auto& [subject, inspection] : inspections) {
    if (inspection.candidate) candidates.emplace(subject, &*inspection.candidate);
  }
  return candidates;
}

void take_keys(db::Connection& db, Inspections& inspections) {
  const Candidates candidates = candidates_of(inspections);
  if (candidates.empty()) return;
  const TaskKind kind = inspections.at(candidates.begin()->first).posting ? kinds::posting : kinds::record;
  change_keys(db, kind, candidates, [&](records::Keys& keys, std::int64_t now_ms) {
    for (const auto& [subject, candidate] : candidates) {
      records::Inspection& inspection = inspections.at(subject);
      records::Ruling ruling = keys.admit(subject, *candidate, inspection.stable_id, now_ms);
      inspection.stable_id = std::move(ruling.id);
      if (ruling.kind == records::Ruling::Kind::duplicate) inspection.mark_duplicate_of(ruling.other);
      if (ruling.kind == records::Ruling::Kind::replacement) inspection.replaces = ruling.other;
    }
  });
}

void write_record_verdicts(db::Connection& db, const Inspections& records) {
  for (const auto& [id, record] : records) {
    if (record.posting) repost(db, id, *record.posting);
  }
  put_verdicts(db, records);
  Ids replaced;
  for (const auto& [id, record] : records) {
    if (record.replaces == 0) continue;
    if (record.awaits_extraction) {
      begin_revision(db, id, record.replaces);
    } else {
      replaced.push_back(record.replaces);
    }
  }
  withdraw_records(db, replaced);
  complete_revisions(db, ids_where(records, [](const records::Inspection& record) {
                       return record.is_recheck && record.is_accepted() && !record.awaits_extraction;
                     }));
  give_up_keys(db, ids_where(records, is_newly_refused));
  write_findings(db, kinds::record, records);
}

void write_later_verdicts(db::Connection& db, const Inspections& records) {
  put_verdicts(db, records);
  complete_revisions(db, ids_where(records, std::mem_fn(&records::Inspection::is_accepted)));
  give_up_keys(db, ids_where(records, std::not_fn(&records::Inspection::is_accepted)));
}

void write_posting_verdicts(db::Connection& db, const Inspections& postings) {
  if (postings.empty()) return;
  std::vector<db::Row> fixes;
  for (const auto& [id, posting] : postings) {
    if (posting.changes.empty()) continue;
    fixes.push_back({id, db::null_if_empty(records::findings_text(posting.findings)), posting.changes});
  }
  db.execute("posting_fix_delete", {{"ids", std::views::keys(postings)}});
  db.insert("posting_fix_insert", fixes);
  // No posting can be the duplicate of one that is no longer accepted.
  if (const Ids refused = ids_where(postings, is_newly_refused); !refused.empty())
    db.execute("holders_drop", {{"ids", refused}, {"kind", name_of(kinds::posting)}});
  // The check closes the anomaly of a parked push, so that gets another try.
  revive_job_pushes(db, ids_where(postings, std::mem_fn(&records::Inspection::is_recheck)));
  write_findings(db, kinds::posting, postings);
}

}  // namespace winnow::store
