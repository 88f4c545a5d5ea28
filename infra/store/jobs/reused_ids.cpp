#include "infra/store/jobs/reused_ids.hpp"

#include "domain/records/submission.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/jobs/lifecycle.hpp"
#include "infra/store/reports/count_cache.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {
namespace {

/// What an id has been used for.
struct Former {
  std::optional<Id> job;
  std::optional<Text> field_digests;  ///< Only of a job that Winnow wrote.
  std::string title;                  ///< Of the job.
  std::string url;
  std::string raw_digest;
  std::string url_digest;
  bool url_is_shared = false;  ///< With another row, so it names no one posting.
  std::string anomaly_copy;    ///< Of the row.
  std::optional<Id> vacancy;
};

enum class Relation { nothing_to_do, edited, other_posting, other_programs_posting };

Relation relation_of(const RawPosting& raw, const Former& former) {
  const std::string_view url = text::trim(raw.detail_url);
  if (former.job && former.field_digests) {
    if (digest_of(raw) == former.raw_digest) return Relation::nothing_to_do;
    // In doubt they are two: overwriting a job would lose a vacancy.
    const bool is_same = url_digest(url) == former.url_digest && !former.url_is_shared;
    return is_same ? Relation::edited : Relation::other_posting;
  }
  if (former.job) {
    // Another program may have tidied either.
    const auto differs = [](std::string_view one, std::string_view other) {
      return !text::contains(one, other) && !text::contains(other, one);
    };
    const bool is_other = differs(url, former.url) && differs(text::trim(raw.job_title), former.title);
    return is_other ? Relation::other_programs_posting : Relation::nothing_to_do;
  }
  // The sighting stays with its job, and the new text is compared afresh.
  if (former.vacancy)
    return digest_of(raw) == former.raw_digest ? Relation::nothing_to_do : Relation::other_posting;
  if (former.anomaly_copy.empty()) return Relation::nothing_to_do;
  // The copy's columns are cut.
  const RawPosting copy = records::posting_of(records::object_in(former.anomaly_copy));
  const bool is_same = url.empty() || copy.detail_url.empty()
                           ? raw.job_title.starts_with(copy.job_title) && raw.company == copy.company
                           : url == text::trim(copy.detail_url);
  return is_same ? Relation::nothing_to_do : Relation::other_posting;
}

std::map<Id, Former> formers_of(db::Connection& db, const std::map<Id, StoredPosting>& postings) {
  Ids known;
  for (const auto& [id, posting] : postings) {
    if (posting.is_known) known.push_back(id);
  }
  return known.empty() ? std::map<Id, Former>() : db.map<Id, Former>("former_uses", {{"ids", known}});
}

/// Moves what belongs to these rows to the next free negative ids, a run of consecutive ones at a time.
void retire(db::Connection& db, const Ids& ids, const char* job_query) {
  if (ids.empty()) return;
  constexpr std::string_view counter = "retired_rows";
  std::int64_t next = lock_counter(db, counter);
  Ids changed = ids;
  for (auto first = ids.begin(); first != ids.end();) {
    auto last = std::adjacent_find(first, ids.end(), [](Id one, Id other) { return other != one + 1; });
    if (last == ids.end()) --last;
    const db::Params run{{"first", *first}, {"last", *last}, {"next", next}};
    for (const char* query :
         {job_query, "retire_arrivals", "retire_records", "retire_fixes", "retire_anomalies",
          "retire_skills_tasks", "retire_charges", "retire_extractions"}) {
      db.execute(query, run);
    }
    changed.push_back(-next);
    next += *last - *first + 1;
    first = last + 1;
  }
  db.execute("counter_set", {{"name", counter}, {"value", next}});
  note_changed_rows(db, changed);
}

/// Commits, for the claims that still stand.
void make_room(db::Connection& db, const std::vector<Claim>& claims, const std::set<Id>& edited,
               const char* job_query) {
  db.transaction([&] {
    Ids redone;
    Ids retired;
    for (const Id id : hold_claims(db, claims)) (edited.contains(id) ? redone : retired).push_back(id);
    db.execute("posting_redo", {{"ids", redone}});
    retire(db, retired, job_query);
  });
}

/// Returns the database's words if it refuses.
std::string try_to_make_room(db::Connection& db, const std::vector<Claim>& claims,
                             const std::set<Id>& edited) {
  std::string refusal;
  // An unsigned source_id, or one with a foreign key, takes no negative number.
  for (const char* job_query : {"retire_jobs", "retire_jobs_to_null"}) {
    try {
      make_room(db, claims, edited, job_query);
      return {};
    } catch (const db::Error& error) {
      if (!error.blames_data()) throw;
      refusal = error.what();
    }
  }
  return refusal;
}

}  // namespace

std::map<Id, std::string> sort_out_known_ids(db::Connection& db, std::span<const Claim> claims,
                                             std::map<Id, StoredPosting>& postings) {
  const auto formers = formers_of(db, postings);
  std::map<Id, std::string> obstacles;
  std::vector<Claim> changed;
  Ids changed_ids;
  std::set<Id> edited;
  for (const Claim& claim : claims) {
    const auto former = formers.find(claim.subject);
    if (former == formers.end()) continue;
    const Relation relation = relation_of(postings.at(claim.subject).raw, former->second);
    if (relation == Relation::edited) edited.insert(claim.subject);
    if (relation == Relation::other_programs_posting) {
      obstacles[claim.subject] =
          "another program's job has this source_id, but is of a different posting. Change that job's "
          "source_id, or this row's id";
    } else if (relation != Relation::nothing_to_do) {
      changed.push_back(claim);
      changed_ids.push_back(claim.subject);
    }
  }
  if (changed.empty()) return obstacles;
  if (const std::string refusal = try_to_make_room(db, changed, edited); !refusal.empty()) {
    for (const Id id : changed_ids)
      obstacles[id] = "the job of an earlier posting has this source_id, and cannot give it up: " + refusal;
  }
  for (auto& [id, posting] : load_postings(db, changed_ids)) postings[id] = std::move(posting);
  return obstacles;
}

std::set<Id> rows_with_new_text(db::Connection& db, const std::map<Id, StoredPosting>& postings) {
  std::set<Id> rows;
  for (const auto& [id, former] : formers_of(db, postings)) {
    const Relation relation = relation_of(postings.at(id).raw, former);
    if (relation == Relation::edited || relation == Relation::other_posting) rows.insert(id);
  }
  return rows;
}

}  // namespace winnow::store
