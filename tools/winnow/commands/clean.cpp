#include <boost/json/value.hpp>
#include <iostream>

#include "domain/records/submission.hpp"
#include "infra/log.hpp"
#include "infra/store/ingest/arrivals.hpp"
#include "infra/store/reports/field_counts.hpp"
#include "infra/store/reports/totals.hpp"
#include "tools/winnow/arrival_options.hpp"
#include "tools/winnow/file_options.hpp"
#include "tools/winnow/importing.hpp"
#include "tools/winnow/running.hpp"
#include "tools/winnow/spending.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

int clean(const Arguments& arguments) {
  const files::ReadOptions reading = read_options(arguments, files::posting_columns());
  check_files(arguments, reading);
  Setup setup(one_off_settings(arguments, "clean"), Schema::creatable);
  const PostingEngine engine = chosen_engine(setup.settings, PostingEngine::builtin);
  if (engine == PostingEngine::builtin && setup.settings.ai.engine == AiEngine::unset) {
    log::info("no model endpoint is set, so the built-in extractor is used");
  }
  const ImportReport imported = import_postings(setup, arguments, reading);
  const store::Scope scope = store::scope_of(setup.db, imported.origins);
  const auto spent_before = store::total_of(store::spending_since(setup.db, ""));
  const std::int64_t started_ms = records::now_ms();
  const auto fields_before = store::daily_field_counts(setup.db, started_ms);
  const RunEnd end = run_engine(setup, {.engine = engine, .scope = scope, .until_idle = true});

  const auto totals = store::totals(setup.db, scope);
  const bool any_parked = totals.at("postings").at("parked") != 0;
  auto fields = store::daily_field_counts(setup.db, started_ms);
  for (const auto& [key, rows] : fields_before) fields[key] -= rows;
  std::cout << imported.sentence("posting") << '\n'
            << totals_text(totals, setup.settings.ai.company_profiles)
            << spending_line(setup.db, spent_before, setup.settings.ai);
  if (engine == PostingEngine::builtin && setup.settings.ai.company_profiles &&
      totals.at("companies").at("incomplete") != 0) {
    std::cout
        << "The built-in extractor cannot complete companies: they stay at status 0 until a model does.\n";
  }
  if (any_parked)
    std::cout << "`winnow explain ID` says why a row is parked, and `winnow retry` tries again.\n";
  std::cout << "The results are in " << setup.database.url().display()
            << ". `winnow export jobs` prints them.\n";
  std::cout << quality_text(records::quality_json(fields));
  if (end.interrupted) throw std::runtime_error("stopped early. The same command goes on from here");
  if (!end.failure.empty()) throw std::runtime_error(end.failure);
  return imported.unreadable > 0 || any_parked ? 1 : 0;
}

const Registration clean_command{{
    .name = "clean",
    .summary = "Import job postings, process those and no others, and print a summary",
    .examples = "  winnow clean postings.jsonl\n"
                "  winnow clean jobs.csv --encoding gb18030 --db postgresql://winnow@localhost/jobs",
    .parameters = with_file_parameters({
        {"FILE", "Postings as JSON Lines, JSON, CSV, TSV or xlsx; - is standard input",
         Parameter::Takes::many, true},
        {"--source", "The source that the postings came from"},
        default_parameter(),
    }),
    .run = clean,
}};

}  // namespace
}  // namespace winnow::cli
