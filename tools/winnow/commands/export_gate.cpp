#include <iostream>

#include "domain/json.hpp"
#include "domain/records/submission.hpp"
#include "infra/files/writer.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/anomalies/anomalies.hpp"
#include "infra/store/records/outbox.hpp"
#include "tools/winnow/arrival_options.hpp"
#include "tools/winnow/file_options.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

int export_anomalies(const Arguments& arguments) {
  const store::AnomalyFilter filter{.type = arguments.text("--type"),
                                    .rule = arguments.text("--rule"),
                                    .person = arguments.text("--person"),
                                    .collector = arguments.text("--collector"),
                                    .site = arguments.text("--site"),
                                    .state = arguments.text("--state"),
                                    .action = arguments.text("--action")};
  Setup setup(arguments, Schema::existing);
  files::Writer writer(std::cout, output_format(arguments), store::anomaly_keys());
  store::for_each_anomaly(setup.db, {}, filter, [&](const json::object& anomaly) { writer.write(anomaly); });
  writer.finish();
  return 0;
}

std::vector<std::string> record_columns(const gate::RuleBase& base, const std::string& only_type,
                                        bool with_originals) {
  std::vector<std::string> columns{"_id", "_index"};
  for (const gate::DataType& type : base.types) {
    if (only_type.empty() ? type.name == gate::job_type : type.name != only_type) continue;
    for (const gate::Field& field : type.fields) {
      if (std::ranges::count(columns, field.name) == 0) columns.push_back(field.name);
    }
  }
  if (with_originals) columns.insert(columns.end(), {"_originals", "_findings"});
  columns.emplace_back("_other");
  return columns;
}

json::object exported(const records::AcceptedRecord& accepted, const gate::RuleBase& base,
                      bool with_originals) {
  json::object record = records::object_in(accepted.text);
  json::object changes = records::object_in(accepted.changes);
  json::object originals;
  for (const auto& change : changes) {
    const json::value* original = record.if_contains(change.key());
    if (with_originals && original != nullptr) originals[change.key()] = *original;
  }
  record = records::overlaid(std::move(record), std::move(changes));
  const gate::DataType* type = gate::find_named(base.types, accepted.type);
  // A crawler's own _id, as MongoDB gives one, is its data.
  record.emplace(record.contains("_id") ? "_winnow_id" : "_id", accepted.stable_id);
  record.emplace("_index", type != nullptr ? type->index : accepted.type);
  if (!with_originals) return record;
  record["_originals"] = std::move(originals);
  record["_findings"] = json::parse(accepted.findings.empty() ? "[]" : accepted.findings);
  return record;
}

/// A table has no column for a field that passed through, and must not lose it.
void gather_other_fields(json::object& record, const std::vector<std::string>& columns) {
  json::object other;
  for (const auto& entry : record) {
    if (std::ranges::count(columns, std::string_view(entry.key())) == 0) other[entry.key()] = entry.value();
  }
  if (!other.empty()) record["_other"] = std::move(other);
}

int export_records(const Arguments& arguments) {
  Setup setup(arguments, Schema::existing);
  const gate::RuleBase base = store::load_rule_base(setup.db);
  const std::string type = arrival_from(arguments, base).type;
  if (type == gate::job_type) throw UsageError("postings become jobs: use `winnow export jobs`");
  const bool with_originals = arguments.has("--originals");
  const files::Format format = output_format(arguments);
  const std::vector<std::string> columns = record_columns(base, type, with_originals);
  files::Writer writer(std::cout, format, columns);
  const auto write = [&](const records::AcceptedRecord& accepted) {
    json::object record = exported(accepted, base, with_originals);
    if (format == files::Format::csv) gather_other_fields(record, columns);
    writer.write(record);
  };
  store::export_records(setup.db, {type, arguments.has("--new"), write, [&] { writer.finish(); }});
  return 0;
}

const Registration export_gate_anomalies{{
    .name = "export anomalies",
    .summary = "Quarantined, flagged and parked rows, newest first, each with its record and findings",
    .examples = "  winnow export anomalies --state open --collector spider-1 --format csv > anomalies.csv",
    .parameters = {{"--type", "Only of this data type"},
                   {"--rule", "Only those that this rule objects to"},
                   {"--person", "Only this person's"},
                   {"--collector", "Only this collector's"},
                   {"--site", "Only from this domain or site"},
                   {.name = "--state",
                    .help = "Only in this state",
                    .choices = {"open", "checking", "resolved", "dismissed"}},
                   {.name = "--action",
                    .help = "Only those treated so",
                    .choices = {"quarantine", "flag", "park"}},
                   output_format_parameter()},
    .run = export_anomalies,
}};

const Registration export_gate_accepted_records{{
    .name = "export records",
    .summary = "The records that the gate has accepted",
    .examples = "  winnow export records --type news --new > news.jsonl",
    .parameters = {{"--type", "Only of this data type"},
                   {"--new", "Only those that were neither pushed nor exported before",
                    Parameter::Takes::nothing},
                   {"--originals", "Add the findings, and each changed field as it arrived",
                    Parameter::Takes::nothing},
                   output_format_parameter()},
    .run = export_records,
}};

}  // namespace
}  // namespace winnow::cli
