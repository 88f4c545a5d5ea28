#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "domain/extraction/declared/table.hpp"
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/files/writer.hpp"
#include "infra/log.hpp"
#include "infra/store/ingest/arrivals.hpp"
#include "infra/store/records/extractions.hpp"
#include "tools/winnow/importing.hpp"
#include "tools/winnow/running.hpp"
#include "tools/winnow/schema_options.hpp"
#include "tools/winnow/spending.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

/// Writes a line for each record, and counts what the lines hold.
class ResultWriter {
 public:
  ResultWriter(std::ostream& out, files::Format format, const declared::Schema& schema, std::string version,
               const std::vector<std::string>& record_columns)
      : schema_(schema),
        version_(std::move(version)),
        is_table_(format == files::Format::csv),
        writer_(out, format, table_columns(schema, record_columns)),
        counts_(schema.fields.size()) {}

  void write(const store::FileLine& line) {
    const bool is_done = line.version == version_;
    json::object result = records::object_in(is_done ? line.result : unanswered(line));
    ++records_;
    unanswered_ += is_done ? 0 : 1;
    count(result);
    const json::object record = records::object_in(line.record);
    writer_.write(is_table_ ? table_row(record, result) : records::overlaid({{"record", record}}, result));
  }

  void finish() { writer_.finish(); }
  std::int64_t unanswered() const { return unanswered_; }

  std::string summary() const {
    constexpr std::string_view row = "  {:<24}{:>9}{:>9}{:>15}\n";
    std::string text = fmt::format("{} record(s)\n", records_) +
                       fmt::format(row, "Field", "filled", "refused", "needs a model");
    for (std::size_t index = 0; index < counts_.size(); ++index)
      text += fmt::format(row, schema_.fields[index].name, counts_[index].filled, counts_[index].refused,
                          counts_[index].needs_model);
    return printable(text);
  }

 private:
  struct Counts {
    std::int64_t filled = 0;
    std::int64_t refused = 0;
    std::int64_t needs_model = 0;
  };

  static std::vector<std::string> table_columns(const declared::Schema& schema,
                                                const std::vector<std::string>& of_records) {
    auto columns = list_of(of_records, [](const std::string& name) { return "record." + name; });
    std::ranges::move(declared::columns_of(schema.fields), std::back_inserter(columns));
    columns.emplace_back("_findings");
    return columns;
  }

  static json::object table_row(const json::object& record, const json::object& result) {
    json::object row;
    for (const auto& [name, value] : record) row["record." + std::string(name)] = value;
    declared::flatten(row, result.at("fields").as_object());
    std::string findings;
    for (const json::value& finding : result.at("findings").as_array()) {
      findings += fmt::format("{}{} {}", findings.empty() ? "" : "; ", files::as_text(finding.at("field")),
                              files::as_text(finding.at("message")));
    }
    row["_findings"] = findings;
    return row;
  }

  std::string unanswered(const store::FileLine& line) const {
    declared::Result result;
    for (const declared::Field& field : schema_.fields) result.fields[field.name] = nullptr;
    const Reason why = line.last_error.empty() ? Reason(Code::not_extracted)
                                               : Reason(Code::labelled, Code::not_extracted, line.last_error);
    result.findings.push_back({std::string(declared::extract_rule), "", gate::Action::flag, why});
    return result.text();
  }

  void count(const json::object& result) {
    for (std::size_t index = 0; const declared::Field& field : schema_.fields) {
      Counts& counts = counts_[index++];
      const json::value& value = result.at("fields").at(field.name);
      counts.filled += value.is_null() || value == json::array() ? 0 : 1;
      for (const json::value& entry : result.at("findings").as_array()) {
        const gate::Finding finding = gate::finding_from_json(entry);
        if (!declared::is_about(finding, field.name) || finding.message.code == Code::required_missing)
          continue;
        ++(finding.message.code == Code::needs_model ? counts.needs_model : counts.refused);
      }
    }
  }

  const declared::Schema& schema_;
  const std::string version_;
  const bool is_table_;
  files::Writer writer_;
  std::vector<Counts> counts_;
  std::int64_t records_ = 0;
  std::int64_t unanswered_ = 0;
};

