#include "infra/store/jobs/stored_jobs.hpp"

#include <fmt/core.h>

#include "infra/log.hpp"
#include "infra/store/jobs/edits.hpp"
#include "infra/store/jobs/job_fields.hpp"
#include "infra/store/jobs/job_merges.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/row_sightings.hpp"
#include "infra/store/jobs/sightings.hpp"
#include "infra/store/jobs/vacancy_index.hpp"
#include "infra/store/records/records.hpp"

namespace winnow::store {
namespace {

using Mode = StoredJobsMerge::Mode;

constexpr std::size_t jobs_a_page = 200;
constexpr std::string_view indexed_counter = "jobs_are_indexed";

/// A row of the query stored_jobs.
struct UncomparedJob {
  Id id = 0;
  Id row = 0;
  Text title;
  Text company;
  Text description;
  Text requirement;
  Text bonus;
  Text url;
  int unlisted = 0;  ///< winnow_posting.unlisted
  Id seen_ms = 0;
  Id vacancy = 0;
};

struct Comparand {
  UncomparedJob job;
  sightings::Sighting sighting;
  sightings::Keys keys;
};

/// From the job's row or, if the crawler has deleted or changed that, from the job itself.
std::vector<Comparand> comparands_of(db::Connection& db, const Ids& job_ids, const StoredJobsMerge& request) {
  auto jobs = db.structs<UncomparedJob>("stored_jobs", {{"ids", job_ids}});
  // A running daemon may have got there first.
  std::erase_if(jobs, [](const UncomparedJob& job) { return job.vacancy != 0; });
  Ids rows;
  for (const UncomparedJob& job : jobs) rows.push_back(job.row);
  auto postings = load_postings(db, rows);
  auto amendments = load_posting_amendments(db, rows);
  const auto stored = lock_jobs(db, rows);
  const auto now_ms = db.value<Id>("clock_ms");
  std::map<Id, std::vector<Text>> cities;
  for (auto& [job, code] : db.rows<Id, Text>("region_of_jobs", {{"ids", job_ids}}))
    cities[job].push_back(code);
  std::vector<Comparand> comparands;
  for (UncomparedJob& job : jobs) {
    StoredPosting& posting = postings[job.row];
    const std::string recorded = posting.record.raw_digest;
    const bool has_row =
        !posting.raw.description.empty() && (recorded.empty() || recorded == digest_of(posting.raw));
    if (!has_row) {
      posting = {.raw = {.job_title = job.title,
                         .location = as_one_value(cities[job.id]),
                         .company = job.company,
                         .description = fmt::format("岗位职责：\n{}\n任职要求：\n{}\n{}", job.description,
                                                    job.requirement, job.bonus),
                         .detail_url = job.url},
                 .created_ms = job.seen_ms != 0 ? job.seen_ms : now_ms};
    }
    sightings::Sighting sighting = sighting_of_row(job.row, posting, amendments[job.row], now_ms);
    const auto inspected =
        records::inspect_posting(request.gate, posting.raw, posting.source, amendments[job.row], now_ms);
    date_sighting(sighting, posting, amendments[job.row], inspected.inspection.labels, request.gate, now_ms);
    PreparedPosting prepared = prepare_posting(inspected.repaired, request.dictionaries, {});
    if (!has_row) {
      prepared.region_codes = cities[job.id];
      sighting.raw_digest = recorded;
    }
    sighting.describe(prepared, inspected.repaired.location, request.dictionaries);
    // That keeps it apart, and has a person asked.
    const StoredJob& fields = stored.at(job.row);
    sighting.has_job = !fields.field_digests.empty() &&
                       std::ranges::any_of(std::views::iota(0U, fields.fields.size()),
                                           [&](std::size_t field) { return fields.is_edited(field); });
    const sightings::Keys keys = keys_of(sighting);
    comparands.push_back({std::move(job), std::move(sighting), keys});
  }
  return comparands;
}

class StoredJobsMerger {
 public:
  StoredJobsMerger(db::Connection& db, const StoredJobsMerge& request) : db_(db), request_(request) {}

  void take(const Ids& job_ids) {
    if (request_.mode != Mode::dry_run) ids_.reserve(db_, job_ids.size());
    const IdBlock before = ids_;
    const std::vector<Verdict> verdicts = db_.transaction([&] {
      ids_ = before;
      // Nodes that start together take turns.
      if (request_.mode == Mode::index) lock_counter(db_, indexed_counter);
      auto comparands = comparands_of(db_, job_ids, request_);
      return request_.mode == Mode::dry_run ? rehearse(comparands) : merge(comparands);
    });
    for (const Verdict& verdict : verdicts) {
      ++report.compared;
      report.likely += int{verdict.is_likely};
      report.merged += int{verdict.into != 0};
      if (verdict.into != 0)
        request_.on_merge(verdict.job.id, verdict.job.row, verdict.into, verdict.job.title);
    }
  }

  StoredJobsReport report;

