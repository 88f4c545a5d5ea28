#include "infra/store/jobs/sightings.hpp"

#include "infra/store/jobs/job_refresh.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "infra/store/jobs/vacancies.hpp"
#include "infra/store/jobs/vacancy_index.hpp"

namespace winnow::store {
namespace {

using namespace std::chrono_literals;
using sightings::Sighting;

/// One commit's way from rows to vacancies to jobs.
class SightingWriter {
 public:
  SightingWriter(db::Connection& db, IdBlock& ids, const SightedGroup& group)
      : db_(db), ids_(ids), group_(group), now_ms_(db.value<Id>("clock_ms")), vacancies_(db, file_rows()) {}

  Unwritten write() {
    for (const auto& [vacancy, when] : closings_) vacancies_[vacancies_.root_of(vacancy)].close(when);
    std::map<Id, Rows> by_vacancy;
    for (const auto& [row, sighting] : group_.sightings) {
      if (is_posting(row)) by_vacancy[vacancies_.root_of(sighting->filed_under)].push_back(sighting);
    }
    const std::map<Id, Id> makers = write_new_jobs(by_vacancy);
    std::map<Id, Rows> jobless;
    for (const auto& [id, rows] : by_vacancy) {
      sightings::Vacancy& vacancy = vacancies_[id];
      if (vacancy.job_id == 0) {
        jobless[id] = rows;
      } else {
        add_to_job(vacancy, rows, makers.contains(id) ? std::optional(makers.at(id)) : std::nullopt);
      }
    }
    Unwritten unwritten = share_out(jobless);
    db_.insert("sighting_record", records_);
    set_clean_status(db_, repeats_, CleanStatus::written);
    unwritten.flags = refresh_jobs(db_, ids_, refreshes_, *group_.dictionaries);
    review_postings(db_, overwritten_);
    vacancies_.save();
    return unwritten;
  }

 private:
  using Rows = std::vector<const Sighting*>;

  bool is_posting(Id row) const { return group_.extracted.contains(row) || group_.unread.contains(row); }

  /// Gives each row its vacancy, and returns the stored ones among those.
  std::set<Id> file_rows() {
    struct Newcomer {
      Sighting* sighting;
      sightings::Keys keys;
      Id new_id;
    };
    std::vector<Newcomer> newcomers;
    std::map<Id, Id> offers;
    Ids compared;
    std::set<Id> touched;
    for (const auto& [row, sighting] : group_.sightings) {
      sighting->filed_under = sighting->vacancy;
      if (!is_posting(row) && !sighting->is_closed) continue;
      if (is_posting(row) && sighting->vacancy != 0 && !sighting->likeness) {
        touched.insert(sighting->vacancy);
        continue;
      }
      const Newcomer& added = newcomers.emplace_back(sighting, keys_of(*sighting), ids_.take());
      for (const Id key : added.keys.all()) {
        offers.emplace(key, added.new_id);
        if (sighting->likeness) compared.push_back(key);
      }
    }
    StoredIndex index;
    index.lock(db_, offers);
    index.read_likenesses(db_, compared);
    std::vector<db::Row> likely;
    for (const auto& [sighting, keys, new_id] : newcomers) {
      if (is_posting(sighting->seen.row)) {
        const sightings::Index::Filing filing = index.file(*sighting, keys, new_id);
        touched.insert(sighting->filed_under = filing.vacancy);
        if (filing.likely != 0) likely.push_back(likely_row(filing));
        continue;
      }
      for (const Id vacancy : index.closed_by(*sighting, keys, new_id)) {
        closings_.emplace_back(vacancy, sighting->seen);
        touched.insert(vacancy);
      }
    }
    for (const Newcomer& newcomer : newcomers) touched.erase(newcomer.new_id);
    index.save(db_);
    db_.insert("likely_insert", likely);
    return touched;
  }

  /// Also rewrites the jobs whose own rows were read again. Returns those rows, by vacancy.
  std::map<Id, Id> write_new_jobs(const std::map<Id, Rows>& by_vacancy) {
    std::map<Id, Id> makers;
    BySubject<outcome::Extracted> chosen;
    for (const auto& [id, rows] : by_vacancy) {
      for (const Sighting* sighting : rows) {
        const Id row = sighting->seen.row;
        if (!group_.extracted.contains(row)) continue;
        if (sighting->has_job || (vacancies_[id].job_id == 0 && !makers.contains(id))) makers[id] = row;
      }
      if (makers.contains(id)) chosen[makers[id]] = group_.extracted.at(makers[id]);
    }
    const std::map<Id, Id> jobs = write_jobs(db_, ids_, chosen, group_.sightings);
    for (const auto& [id, row] : makers) vacancies_[id].job_id = jobs.at(row);
    return makers;
  }

