#include <fmt/core.h>

#include <iostream>

#include "domain/gate/gate.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/jobs/job_merges.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/jobs/stored_jobs.hpp"
#include "tools/winnow/summary.hpp"
#include "tools/winnow/trial_setup.hpp"

namespace winnow::cli {
namespace {

constexpr std::string_view by_a_run = "by a running daemon, or else by `winnow run --until-idle`";

void require_merging(const Settings& settings) {
  if (!settings.postings.merges)
    throw UsageError("postings.duplicates is keep, so each row is one job. Set it to merge first");
}

int merge_jobs(const Arguments& arguments) {
  const TrialSetup setup(arguments);
  if (!setup.store) throw std::runtime_error("there is no database yet. Name one with --db");
  db::Connection& db = setup.store->db;
  const bool is_dry_run = arguments.has("--dry-run");
  if (!is_dry_run) require_merging(setup.settings);
  if (const auto rows = arguments.numbers("ID"); !rows.empty()) {
    if (rows.size() != 2 || is_dry_run) throw UsageError("give two rows and no --dry-run, or give no rows");
    std::cout << fmt::format("Both rows are now job {}.\n",
                             store::merge_jobs_of_rows(db, local_user(), rows[0], rows[1]));
    return 0;
  }
  const gate::Gate gate(store::load_rule_base(db));
  const auto print = [](std::int64_t job, std::int64_t row, std::int64_t into, const std::string& title) {
    std::cout << printable(fmt::format("job {} of row {} repeats job {}: {}\n", job, row, into, title));
  };
  if (!is_dry_run) store::audit_bulk(db, local_user(), "merge", "job", {{"all", true}});
  using Mode = store::StoredJobsMerge::Mode;
  const auto report = store::merge_stored_jobs(
      db, {*setup.dictionaries, gate, is_dry_run ? Mode::dry_run : Mode::merge, print});
  std::cout << fmt::format(
      "Of {} job(s) that had not been compared, {} {} merged. {} pair(s) {} for a person.\n", report.compared,
      report.merged, is_dry_run ? "would be" : "were", report.likely,
      is_dry_run ? "would wait" : "wait in the console");
  if (!is_dry_run && report.merged > 0)
    std::cout << fmt::format("The jobs that stay are refreshed {}.\n", by_a_run);
  return 0;
}

int split_jobs(const Arguments& arguments) {
  Setup setup(arguments, Schema::existing);
  require_merging(setup.settings);
  for (const std::int64_t row : arguments.numbers("ID")) {
    const std::size_t rows = store::split_job(setup.db, local_user(), row);
    std::cout << fmt::format("Row {} has left its job, with {} other row(s).\n", row, rows - 1);
  }
  std::cout << fmt::format("The jobs are brought up to date {}.\n", by_a_run);
  return 0;
}

int push_jobs(const Arguments& arguments) {
  Setup setup(arguments, Schema::existing);
  std::cout << fmt::format("{} job(s) will be pushed {}.\n", store::push_all_jobs(setup.db), by_a_run);
  return 0;
}

const Registration jobs_group{{.name = "jobs", .summary = "Merge, split or push the stored jobs"}};

const Registration jobs_merging{{
    .name = "jobs merge",
    .summary = "Merge the stored jobs that repeat one vacancy, or the jobs of two rows",
    .examples = "  winnow jobs merge --dry-run\n  winnow jobs merge 17 42",
    .parameters = {{"ID", "Two rows of app_job_data, whose jobs you know to be one", Parameter::Takes::many},
                   {"--dry-run", "Print the merges, and change nothing", Parameter::Takes::nothing}},
    .run = merge_jobs,
}};

const Registration jobs_splitting{{
    .name = "jobs split",
    .summary = "Undo a merge: take a row out of its job, with the rows that say the same",
    .examples = "  winnow jobs split 42",
    .parameters = {{"ID", "Rows of app_job_data", Parameter::Takes::many, true}},
    .run = split_jobs,
}};

const Registration jobs_pushing{{
    .name = "jobs push",
    .summary = "Send every job to the push interface of the type job",
    .examples = "  winnow jobs push",
    .run = push_jobs,
}};

}  // namespace
}  // namespace winnow::cli
