#include "infra/files/mapping.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <set>

#include "domain/errors.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::files {
namespace {

constexpr std::size_t longest_header = 60;

/// 0 if it is none.
std::size_t column_number(std::string_view header) {
  return text::parse_number<std::size_t>(header).value_or(0);
}

std::optional<std::size_t> index_of(const ColumnChoice& choice, const Headers& headers) {
  auto found = std::ranges::find(headers, choice.header);
  if (const auto key = folded(choice.header); found == headers.end() && !key.empty()) {
    found = std::ranges::find(headers, key, folded);
  }
  if (found != headers.end()) return found - headers.begin();
  const auto number = column_number(choice.header);
  if (number >= 1 && number <= headers.size()) return number - 1;
  return {};
}

std::string listed(const Headers& headers) {
  constexpr std::size_t most = 100;
  constexpr std::size_t width = 24;
  std::string list;
  for (std::size_t i = 0; i < std::min(headers.size(), most); ++i) {
    std::string shown(text::first_chars(headers[i], width));
    if (shown.size() < headers[i].size()) shown += "…";
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    if (!shown.empty()) list += fmt::format("{}{} \"{}\"", list.empty() ? "" : ", ", i + 1, shown);
  }
  if (list.empty()) return fmt::format("The file has {} columns.", headers.size());
  return fmt::format("The headers found are: {}{}", list, headers.size() > most ? ", …" : "");
}

std::string advice_for(std::string_view column) {
  return fmt::format("name it with --map {0}=HEADER or, if the file has no header row, --map {0}=NUMBER",
                     column);
}

void name_the_rest(const Headers& headers, Headers& names) {
  std::set<std::string> taken(names.begin(), names.end());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty()) continue;
    names[i] = headers[i].empty() ? fmt::format("column_{}", i + 1) : headers[i];
    while (!taken.insert(names[i]).second) names[i] += fmt::format("_{}", i + 1);
  }
}

/// "万/年" for 最低年薪（万）, and "k" for salary_min(k).
std::string unit_in(std::string_view header) {
  static const RE2 note(
      R"((?i)[(（](?:单位[:：]?)?((?:[k千万元/每月年天日时周 ]|小时|美元|港币|rmb|cny|usd|hkd)+)[)）])");
  static const RE2 period("([年日时])薪");
  std::string unit;
  RE2::PartialMatch(header, note, &unit);
  if (std::string each; !text::contains(unit, "/") && RE2::PartialMatch(header, period, &each))
    unit += (unit.empty() ? "元/" : "/") + (each == "日" ? "天" : each);
  return unit;
}

}  // namespace

std::string folded(std::string_view header) {
  std::string result;
  for (std::size_t offset = 0; offset < header.size();) {
    auto character = text::next_char(header, offset);
    if (character >= U'！' && character <= U'～') character -= U'！' - U'!';
    if (u_isalnum(character)) text::append_char(result, u_foldCase(character, U_FOLD_CASE_DEFAULT));
  }
  return result;
}

std::string with_unit(std::string value, std::string_view unit) {
  static const RE2 figures(R"([0-9０-９][0-9０-９.,]*(?: ?[-~] ?[0-9０-９][0-9０-９.,]*)?)");
  if (!unit.empty() && RE2::FullMatch(value, figures)) value += unit;
  return value;
}

ColumnMapper::ColumnMapper(const ReadOptions& options) : columns_(options.columns), choices_(options.map) {
  for (const auto& choice : choices_) {
    if (std::ranges::count(columns_, choice.column, &Column::name) == 0) columns_.push_back({choice.column});
  }
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const auto& column = columns_[index];
    aliases_[folded(column.name)].push_back({index, 0});
    for (std::size_t rank = 0; rank < column.aliases.size(); ++rank) {
      for (const auto alias : text::split(column.aliases[rank], '|')) {
        aliases_[folded(alias)].push_back({index, rank + 1});
      }
    }
    for (const auto& choice : choices_) {
      if (choice.column == column.name && column_number(choice.header) == 0) {
        aliases_[folded(choice.header)].push_back({index, column.aliases.size() + 1});
      }
    }
  }
  aliases_.erase("");
}