files::Format format_to_write(const Arguments& arguments) {
  const bool is_named_csv =
      std::filesystem::path(arguments.text("--output").value_or("")).extension() == ".csv";
  return arguments.text("--to").value_or(is_named_csv ? "csv" : "jsonl") == "csv" ? files::Format::csv
                                                                                  : files::Format::jsonl;
}

/// Before anything is spent.
void check_output(const Arguments& arguments, const Settings& settings) {
  const auto path = arguments.text("--output");
  if (!path) return;
  std::error_code absent;
  std::vector<std::string> inputs = arguments.list("FILE");
  inputs.insert(inputs.end(),
                {*arguments.text("--schema"), arguments.text("--config").value_or("winnow.yaml"),
                 db::parse_url(settings.database).name});
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(input, *path, absent))
      throw UsageError("--output would overwrite " + input);
  }
  if (path->ends_with(".xlsx")) throw UsageError("--output: write a .csv file, which a spreadsheet opens");
  if (!std::ofstream(*path, std::ios::app)) throw UsageError("--output: cannot write " + *path);
}

int extract(const Arguments& arguments) {
  const auto schema = schema_from(arguments);
  const files::ReadOptions reading = read_options(arguments, *schema);
  check_files(arguments, reading);
  Setup setup(one_off_settings(arguments, "extract"), Schema::creatable);
  check_output(arguments, setup.settings);
  const AiSettings& ai = setup.settings.ai;
  // ai.engine says what reads postings. Nothing but a model can read a schema's fields.
  const bool has_model = !ai.endpoints.empty();
  if (!has_model)
    log::warning(
        "no model endpoint is set, so only what was learned, and labelled values such as \"budget: "
        "850万元\", are filled");
  const std::string version = declared::version_of(*schema, declared::Models(ai.endpoints).names);

  const ImportReport imported = import_documents(setup, arguments, reading);
  if (imported.added + imported.known + imported.unreadable == 0)
    throw UsageError(
        R"(there is no record. A table needs a header and rows, and a plain text can go in as {"content": "…"})");
  check_sources(*schema, imported.columns.names());
  // With no model a run is free, and a classifier may have learned since the last.
  for (const store::Id origin : imported.origins)
    store::extract_file(setup.db, origin, *schema, has_model ? version : "");
  const auto spent_before = store::total_of(store::spending_since(setup.db, ""));
  const RunEnd end = run_engine(setup, {.engine = has_model ? PostingEngine::model : PostingEngine::builtin,
                                        .scope = store::scope_of(setup.db, imported.origins),
                                        .until_idle = true,
                                        .main_kind = kinds::extract});
  std::cerr << spending_line(setup.db, spent_before, ai);
  if (end.interrupted)
    throw std::runtime_error("stopped early. The same command goes on from here, and pays for nothing twice");

  std::ofstream file;
  if (const auto path = arguments.text("--output")) file.open(*path);
  ResultWriter writer(arguments.has("--output") ? file : std::cout, format_to_write(arguments), *schema,
                      version, imported.columns.names());
  for (const store::Id origin : imported.origins)
    store::for_each_line(setup.db, origin, [&](const store::FileLine& line) { writer.write(line); });
  writer.finish();
  std::cerr << writer.summary();
  if (writer.unanswered() > 0) {
    throw std::runtime_error(fmt::format(
        "{} record(s) got no answer, and their fields are null. The same command asks for only those. {}",
        writer.unanswered(), end.failure));
  }
  if (!end.failure.empty()) throw std::runtime_error(end.failure);
  return imported.unreadable > 0 ? 1 : 0;
}

const Registration extract_command{{
    .name = "extract",
    .summary = "Extract a schema's fields from each record of some files",
    .examples = "  winnow extract notices.csv --schema tenders > notices.jsonl\n"
                "  winnow extract rentals.xlsx --schema rentals.yaml --output rentals.csv",
    .parameters = with_file_parameters({
        {"FILE", "Records with any columns, as JSON Lines, JSON, CSV, TSV or xlsx; - is standard input",
         Parameter::Takes::many, true},
        schema_parameter(true),
        {"--output", "The file to write (default: standard output)"},
        {.name = "--to",
         .help = "What to write (default: csv if --output ends in .csv, or else jsonl)",
         .choices = {"jsonl", "csv"}},
    }),
    .run = extract,
}};

}  // namespace
}  // namespace winnow::cli