  void add_to_job(sightings::Vacancy& vacancy, const Rows& rows, std::optional<Id> maker) {
    const Id shown_before = vacancy.version;
    const Sighting* newest = nullptr;
    for (const Sighting* sighting : rows) {
      if (vacancy.see(*sighting, now_ms_)) newest = sighting;
      if (sighting->seen.row == maker) {
        vacancy.show(*sighting);
      } else {
        repeats_.push_back(sighting->seen.row);
        records_.push_back(sighting_row(*sighting, vacancy.job_id, name_of(Decider::rules)));
      }
    }
    // Reprocessing has put an older text in the job.
    if (newest == nullptr && shown_before != 0 && shown_before != vacancy.version)
      overwritten_.push_back(vacancy.last_seen.row);
    if (newest == nullptr || newest->version == vacancy.version) return;
    if (const auto source = maker ? maker : vacancies_.source_of(vacancy.job_id))
      refreshes_[*source] = {newest, newest->text_key != vacancy.text_key};
    vacancy.show(*newest);
  }

  /// A vacancy's first row is read while the others wait. If it gives no job, each is read on its own.
  Unwritten share_out(const std::map<Id, Rows>& jobless) {
    Ids readers;
    for (const auto& [id, rows] : jobless) {
      if (vacancies_[id].reading.ms != 0) readers.push_back(vacancies_[id].reading.row);
    }
    auto being_read = readers.empty() ? std::set<Id>() : db_.set<Id>("rows_being_read", {{"ids", readers}});
    Unwritten unwritten;
    for (const auto& [id, rows] : jobless) {
      sightings::Moment& reading = vacancies_[id].reading;
      if (reading.ms == 0) {
        reading = {now_ms_, rows.front()->seen.row};
        being_read.insert(reading.row);
      }
      // A provider's batch takes hours, and a call seconds.
      const auto wait = std::clamp<std::chrono::milliseconds>(
          std::chrono::milliseconds(now_ms_ - reading.ms) / 4, 250ms, 5min);
      for (const Sighting* sighting : rows) {
        if (sighting->seen.row != reading.row && being_read.contains(reading.row)) {
          unwritten.waiting[sighting->seen.row] = wait;
        } else {
          unwritten.to_read.push_back(sighting->seen.row);
        }
      }
    }
    return unwritten;
  }

  db::Connection& db_;
  IdBlock& ids_;
  const SightedGroup& group_;
  const Id now_ms_;
  std::vector<std::pair<Id, sightings::Moment>> closings_;
  Vacancies vacancies_;
  std::vector<db::Row> records_;
  Ids repeats_;
  Ids overwritten_;
  std::map<Id, Refresh> refreshes_;
};

}  // namespace

Unwritten write_sightings(db::Connection& db, IdBlock& ids, const SightedGroup& group, bool merges) {
  if (merges && !group.sightings.empty()) return SightingWriter(db, ids, group).write();
  for (const auto& [row, sighting] : group.sightings) sighting->filed_under = sighting->vacancy;
  write_jobs(db, ids, group.extracted, group.sightings);
  return {};
}

void recognise_repeats(db::Connection& db, const std::vector<Sighting*>& sightings) {
  Ids keys;
  for (const Sighting* sighting : sightings)
    std::ranges::copy(keys_of(*sighting).all(), std::back_inserter(keys));
  StoredIndex index;
  index.read(db, keys);
  for (Sighting* sighting : sightings) {
    sighting->vacancy = index.repeated(keys_of(*sighting), false);
    sighting->has_known_text = index.repeated(keys_of(*sighting), true) != 0;
  }
}

db::Row sighting_row(const Sighting& sighting, Id job_id, std::string_view engine) {
  db::Row row{sighting.seen.row, job_id, engine, db::null_if_empty(sighting.raw_digest)};
  add_sighting_columns(row, &sighting);
  return row;
}

db::Row likely_row(const sightings::Index::Filing& filing) {
  return {"job", filing.vacancy, filing.likely, static_cast<int>(filing.shared * 100)};
}

}  // namespace winnow::store