const std::vector<ColumnMapper::Alias>& ColumnMapper::aliases_of(std::string_view header) const {
  static const std::vector<Alias> none;
  if (text::first_chars(header, longest_header).size() < header.size()) return none;
  auto found = aliases_.find(folded(header));
  if (found == aliases_.end()) {  // As in 薪资（元/月）
    found = aliases_.find(folded(header.substr(0, std::min(header.find('('), header.find("（")))));
  }
  return found == aliases_.end() ? none : found->second;
}

std::size_t ColumnMapper::recognised(const Headers& cells) const {
  std::set<std::size_t> found;
  for (const auto& cell : cells) {
    if (const auto& aliases = aliases_of(cell); !aliases.empty()) found.insert(aliases.front().column);
  }
  return found.size();
}

bool ColumnMapper::maps_by_number() const {
  return !choices_.empty() &&
         std::ranges::all_of(choices_, [](const auto& choice) { return column_number(choice.header) > 0; });
}

void ColumnMapper::assign(std::size_t column, bool own_name_only, const Headers& headers,
                          Headers& names) const {
  const auto& name = columns_[column].name;
  if (std::ranges::count(names, name) > 0) return;
  std::set<std::pair<std::size_t, std::size_t>> candidates;  // Rank and index.
  for (std::size_t i = 0; i < headers.size(); ++i) {
    if (!names[i].empty()) continue;
    for (const auto& alias : aliases_of(headers[i])) {
      if (alias.column != column || (own_name_only && alias.rank > 0)) continue;
      candidates.emplace(headers[i] == name ? 0 : alias.rank + 1, i);
      break;
    }
  }
  if (candidates.empty()) return;
  const auto [rank, index] = *candidates.begin();
  if (const auto rival = std::next(candidates.begin()); rival != candidates.end() && rival->first == rank) {
    throw UsageError(fmt::format(
        "columns {} \"{}\" and {} \"{}\" could both be {}; choose with --map {}={}. {}", index + 1,
        headers[index], rival->second + 1, headers[rival->second], name, name, index + 1, listed(headers)));
  }
  names[index] = name;
}

Headers ColumnMapper::names_for(const Headers& headers) const {
  Headers names(headers.size());
  for (const auto& choice : choices_) {
    const auto index = index_of(choice, headers);
    if (!index) continue;
    if (!names[*index].empty()) {
      throw UsageError(
          fmt::format("--map gives column {} to both {} and {}", *index + 1, names[*index], choice.column));
    }
    names[*index] = choice.column;
  }
  for (const bool own_name_only : {true, false}) {
    for (std::size_t column = 0; column < columns_.size(); ++column)
      assign(column, own_name_only, headers, names);
  }
  name_the_rest(headers, names);
  return names;
}

Headers ColumnMapper::units_for(const Headers& headers, const Headers& names) const {
  Headers units(headers.size());
  for (const auto& column : columns_) {
    const std::size_t index = std::ranges::find(names, column.name) - names.begin();
    if (column.takes_unit && index < names.size()) units[index] = unit_in(headers[index]);
  }
  return units;
}

std::string ColumnMapper::missing_from(const Headers& headers) const {
  for (const auto& choice : choices_) {
    if (index_of(choice, headers)) continue;
    return fmt::format("--map {}={} names no column. {}", choice.column, choice.header, listed(headers));
  }
  return required_missing_from(headers, names_for(headers));
}

std::string ColumnMapper::required_missing_from(const Headers& headers, const Headers& names) const {
  for (const auto& column : columns_) {
    if (!column.required || std::ranges::count(names, column.name) > 0) continue;
    return fmt::format("no column is {}; {}. {}", column.name, advice_for(column.name), listed(headers));
  }
  return {};
}

std::string ColumnMapper::no_header_message(const Headers& cells) const {
  Headers wanted(columns_.size());
  std::ranges::transform(columns_, wanted.begin(), &Column::name);
  return fmt::format("no header names any of the columns {}; for each one, {}. {}", fmt::join(wanted, ", "),
                     advice_for("COLUMN"), listed(cells));
}

std::vector<std::string> ColumnMapper::describe(const Headers& headers, const Headers& names) const {
  std::vector<std::string> parts;
  for (const auto& column : columns_) {
    const std::size_t index = std::ranges::find(names, column.name) - names.begin();
    if (index == names.size() || headers[index] == column.name) continue;
    parts.push_back(headers[index].empty() ? fmt::format("{} ← column {}", column.name, index + 1)
                                           : fmt::format("{} ← {}", column.name, headers[index]));
  }
  return parts;
}

}  // namespace winnow::files
