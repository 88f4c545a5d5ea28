#include <fmt/core.h>

#include <iostream>

#include "domain/errors.hpp"
#include "domain/text/utf8.hpp"
#include "infra/db/json_rows.hpp"
#include "infra/files/reader.hpp"
#include "infra/files/writer.hpp"
#include "infra/store/dictionary_replacement.hpp"
#include "tools/winnow/file_options.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

constexpr std::size_t max_name_chars = 100;

db::Value cell_of(const std::string& column, std::string_view value) {
  const bool is_parent = column.starts_with("parent_");
  if (is_parent && (value.empty() || value == "0" || value == "NULL" || value == "null")) return {};
  if (value.empty()) throw std::runtime_error(column + " is empty");
  if (column == "name") {
    if (text::char_count(value) > max_name_chars) throw std::runtime_error("name has over 100 characters");
    return value;
  }
  const bool is_code = column.ends_with("code");
  if (value.find_first_not_of("0123456789") != std::string::npos || value.size() > 18 ||
      (is_code && value.size() != 6)) {
    throw std::runtime_error(fmt::format("{} must be {}, not \"{}\"", column,
                                         is_code ? "six digits" : "a whole number",
                                         text::first_chars(value, 30)));
  }
  return is_code ? db::Value(value) : db::Value(std::stoll(std::string(value)));
}

/// A dictionary goes in whole or not at all, so the first bad line ends the command.
std::vector<db::Row> read_rows(const Arguments& arguments, const store::DictionaryTable& dictionary) {
  std::vector<files::Column> columns;
  columns.reserve(dictionary.columns.size());
  for (const std::string& name : dictionary.columns)
    columns.push_back({name, {}, !name.starts_with("parent_")});
  files::Reader reader(*arguments.text("FILE"), read_options(arguments, columns));
  std::vector<db::Row> rows;
  std::set<std::string> keys;
  while (auto item = reader.next()) {
    try {
      if (!item->problem.empty()) throw std::runtime_error(item->problem);
      db::Row& row = rows.emplace_back();
      for (const std::string& column : dictionary.columns) {
        row.push_back(cell_of(column, text::trim(files::as_text(item->record[column]))));
      }
      if (!keys.insert(*row[0].text()).second) throw std::runtime_error(*row[0].text() + " comes twice");
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("{}:{}: {}. Nothing was changed", reader.name(), item->line, error.what()));
    }
  }
  if (rows.empty()) throw std::runtime_error(reader.name() + " has no entries. Nothing was changed");
  return rows;
}

/// Parents must be in the same file, and a skill's category in the database.
void check_links(db::Connection& db, const store::DictionaryTable& dictionary,
                 const std::vector<db::Row>& rows) {
  const bool is_skills = dictionary.name == "skills";
  std::set<std::string> targets;
  for (const db::Row& row :
       is_skills ? store::dictionary_rows(store::load_dictionaries(db), "categories") : rows) {
    targets.insert(*row[0].text());
  }
  for (const db::Row& row : rows) {
    if (!row[2].text() || targets.contains(*row[2].text())) continue;
    throw std::runtime_error(fmt::format("{} has the {} {}, which is not {}. Nothing was changed",
                                         *row[0].text(), dictionary.columns[2], *row[2].text(),
                                         is_skills ? "a category" : "in the file"));
  }
  const auto is_leaf = [](const db::Row& row) { return row[3].text() == "3"; };
  if (dictionary.name == "categories" && std::ranges::none_of(rows, is_leaf)) {
    throw std::runtime_error("no category has level 3, which jobs are filed under. Nothing was changed");
  }
}

int import_dictionary(const Arguments& arguments) {
  const store::DictionaryTable& dictionary = store::dictionary_named(*arguments.text("DICTIONARY"));
  const Remap remap = parse_remap(arguments.list("--remap"));
  const std::vector<db::Row> rows = read_rows(arguments, dictionary);
  Setup setup(arguments, Schema::creatable);
  check_links(setup.db, dictionary, rows);
  const store::Replacement replaced = store::replace_dictionary(setup.db, dictionary, rows, remap);
  std::cout << fmt::format("Imported {} {}.\n", rows.size(), dictionary.name);
  if (replaced.moved_keys > 0)
    std::cout << fmt::format("The rows of {} old entries were moved.\n", replaced.moved_keys);
  if (replaced.dropped_starter_skills) {
    std::cout << "The starter skill pools left with the starter categories. `winnow dict import skills FILE` "
                 "adds yours.\n";
  }
  return 0;
}

int export_dictionary(const Arguments& arguments) {
  const store::DictionaryTable& dictionary = store::dictionary_named(*arguments.text("DICTIONARY"));
  Setup setup(arguments, Schema::current);
  files::Writer writer(std::cout, output_format(arguments), dictionary.columns);
  for (const db::Row& row : store::dictionary_rows(store::load_dictionaries(setup.db), dictionary.name)) {
    boost::json::object entry;
    for (std::size_t i = 0; i < row.size(); ++i) {
      boost::json::value& value = entry[dictionary.columns[i]];
      if (row[i].text() && row[i].is_number()) value = std::stoll(*row[i].text());
      if (row[i].text() && !row[i].is_number()) value = *row[i].text();
    }
    writer.write(entry);
  }
  writer.finish();
  return 0;
}

Parameter dictionary_parameter() {
  return {"DICTIONARY",
          "Which one",
          Parameter::Takes::one,
          true,
          {"categories", "industries", "skills", "regions"}};
}

const Registration group{
    {.name = "dict", .summary = "Replace or print the category, industry, skill and region tables"}};

const Registration importing{{
    .name = "dict import",
    .summary = "Replace a dictionary with your own, from a file with that table's columns",
    .examples = "  winnow dict import categories categories.json\n"
                "  winnow dict import categories categories.csv --remap name --remap 12=340 --remap '*=999'",
    .parameters = with_file_parameters({
        dictionary_parameter(),
        {"FILE", "JSON Lines, JSON, CSV, TSV or xlsx", Parameter::Takes::one, true},
        {"--remap",
         "Where rows go whose entry leaves: name (the same name), OLD=NEW, OLD=none, *=NEW or *=none",
         Parameter::Takes::many},
    }),
    .run = import_dictionary,
}};

const Registration exporting{{
    .name = "dict export",
    .summary = "Print a dictionary, in the form that `dict import` reads",
    .examples = "  winnow dict export categories --format csv > categories.csv",
    .parameters = {dictionary_parameter(), output_format_parameter()},
    .run = export_dictionary,
}};

}  // namespace
}  // namespace winnow::cli
