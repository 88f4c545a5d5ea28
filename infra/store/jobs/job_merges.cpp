#include "infra/store/jobs/job_merges.hpp"

#include "domain/reasons/codes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "infra/store/jobs/vacancy_index.hpp"
#include "infra/store/reports/count_cache.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {
namespace {

struct SeenRow {
  Id row = 0;
  Id vacancy = 0;
  Id text_key = 0;
  Id seen_ms = 0;
  Text link;
};

struct JobOfRow {
  Id job = 0;
  Id vacancy = 0;
};

JobOfRow job_of_row(db::Connection& db, Id row) {
  const auto found = db.structs<JobOfRow>("job_seen_in_row", {{"id", row}});
  if (found.empty()) throw NotFound(Reason(Code::no_such_job, row));
  if (found.front().vacancy == 0) throw Conflict(Reason(Code::job_not_compared, row));
  return found.front();
}

/// Says in the story of a job's own row that the job was merged. An empty note takes that back.
void note_merge(db::Connection& db, std::optional<Id> row, const std::string& note) {
  if (!row) return;
  db.execute("merge_note", {{"id", *row}, {"note", db::null_if_empty(note)}});
  note_changed_rows(db, {&*row, 1});
}

/// Dates it by these rows alone, and has the newest of them refresh its job.
void redate(db::Connection& db, sightings::Vacancy& vacancy, std::span<const SeenRow> rows) {
  if (rows.empty()) return;
  vacancy.first_seen_ms = std::ranges::min(rows, {}, &SeenRow::seen_ms).seen_ms;
  vacancy.last_seen = {};
  for (const SeenRow& each : rows) vacancy.last_seen = std::max(vacancy.last_seen, {each.seen_ms, each.row});
  review_postings(db, {&vacancy.last_seen.row, 1});
}

void move_rows(db::Connection& db, std::span<const SeenRow> rows, const db::Value& job,
               const db::Value& vacancy) {
  Ids ids;
  for (const SeenRow& each : rows) ids.push_back(each.row);
  for_each_chunk(ids, [&](std::span<const Id> part) {
    db.execute("move_sightings", {{"ids", part}, {"job", job}, {"vacancy", vacancy}});
    if (!job.text()) review_postings(db, part);
  });
}

Id key_of_link(const std::string& link) {
  return link.empty() ? 0 : sightings::key_of({"link", link});
}

/// So that the next crawl of the rows that leave finds their new vacancy.
void hand_over_keys(db::Connection& db, std::span<const SeenRow> leaving, std::span<const SeenRow> staying,
                    Id vacancy) {
  const auto keys_in = [&](std::span<const SeenRow> rows) {
    std::map<Id, Id> keys;
    for (const SeenRow& each : rows)
      keys.insert({{each.text_key, vacancy}, {key_of_link(each.link), vacancy}});
    keys.erase(0);
    return keys;
  };
  const auto kept = keys_in(staying);
  const auto keys = keys_in(leaving);
  StoredIndex index;
  index.lock(db, keys);
  for (const Id key : std::views::keys(keys)) {
    Ids& list = index.vacancies[key];
    if (!kept.contains(key)) std::erase(list, leaving.front().vacancy);
    list.push_back(vacancy);
  }
  index.save(db);
}

}  // namespace

Id merge_vacancies(db::Connection& db, Vacancies& vacancies, Id one, Id other) {
  const auto listed =
      db.set<Id>("jobs_listed", {{"ids", Ids{vacancies[one].job_id, vacancies[other].job_id}}});
  const auto rank = [&](Id id) {
    return std::pair(!listed.contains(vacancies[id].job_id), vacancies[id].job_id);
  };
  if (rank(other) < rank(one)) std::swap(one, other);
  sightings::Vacancy& kept = vacancies[one];
  sightings::Vacancy& merged = vacancies[other];
  if (merged.last_seen > kept.last_seen && merged.version != kept.version)
    review_postings(db, {&merged.last_seen.row, 1});
  kept.absorb(merged);
  merged.merged_into = one;
  merged.unlisted = sightings::Unlisted::merged;
  db.execute("merge_sightings", {{"job", merged.job_id}, {"into", kept.job_id}});
  note_merge(db, vacancies.source_of(merged.job_id),
             Reason(Code::job_merged, merged.job_id, kept.job_id).english());
  push_jobs(db, std::array{kept.job_id, merged.job_id});
  return one;
}

