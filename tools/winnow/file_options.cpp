#include "tools/winnow/file_options.hpp"

#include <algorithm>

#include "domain/errors.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::cli {
namespace {

/// In the order of files::Format.
std::vector<std::string> format_names() {
  return {"csv", "tsv", "json", "jsonl", "xlsx"};
}

std::optional<files::Format> chosen_format(const Arguments& arguments) {
  const auto names = format_names();
  const auto found = std::ranges::find(names, arguments.text("--format").value_or(""));
  if (found == names.end()) return {};
  return static_cast<files::Format>(found - names.begin());
}

files::ColumnChoice parse_choice(std::string_view pair) {
  const auto equals = std::min(pair.find('='), pair.size());
  files::ColumnChoice choice{std::string(text::trim(pair.substr(0, equals))),
                             std::string(text::trim(pair.substr(std::min(equals + 1, pair.size()))))};
  if (choice.column.empty() || choice.header.empty()) {
    throw UsageError("--map takes COLUMN=HEADER, such as --map description=岗位描述 or --map description=4");
  }
  return choice;
}

// Where some column is required, the rest go unused, so a misspelt one would not be read.
void reject_unknown_column(const std::string& name, const std::vector<files::Column>& columns) {
  if (std::ranges::none_of(columns, &files::Column::required)) return;
  if (std::ranges::count(columns, name, &files::Column::name) > 0) return;
  throw UsageError("--map takes COLUMN=HEADER, and " + name + " is none of the columns " +
                   joined(columns, ", ", &files::Column::name));
}

}  // namespace

std::vector<Parameter> with_file_parameters(std::vector<Parameter> parameters) {
  parameters.push_back({.name = "--format",
                        .help = "The files' format (default: by their name and first lines)",
                        .choices = format_names()});
  parameters.push_back({"--encoding", "The files' encoding, such as gb18030 (default: UTF-8)"});
  parameters.push_back(
      {"--map", "COLUMN=HEADER: where a column is, by header or by number, or none. Repeat it for each",
       Parameter::Takes::many});
  return parameters;
}

files::ReadOptions read_options(const Arguments& arguments, std::vector<files::Column> columns) {
  files::ReadOptions options{.columns = std::move(columns),
                             .encoding = arguments.text("--encoding").value_or(""),
                             .format = chosen_format(arguments)};
  for (const auto& pair : arguments.list("--map")) {
    auto choice = parse_choice(pair);
    reject_unknown_column(choice.column, options.columns);
    if (std::ranges::count(options.map, choice.column, &files::ColumnChoice::column) > 0) {
      throw UsageError("--map names " + choice.column + " twice");
    }
    if (choice.header != "none") {
      options.map.push_back(std::move(choice));
      continue;
    }
    const auto column = std::ranges::find(options.columns, choice.column, &files::Column::name);
    if (column == options.columns.end()) continue;
    if (column->required) throw UsageError("--map " + pair + ": that column is required");
    *column = {column->name};
  }
  return options;
}

Parameter output_format_parameter() {
  return {.name = "--format",
          .help = "jsonl (the default), or csv for a spreadsheet",
          .choices = {"jsonl", "csv"}};
}

files::Format output_format(const Arguments& arguments) {
  return chosen_format(arguments).value_or(files::Format::jsonl);
}

}  // namespace winnow::cli
