#include "infra/store/jobs/lifecycle.hpp"

#include "domain/text/digest.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "infra/store/jobs/vacancies.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow::store {
namespace {

/// winnow_posting.unlisted
enum InvalidMark { no = 0, by_winnow = 1, already = 2 };

Ids with_other_text(db::Connection& db, std::span<const std::int64_t> rows) {
  Ids changed;
  for (const Ids& part : in_light_parts(db, "posting_sizes", rows)) {
    const auto postings = load_postings(db, part);
    for (const auto& [id, digest] :
         db.rows<std::int64_t, std::string>("lifecycle_digests", {{"ids", part}})) {
      if (postings.contains(id) && digest_of(postings.at(id).raw) != digest) changed.push_back(id);
    }
  }
  return changed;
}

/// For the rows that have vacancies, which it takes out of `rows`. Returns how many jobs it changed.
std::int64_t follow_vacancies(db::Connection& db, Ids& rows) {
  using Why = sightings::Unlisted;
  const auto by_row = db.map<Id, Id>("vacancies_of_rows", {{"ids", rows}});
  std::erase_if(rows, [&](Id row) { return by_row.contains(row); });
  const std::set<Id> ids(std::views::values(by_row).begin(), std::views::values(by_row).end());
  Vacancies vacancies(db, ids);
  for (const Id id : ids) {
    sightings::Vacancy& vacancy = vacancies[vacancies.root_of(id)];
    const bool is_valid = db.value<bool>("job_has_valid_row", {{"id", vacancy.job_id}});
    if (vacancy.unlisted == (is_valid ? Why::invalid : Why::no))
      vacancy.unlisted = is_valid ? Why::no : Why::invalid;
  }
  return vacancies.save();
}

std::int64_t set_status_by_row(db::Connection& db, const Ids& rows, int from, int to) {
  push_jobs(db, db.column<Id>("posting_list_jobs", {{"ids", rows}}));
  return db.execute("lifecycle_set_status", {{"ids", rows}, {"from", from}, {"to", to}});
}

}  // namespace

std::string url_digest(std::string_view url) {
  return text::digest_of({url});
}

std::int64_t reopen_changed_rows(db::Connection& db) {
  std::int64_t reopened = 0;
  for_each_page(db, "lifecycle_unchecked", {}, [&](const Ids& rows) {
    reopened += db.transaction([&] {
      // Stamped before the rows are read, so that a change in between is seen next time.
      db.execute("lifecycle_check", {{"ids", rows}});
      return reopen_postings(db, with_other_text(db, rows));
    });
  });
  return reopened;
}

std::int64_t follow_validity(db::Connection& db) {
  std::int64_t changed = 0;
  for_each_page(db, "lifecycle_newly_invalid", {}, [&](const Ids& rows) {
    changed += db.transaction([&] {
      db.execute("lifecycle_mark", {{"ids", rows}, {"unlisted", int{already}}});
      Ids single = rows;
      const std::int64_t of_vacancies = follow_vacancies(db, single);
      const Ids listed = db.column<std::int64_t>("lifecycle_listed", {{"ids", single}});
      db.execute("lifecycle_mark", {{"ids", listed}, {"unlisted", int{by_winnow}}});
      return of_vacancies + set_status_by_row(db, listed, 0, 1);
    });
  });
  for (const InvalidMark mark : {by_winnow, already}) {
    for_each_page(db, "lifecycle_valid_again", {.params = {{"unlisted", int{mark}}}}, [&](const Ids& rows) {
      changed += db.transaction([&] {
        db.execute("lifecycle_mark", {{"ids", rows}, {"unlisted", int{no}}});
        Ids single = rows;
        const std::int64_t of_vacancies = follow_vacancies(db, single);
        return of_vacancies + (mark == by_winnow ? set_status_by_row(db, single, 1, 0) : 0);
      });
    });
  }
  return changed;
}

std::int64_t unlist_unseen(db::Connection& db, std::chrono::milliseconds age) {
  const Id before_ms = db.value<Id>("clock_ms") - age.count();
  std::int64_t unlisted = 0;
  for (std::set<Id> ids;
       !(ids = db.set<Id>("vacancies_unseen", {{"before_ms", before_ms}, {"count", chunk_rows}})).empty();) {
    unlisted += db.transaction([&] {
      Vacancies vacancies(db, ids);
      for (const Id id : ids) {
        sightings::Vacancy& vacancy = vacancies[id];
        if (vacancy.unlisted == sightings::Unlisted::no && vacancy.last_seen.ms < before_ms)
          vacancy.unlisted = sightings::Unlisted::unseen;
      }
      return vacancies.save();
    });
  }
  return unlisted;
}

std::int64_t count_recrawled(db::Connection& db, std::int64_t after, std::int64_t last) {
  return db.value<std::int64_t>("lifecycle_count_recrawled", {{"after", after}, {"last", last}});
}

std::int64_t count_changed(db::Connection& db, std::int64_t after, std::int64_t last) {
  std::int64_t changed = 0;
  for_each_chunk(db.column<std::int64_t>("lifecycle_touched", {{"after", after}, {"last", last}}),
                 [&](auto rows) { changed += std::ssize(with_other_text(db, rows)); });
  return changed;
}

}  // namespace winnow::store