 private:
  struct Verdict {
    UncomparedJob job;
    Id into = 0;
    bool is_likely = false;
  };

  static Ids all_keys(const std::vector<Comparand>& comparands) {
    Ids keys;
    for (const Comparand& each : comparands) std::ranges::copy(each.keys.all(), std::back_inserter(keys));
    return keys;
  }

  /// A vacancy that is not stored has its job's id, negated.
  std::vector<Verdict> rehearse(const std::vector<Comparand>& comparands) {
    rehearsed_.read(db_, all_keys(comparands));
    rehearsed_.read_likenesses(db_, all_keys(comparands));
    std::vector<Verdict> verdicts;
    for (const auto& [job, sighting, keys] : comparands) {
      const auto filing = rehearsed_.file(sighting, keys, -job.id);
      const Id into =
          filing.vacancy < 0 ? -filing.vacancy : db_.value<Id>("vacancy_job", {{"id", filing.vacancy}});
      verdicts.push_back({job, into == job.id ? 0 : into, filing.likely != 0});
    }
    return verdicts;
  }

  std::vector<Verdict> merge(std::vector<Comparand>& comparands) {
    std::map<Id, Id> offers;
    for (Comparand& each : comparands) {
      each.sighting.filed_under = ids_.take();
      for (const Id key : each.keys.all()) offers.emplace(key, each.sighting.filed_under);
    }
    StoredIndex index;
    index.lock(db_, offers);
    index.read_likenesses(db_, all_keys(comparands));
    std::vector<sightings::Index::Filing> filings;
    std::set<Id> involved;
    std::vector<db::Row> records;
    std::vector<db::Row> likely;
    for (Comparand& each : std::exchange(comparands, {})) {
      const auto filing = index.file(each.sighting, each.keys, each.sighting.filed_under);
      if (request_.mode == Mode::index && filing.vacancy != each.sighting.filed_under) continue;
      const auto& [job, sighting, keys] = comparands.emplace_back(std::move(each));
      filings.push_back(filing);
      involved.insert({filing.vacancy, sighting.filed_under});
      records.push_back(sighting_row(sighting, job.id, ""));
      if (filing.likely != 0) likely.push_back(likely_row(filing));
    }
    index.save(db_);
    db_.insert("sighting_record", records);
    db_.insert("likely_insert", likely);
    add_vacancies(comparands);

    Vacancies vacancies(db_, involved);
    std::vector<Verdict> verdicts;
    for (std::size_t i = 0; i < comparands.size(); ++i) {
      const Id own = comparands[i].sighting.filed_under;
      const Id found = vacancies.root_of(filings[i].vacancy);
      Verdict& verdict = verdicts.emplace_back(comparands[i].job, 0, filings[i].likely != 0);
      if (found == own) continue;
      if (vacancies[found].job_id == 0) {
        vacancies[found].merged_into = own;
        vacancies[own].close(vacancies[found].closed);
      } else {
        verdict.into = vacancies[found].job_id;
        merge_vacancies(db_, vacancies, found, own);
      }
    }
    vacancies.save();
    return verdicts;
  }

  void add_vacancies(const std::vector<Comparand>& comparands) {
    Vacancies added(db_, {});
    for (const auto& [job, sighting, keys] : comparands) {
      sightings::Vacancy& vacancy = added[sighting.filed_under];
      vacancy.job_id = job.id;
      vacancy.see(sighting, 0);
      vacancy.show(sighting);
      if (job.unlisted != 0) vacancy.unlisted = sightings::Unlisted::invalid;
      vacancy.is_taken_down = job.unlisted == 1;
    }
    added.save();
  }

  db::Connection& db_;
  const StoredJobsMerge& request_;
  IdBlock ids_;
  StoredIndex rehearsed_;
};

}  // namespace

StoredJobsReport merge_stored_jobs(db::Connection& db, const StoredJobsMerge& request) {
  StoredJobsMerger merger(db, request);
  // The listed ones first, so that no vacancy hides behind an old copy that was taken down.
  for (const int is_listed : {1, 0}) {
    for_each_page(db, "stored_jobs_page", {.count = jobs_a_page, .params = {{"is_listed", is_listed}}},
                  [&](const Ids& jobs) { merger.take(jobs); });
  }
  return merger.report;
}

void index_stored_jobs(db::Connection& db, const Dictionaries& dictionaries, const gate::Gate& gate,
                       bool merges) {
  if (read_counter(db, indexed_counter) == int{merges}) return;
  if (merges && db.value<bool>("has_uncompared_jobs")) {
    log::info("indexing the stored jobs, so that new rows can find them. This is done once");
    merge_stored_jobs(db, {dictionaries, gate, Mode::index});
    log::info(
        "the stored jobs are indexed. `winnow jobs merge --dry-run` lists those that repeat each other");
  }
  db.transaction([&] { set_counter(db, indexed_counter, int{merges}); });
}

}  // namespace winnow::store
