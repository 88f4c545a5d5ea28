#include <unistd.h>

#include <boost/json/value.hpp>
#include <iostream>

#include "domain/gate/gate.hpp"
#include "domain/records/submission.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/workbook_writer.hpp"
#include "infra/files/writer.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/reports/job_details.hpp"
#include "infra/store/reports/reports.hpp"
#include "tools/winnow/file_options.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

using ReportedRow = const boost::json::object&;
using RowSource = std::function<void(const std::function<void(ReportedRow)>&)>;

Parameter table_format_parameter() {
  return {.name = "--format",
          .help = "jsonl (the default), or csv or xlsx for a spreadsheet",
          .choices = {"jsonl", "csv", "xlsx"}};
}

void print_table(const Arguments& arguments, const std::vector<std::string>& keys, const RowSource& rows) {
  const auto print_with = [&](auto&& writer) {
    rows([&](ReportedRow row) { writer.write(row); });
    writer.finish();
  };
  if (output_format(arguments) != files::Format::xlsx)
    return print_with(files::Writer(std::cout, output_format(arguments), keys));
  if (isatty(STDOUT_FILENO))
    throw UsageError("--format xlsx is no text: send it to a file, as in > jobs.xlsx");
  print_with(files::WorkbookWriter(std::cout, keys));
}

/// The options of `export jobs`.
class JobFilter {
 public:
  JobFilter(const Arguments& arguments, db::Connection& db) : arguments_(arguments) {
    if (!arguments.has("--since") && !arguments.has("--seen-since")) return;
    const gate::Gate gate(store::load_rule_base(db));
    const auto moment = [&](const std::string& option) {
      const auto seconds = gate.read_moment(*arguments.text(option), "", records::now_ms() / 1000);
      if (!seconds)
        throw UsageError(option + R"(: give a day or a time, such as 2026-03-31 or "2026-03-31 08:00")");
      return *seconds;
    };
    if (arguments.has("--since")) since_ms = moment("--since") * 1000;
    if (arguments.has("--seen-since")) seen_since_ = gate.format_time(moment("--seen-since"));
  }

  bool takes(ReportedRow job) const {
    // Whoever asks for the changes must hear that a job which they have was merged away.
    if (!job.at("merged_into").is_null() && !since_ms) return false;
    const auto status = arguments_.text("--status");
    return (!status || (*status == "listed") == (job.at("status") == 0)) &&
           files::as_text(job.at("last_seen")) >= seen_since_ &&
           has(job, "--city", {"cities", "provinces", "regions"}) &&
           has(job, "--category", {"category", "parent_categories", "category_id"}) &&
           has(job, "--company", {"company", "company_id"}) && has(job, "--site", {"sites"});
  }

  std::optional<std::int64_t> since_ms;

 private:
  bool has(ReportedRow job, const std::string& option, std::initializer_list<const char*> keys) const {
    if (!arguments_.has(option)) return true;
    const auto is_wanted = [&](const boost::json::value& value) {
      const std::string name = text::ascii_lower(files::as_text(value));
      return std::ranges::any_of(arguments_.values.at(option), [&](const std::string& given) {
        const std::string wanted = text::ascii_lower(given);
        // 杭州 for 杭州市, and zhipin.com for www.zhipin.com.
        return name == wanted || (option == "--city" && name.starts_with(wanted)) ||
               (option == "--site" && name.ends_with('.' + wanted));
      });
    };
    return std::ranges::any_of(keys, [&](const char* key) {
      const auto* list = job.at(key).if_array();
      return list != nullptr ? std::any_of(list->begin(), list->end(), is_wanted) : is_wanted(job.at(key));
    });
  }

  const Arguments& arguments_;
  std::string seen_since_;
};

int print_jobs(const Arguments& arguments) {
  const store::Report report = store::job_report();
  Setup setup(arguments, Schema::existing);
  const JobFilter filter(arguments, setup.db);
  print_table(arguments, report.keys, [&](const auto& write) {
    store::for_each_page(setup.db, report.page_query, {}, [&](const store::Ids& page) {
      const auto ids = filter.since_ms ? store::jobs_changed_since(setup.db, page, *filter.since_ms) : page;
      for (const boost::json::value& job : report.rows(setup.db, ids)) {
        if (filter.takes(job.as_object())) write(job.as_object());
      }
    });
  });
  return 0;
}

int print_companies(const Arguments& arguments) {
  const store::Report report = store::company_report();
  Setup setup(arguments, Schema::existing);
  print_table(arguments, report.keys,
              [&](const auto& write) { store::for_each_reported(setup.db, report, write); });
  return 0;
}

const Registration export_group{{.name = "export", .summary = "Print results as JSON Lines, CSV or xlsx"}};

const Registration export_jobs{{
    .name = "export jobs",
    .summary = "The jobs, with their names, dates, links and comparable salaries",
    .examples = "  winnow export jobs --format csv > jobs.csv\n"
                "  winnow export jobs --status listed --city 杭州 --format xlsx > jobs.xlsx\n"
                "  winnow export jobs --since 2026-03-31",
    .parameters = {table_format_parameter(),
                   {"--since",
                    "Jobs that were added, changed, unlisted or merged away since this day or time"},
                   {"--seen-since", "Jobs that a crawl has seen since this day or time"},
                   {.name = "--status", .help = "Only those", .choices = {"listed", "unlisted"}},
                   {"--city", "Jobs in a city or province, by name or code", Parameter::Takes::many},
                   {"--category", "Jobs in a category, by id or name, or below one, by name",
                    Parameter::Takes::many},
                   {"--company", "Jobs of a company, by id or short name", Parameter::Takes::many},
                   {"--site", "Jobs that were seen on a source or domain", Parameter::Takes::many}},
    .run = print_jobs,
}};

const Registration export_companies{{
    .name = "export companies",
    .summary = "Every company",
    .examples = "  winnow export companies --format csv > companies.csv",
    .parameters = {table_format_parameter()},
    .run = print_companies,
}};

}  // namespace
}  // namespace winnow::cli