Id merge_by_choice(db::Connection& db, const std::string& who, Id vacancy, Id other) {
  Vacancies vacancies(db, {vacancy, other});
  vacancy = vacancies.root_of(vacancy);
  other = vacancies.root_of(other);
  const Id one_job = vacancies[vacancy].job_id;
  const Id other_job = vacancies[other].job_id;
  if (vacancy == other || one_job == 0 || other_job == 0) throw Conflict(Code::not_two_jobs);
  const Id kept = vacancies[merge_vacancies(db, vacancies, vacancy, other)].job_id;
  vacancies.save();
  const boost::json::object result{{"into", std::to_string(kept)}};
  audit(db, who, {"merge", "job", std::to_string(std::max(one_job, other_job)), {}, result});
  return kept;
}

Id merge_jobs_of_rows(db::Connection& db, const std::string& who, Id row, Id other_row) {
  return db.transaction([&] {
    return merge_by_choice(db, who, job_of_row(db, row).vacancy, job_of_row(db, other_row).vacancy);
  });
}

std::size_t split_job(db::Connection& db, const std::string& who, Id row) {
  IdBlock ids;
  ids.reserve(db, 1);
  const Id new_id = ids.take();
  return db.transaction([&] {
    const Id own = job_of_row(db, row).vacancy;
    // This lock keeps new sightings out while the rows are read.
    Vacancies chain(db, {own});
    const Id root = chain.root_of(own);
    const Id job = chain[root].job_id;
    auto rows = db.structs<SeenRow>("sightings_of_job", {{"job", job}});
    const auto chosen_at = std::ranges::find(rows, row, &SeenRow::row);
    if (chosen_at == rows.end()) throw NotFound(Reason(Code::no_such_job, row));
    const SeenRow chosen = *chosen_at;  // NOLINT(performance-unnecessary-copy-initialization): rows move.
    if (row == chain.source_of(job)) throw Conflict(Reason(Code::row_made_job, row));
    std::set<Id> all;
    for (const SeenRow& each : rows) all.insert(each.vacancy);
    Vacancies vacancies(db, all);

    const auto made_it = std::ranges::find(rows, chain.source_of(job), &SeenRow::row);
    const SeenRow first = made_it == rows.end() ? SeenRow() : *made_it;
    const auto leaves = [&](const SeenRow& each) {
      if (own != root) {
        Id step = each.vacancy;
        while (step != own && step != 0) step = vacancies[step].merged_into;
        return step == own;
      }
      if (each.vacancy != root || each.text_key != chosen.text_key) return false;
      if (chosen.text_key != first.text_key) return true;
      return chosen.link != first.link ? each.link == chosen.link : each.row == row;
    };
    const auto rest = std::ranges::partition(rows, leaves);
    const std::span leaving(rows.begin(), rest.begin());
    const std::span staying(rest.begin(), rest.end());
    if (own != root) {
      sightings::Vacancy& restored = vacancies[own];
      restored.merged_into = 0;
      restored.unlisted = sightings::Unlisted::no;
      move_rows(db, leaving, restored.job_id != 0 ? restored.job_id : db::Value(), {});
      note_merge(db, vacancies.source_of(restored.job_id), "");
      redate(db, restored, leaving);
      restored.close(restored.closed);
      if (restored.job_id != 0) push_jobs(db, {&restored.job_id, 1});
    } else {
      hand_over_keys(db, leaving, staying, new_id);
      move_rows(db, leaving, {}, new_id);
      vacancies[new_id];
    }
    redate(db, vacancies[root], staying);
    vacancies.save();
    push_jobs(db, {&job, 1});
    const boost::json::object result{{"row", std::to_string(row)}, {"rows", leaving.size()}};
    audit(db, who, {"split", "job", std::to_string(job), {}, result});
    return leaving.size();
  });
}

}  // namespace winnow::store
