#include "infra/files/postings.hpp"
#include "infra/files/reader.hpp"
#include "infra/log.hpp"
#include "infra/store/jobs/backlog.hpp"
#include "tools/winnow/file_options.hpp"
#include "tools/winnow/pricing.hpp"
#include "tools/winnow/schema_options.hpp"

namespace winnow::cli {
namespace {

/// Returns how many records could not be read.
std::int64_t add_files(const Arguments& arguments, eval::Forecast& forecast) {
  const auto reading = read_options(arguments, files::posting_columns());
  std::int64_t unreadable = 0;
  for (const auto& path : arguments.list("FILE")) {
    files::Reader reader(path, reading);
    while (const auto item = reader.next()) {
      if (item->problem.empty()) {
        forecast.add_posting(files::to_raw_posting(item->record));
      } else {
        log::warning("{}:{}: {}", reader.name(), item->line, item->problem);
        ++unreadable;
      }
    }
  }
  return unreadable;
}

std::int64_t add_documents(const Arguments& arguments, Pricing& pricing) {
  const auto schema = schema_from(arguments);
  return for_each_document(arguments, *schema, [&](const files::Item& item) {
    pricing.add_document(schema, item.record);
    return true;
  });
}

int estimate(const Arguments& arguments) {
  const TrialSetup setup(arguments);
  const bool of_files = arguments.has("FILE");
  if (!of_files && arguments.has("--schema")) throw UsageError("--schema needs a FILE");
  if (!of_files && !setup.store)
    throw std::runtime_error("there is no database yet. Name one with --db, or give files");
  Pricing pricing(setup);
  auto& forecast = pricing.forecast();

  if (!of_files) {
    store::forecast_companies(setup.store->db, forecast);
    store::forecast_postings(setup.store->db, forecast);
    store::for_each_page(setup.store->db, "extraction_backlog", {},
                         [&](const store::Ids& ids) { pricing.add_records(ids); });
  }
  const auto unreadable =
      arguments.has("--schema") ? add_documents(arguments, pricing) : add_files(arguments, forecast);

  pricing.print(arguments.has("--json"));
  return unreadable > 0 ? 1 : 0;
}

const Registration estimate_command{{
    .name = "estimate",
    .summary = "Price the database's backlog, or files, before anything is spent",
    .examples = "  winnow estimate\n"
                "  winnow estimate postings.jsonl --prices 2,0.04,8\n"
                "  winnow estimate notices.csv --schema tenders",
    .parameters = with_file_parameters(
        with_trial_parameters({{"FILE", "Postings, or records for --schema, to price in place of the backlog",
                                Parameter::Takes::many},
                               schema_parameter()})),
    .run = estimate,
}};

}  // namespace
}  // namespace winnow::cli
