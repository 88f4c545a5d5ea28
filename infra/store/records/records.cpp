#include "infra/store/records/records.hpp"

#include <fmt/core.h>

#include "domain/tasks/task.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/reports/count_cache.hpp"
#include "infra/store/tasks/row_sizes.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow::store {
namespace {

std::map<Id, records::Amendments> amendments_by_people(db::Connection& db, TaskKind kind,
                                                       std::span<const Id> ids) {
  std::map<Id, records::Amendments> amendments;
  for (auto& [id, edits, is_forced, sent_id] :
       db.rows<Id, Text, bool, Text>("amendments_by_people", {{"kind", name_of(kind)}, {"ids", ids}})) {
    amendments[id] = {
        .edits = std::move(edits), .is_recheck = true, .is_forced = is_forced, .sent_id = std::move(sent_id)};
  }
  for (const auto& [id, is_sent] :
       db.rows<Id, bool>("duplicates_of_subjects", {{"kind", name_of(kind)}, {"ids", ids}})) {
    amendments[id].was_duplicate = true;
    amendments[id].is_no_duplicate = is_sent;
  }
  return amendments;
}

}  // namespace

std::map<Id, records::StoredRecord> load_records(db::Connection& db, std::span<const Id> ids) {
  auto amendments = amendments_by_people(db, kinds::record, ids);
  std::map<Id, records::StoredRecord> loaded;
  for (auto& [id, body, problem, place, line, arrived_ms, digest, name, type, source, defaults] :
       db.rows<Id, Text, Text, Id, Id, Id, Text, Text, Text, Text, Text>("record_load", {{"ids", ids}})) {
    records::StoredRecord& record = loaded[id];
    record = {.text = std::move(body),
              .problem = problem.empty() ? "" : fmt::format("{}:{}: {}", name, line, problem),
              .type = std::move(type),
              .source = std::move(source),
              .position = fmt::format("{}:{}", digest, place),
              .arrived_ms = arrived_ms,
              .amendments = std::move(amendments[id])};
    record.amendments.defaults = std::move(defaults);
  }
  return loaded;
}

std::map<Id, records::Amendments> load_posting_amendments(db::Connection& db, std::span<const Id> ids) {
  auto amendments = amendments_by_people(db, kinds::posting, ids);
  for (auto& [id, defaults] : db.rows<Id, Text>("posting_defaults", {{"ids", ids}}))
    amendments[id].defaults = std::move(defaults);
  return amendments;
}

void judge_again(db::Connection& db, TaskKind kind, std::span<const Id> subjects) {
  if (subjects.empty()) return;
  enqueue_tasks(db, kind, subjects);
  if (kind != kinds::posting) return;
  set_clean_status(db, subjects, CleanStatus::waiting);
  db.execute("posting_redo", {{"ids", subjects}});
  note_changed_rows(db, subjects);
}

std::vector<RecentRecord> recent_records(db::Connection& db, std::string_view type, std::size_t count) {
  const bool of_postings = type == gate::job_type;
  const auto parts = in_light_parts(
      db, of_postings ? "posting_sizes" : "record_sizes",
      db.column<Id>(of_postings ? "recent_postings" : "recent_records", {{"type", type}, {"count", count}}));
  if (parts.empty()) return {};
  const Ids& ids = parts.front();
  std::vector<RecentRecord> recent;
  const auto add = [&](Id id, records::Submission submission) {
    if (submission.problem.empty())
      recent.push_back({id, std::move(submission.edited), std::move(submission.arrival)});
  };
  if (of_postings) {
    auto amendments = load_posting_amendments(db, ids);
    for (const auto& [id, posting] : load_postings(db, ids))
      add(id, records::submission_of(posting.raw, posting.source, amendments[id], records::now_ms()));
  } else {
    for (const auto& [id, stored] : load_records(db, ids)) add(id, records::submission_of(stored));
  }
  std::ranges::reverse(recent);
  return recent;
}

}  // namespace winnow::store
