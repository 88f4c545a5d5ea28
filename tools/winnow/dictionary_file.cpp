#include "tools/winnow/dictionary_file.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "domain/extraction/prompts/wording.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/reader.hpp"
#include "infra/files/writer.hpp"
#include "infra/log.hpp"
#include "tools/winnow/file_options.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

constexpr std::size_t max_name_chars = 100;

[[noreturn]] void refuse(const std::string& cause) {
  throw std::runtime_error(cause + ". Nothing was changed");
}

files::Column column_named(const std::string& name) {
  static const std::map<std::string, std::vector<std::string>> aliases{
      {"id", {"编号|编码|代码|code"}},
      {"code", {"行政区划代码|区划代码|地区代码|地区编码|region_code|adcode", "代码|编码|编号"}},
      {"name", {"名称|名字", "分类名称|行业名称|技能名称|标签名称|地区名称|label|title"}},
      {"parent_id",
       {"父级id|上级id|父id|父级编号|上级编号|父级编码|上级编码|pid|parent_code",
        "父分类id|上级分类id|父类id|parent_category_id", "父级|上级|parent",
        "父分类|父级分类|上级分类|父类|父行业|上级行业|parent_category"}},
      {"parent_code", {"父级代码|上级代码|父级编码|上级编码|pcode", "父级|上级|parent"}},
      {"level", {"层级|级别|等级|depth"}},
      {"category_id", {"分类id|分类编号|岗位分类id|职位分类id", "分类|category"}}};
  return {name, aliases.at(name), !name.starts_with("parent_") && name != "level"};
}

bool means_no_parent(std::string_view value) {
  static const RE2 no_parent(R"((?i)(0(\.0+)?|null|none|nan|\\N)?)");
  return RE2::FullMatch(value, no_parent);
}

db::Value cell_of(const std::string& column, std::string_view value) {
  // In a column that has an empty cell, pandas writes 12 as 12.0.
  static const RE2 whole_number(R"((\d{1,18})(?:\.0+)?)");
  if (column.starts_with("parent_") && means_no_parent(value)) return {};
  if (column == "level" && value.empty()) return 0;
  if (value.empty()) throw std::runtime_error(column + " is empty");
  if (column == "name") {
    if (text::char_count(value) > max_name_chars)
      throw std::runtime_error(fmt::format("name has over {} characters", max_name_chars));
    return prompts::one_line(text::storable(value), max_name_chars);
  }
  const bool is_code = column.ends_with("code");
  std::string digits;
  if (!RE2::FullMatch(value, whole_number, &digits) || (is_code && digits.size() != 6)) {
    throw std::runtime_error(fmt::format("{} must be {}, not \"{}\"", column,
                                         is_code ? "six digits" : "a whole number",
                                         prompts::one_line(value, 30)));
  }
  return is_code ? db::Value(digits) : db::Value(std::stoll(digits));
}

/// By header, the cells of the columns that are not read, each with its row's number.
using UnusedColumns = std::map<std::string, std::vector<std::pair<std::size_t, std::string>>>;

/// Refuses a column in which some entries name another one, by id or by name, and the rest nothing.
void reject_unread_parents(const std::vector<db::Row>& rows, const UnusedColumns& unused) {
  std::map<std::string, std::size_t> entries;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const std::string& key :
         {*rows[index][0].text(), *rows[index][0].text() + ".0", *rows[index][1].text()})
      entries.emplace(key, index);
  }
  for (const auto& [header, cells] : unused) {
    const auto names_another = [&](const auto& cell) {
      const auto found = entries.find(cell.second);
      return found != entries.end() && found->second != cell.first;
    };
    if (cells.empty() || cells.size() == rows.size() || !std::ranges::all_of(cells, names_another)) continue;
    refuse(printable(
        fmt::format("no entry has a parent, but \"{0}\" seems to name them. Read it with --map parent_id={0} "
                    "(it must hold ids), or import a flat list with --map parent_id=none",
                    header)));
  }
}

/// The parent's column is optional, so a header that is not recognised would flatten the tree unseen.
void require_parents(const std::vector<db::Row>& rows, const UnusedColumns& unused) {
  const auto has_parent = [](const db::Row& row) { return row[2].text().has_value(); };
  const auto is_on_first_level = [&](const db::Row& row) { return row[3].text() == rows[0][3].text(); };
  if (std::ranges::any_of(rows, has_parent)) return;
  if (!std::ranges::all_of(rows, is_on_first_level))
    refuse(
        "there are several levels, but no entry has a parent; name that column with --map parent_id=HEADER");
  reject_unread_parents(rows, unused);
}

/// A file need not have levels.
std::vector<db::Row> with_levels(const std::vector<db::Row>& rows, std::string_view dictionary) {
  const auto number = [](const db::Value& value) -> std::optional<std::int64_t> {
    return value.text() ? std::optional(std::stoll(*value.text())) : std::nullopt;
  };
  DictionaryEntries entries;
  for (const db::Row& row : rows) {
    const auto level = static_cast<int>(*number(row[3]));
    if (dictionary == "regions") {
      entries.regions.push_back({*row[0].text(), *row[1].text(), row[2].text(), level});
    } else {
      entries.categories.push_back({*number(row[0]), *row[1].text(), number(row[2]), level});
    }
  }
  derive_levels(entries);
  return store::dictionary_rows(entries, dictionary == "regions" ? "regions" : "categories");
}

}  // namespace

std::vector<db::Row> read_dictionary(const Arguments& arguments, const store::DictionaryTable& dictionary) {
  files::Reader reader(*arguments.text("FILE"),
                       read_options(arguments, list_of(dictionary.columns, column_named)));
  if (!reader.mapping().empty()) log::info("{}: {}", reader.name(), reader.mapping());
  std::vector<db::Row> rows;
  std::set<std::string> keys;
  UnusedColumns unused;
  while (auto item = reader.next()) {
    try {
      if (!item->problem.empty()) throw std::runtime_error(item->problem);
      for (const auto& entry : item->record) {
        const std::string header(entry.key());
        if (std::ranges::count(dictionary.columns, header) > 0) continue;
        auto& cells = unused[header];
        const std::string value(text::trim(files::as_text(entry.value())));
        if (!means_no_parent(value)) cells.emplace_back(rows.size(), value);
      }
      db::Row& row = rows.emplace_back();
      for (const std::string& column : dictionary.columns)
        row.push_back(cell_of(column, text::trim(files::as_text(item->record[column]))));
      if (!keys.insert(*row[0].text()).second) throw std::runtime_error(*row[0].text() + " comes twice");
    } catch (const std::runtime_error& error) {
      refuse(fmt::format("{}:{}: {}", reader.name(), item->line, error.what()));
    }
  }
  if (rows.empty()) refuse(reader.name() + " has no entries");
  if (!unused.empty())
    log::warning("{}: unused columns: {}", reader.name(), printable(joined(std::views::keys(unused), ", ")));
  if (std::ranges::count(arguments.list("--map"), "parent_id=none") > 0) unused.clear();
  if (dictionary.columns[2] == "parent_id") require_parents(rows, unused);
  return dictionary.name == "skills" ? rows : with_levels(rows, dictionary.name);
}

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
    refuse(fmt::format("{} has the {} {}, which is not {}", *row[0].text(), dictionary.columns[2],
                       *row[2].text(), is_skills ? "a category" : "in the file"));
  }
}

}  // namespace winnow::cli
