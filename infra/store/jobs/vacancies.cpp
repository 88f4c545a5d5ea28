#include "infra/store/jobs/vacancies.hpp"

#include "infra/store/jobs/job_pushes.hpp"

namespace winnow::store {
namespace {

using sightings::Unlisted;
using sightings::Vacancy;

constexpr std::size_t vacancy_columns = 15;

Vacancy vacancy_in(std::span<db::Cell> cells) {
  const auto number = [&](std::size_t index) { return db::read_cell<Id>(cells[index]); };
  return {.job_id = number(1),
          .merged_into = number(2),
          .reading = {number(3), number(4)},
          .first_seen_ms = number(5),
          .last_seen = {number(6), number(7)},
          .closed = {number(8), number(9)},
          .posted_ms = db::read_cell<std::optional<Id>>(cells[10]),
          .text_key = number(11),
          .version = number(12),
          .unlisted = static_cast<Unlisted>(number(13)),
          .is_taken_down = number(14) != 0};
}

db::Row vacancy_row(Id id, const Vacancy& vacancy) {
  return {id,
          vacancy.job_id,
          vacancy.merged_into,
          vacancy.reading.ms,
          vacancy.reading.row,
          vacancy.first_seen_ms,
          vacancy.last_seen.ms,
          vacancy.last_seen.row,
          vacancy.closed.ms,
          vacancy.closed.row,
          vacancy.posted_ms,
          vacancy.text_key,
          vacancy.version,
          static_cast<int>(vacancy.unlisted),
          int{vacancy.is_taken_down}};
}

}  // namespace

Vacancies::Vacancies(db::Connection& db, std::set<Id> ids) : db_(db) {
  Ids jobs;
  while (!ids.empty()) {
    const std::set<Id> wanted = std::exchange(ids, {});
    db.each_row("vacancies_lock", {{"ids", wanted}}, vacancy_columns, [&](std::span<db::Cell> cells) {
      const Vacancy& vacancy = before_[db::read_cell<Id>(cells[0])] = vacancy_in(cells);
      if (vacancy.job_id != 0) jobs.push_back(vacancy.job_id);
      if (vacancy.merged_into != 0) ids.insert(vacancy.merged_into);
    });
    std::erase_if(ids, [&](Id id) { return before_.contains(id); });
  }
  // Apart from the lock, as a statement that waited for it does not see the job that was written meanwhile.
  if (!jobs.empty()) sources_ = db.map<Id, std::optional<Id>>("sources_of_jobs", {{"ids", jobs}});
  for (auto& [id, vacancy] : before_) {
    if (!sources_.contains(vacancy.job_id)) vacancy.job_id = 0;
  }
  now_ = before_;
}

Id Vacancies::root_of(Id id) const {
  for (auto found = now_.find(id); found != now_.end() && found->second.merged_into != 0;
       found = now_.find(id))
    id = found->second.merged_into;
  return id;
}

std::optional<Id> Vacancies::source_of(Id job_id) const {
  const auto found = sources_.find(job_id);
  return found == sources_.end() ? std::nullopt : found->second;
}

std::int64_t Vacancies::set_statuses() {
  std::map<Id, Vacancy*> going;
  Ids returning;
  for (auto& [id, vacancy] : now_) {
    const auto before = before_.find(id);
    const bool was_unlisted = before != before_.end() && before->second.job_id == vacancy.job_id &&
                              before->second.unlisted != Unlisted::no;
    if (vacancy.job_id == 0) continue;
    if (vacancy.unlisted != Unlisted::no && !was_unlisted) going[vacancy.job_id] = &vacancy;
    if (vacancy.unlisted == Unlisted::no && std::exchange(vacancy.is_taken_down, false))
      returning.push_back(vacancy.job_id);
  }
  const auto set_status = [&](const Ids& jobs, int from, int to) -> std::int64_t {
    if (jobs.empty()) return 0;
    push_jobs(db_, jobs);
    return db_.execute("jobs_set_status", {{"ids", jobs}, {"from", from}, {"to", to}});
  };
  const Ids listed =
      going.empty() ? Ids() : db_.column<Id>("jobs_listed", {{"ids", std::views::keys(going)}});
  for (const Id job : listed) going.at(job)->is_taken_down = true;
  return set_status(listed, 0, 1) + set_status(returning, 1, 0);
}

std::int64_t Vacancies::save() {
  const std::int64_t changed = set_statuses();
  std::vector<db::Row> rows;
  for (const auto& [id, vacancy] : now_) {
    if (const auto before = before_.find(id); before == before_.end() || before->second != vacancy)
      rows.push_back(vacancy_row(id, vacancy));
  }
  db_.insert("vacancy_put", rows);
  before_ = now_;
  return changed;
}

}  // namespace winnow::store
