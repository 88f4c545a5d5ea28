#include "infra/files/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "domain/errors.hpp"
#include "domain/json.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/mapping.hpp"
#include "infra/files/writer.hpp"

namespace winnow::files {
namespace {

constexpr std::size_t sample_records = 30;

struct Evidence {
  std::size_t values = 0;
  std::size_t resembling = 0;
  std::string example;
};

bool is_sought(const Column& column, std::span<const Item> sample) {
  return column.resembles != nullptr && std::ranges::none_of(sample, [&](const Item& item) {
           const auto* value = item.record.if_contains(column.name);
           return value != nullptr && !is_blank(*value);
         });
}

/// By header, for the unused columns.
std::map<std::string, Evidence> evidence_for(const Column& column, std::span<const Item> sample,
                                             const std::vector<Column>& columns) {
  std::map<std::string, Evidence> found;
  for (const Item& item : sample) {
    for (const auto& [key, value] : item.record) {
      const std::string header(key);
      if (is_blank(value) || std::ranges::count(columns, header, &Column::name) > 0) continue;
      const std::string shown = as_text(value.is_array() ? value.get_array().front() : value);
      Evidence& evidence = found[header];
      ++evidence.values;
      if (column.resembles(shown) && evidence.resembling++ == 0) evidence.example = shown;
    }
  }
  return found;
}

}  // namespace

bool is_blank(const json::value& value) {
  return value.is_null() || (value.is_string() && text::trim(value.get_string()).empty()) ||
         (value.is_array() && value.get_array().empty());
}

bool needs_larger_sample(std::span<const Item> sample, const std::vector<Column>& columns) {
  return sample.size() < sample_records &&
         std::ranges::any_of(columns, [&](const Column& column) { return is_sought(column, sample); });
}

std::vector<ColumnChoice> columns_by_values(std::span<const Item> sample,
                                            const std::vector<Column>& columns) {
  std::vector<ColumnChoice> choices;
  std::string complaints;
  for (const Column& column : columns) {
    if (!is_sought(column, sample)) continue;
    auto candidates = evidence_for(column, sample, columns);
    const auto is_alias = [&](const auto& candidate) {
      return std::ranges::count(column.vague_aliases, folded(candidate.first)) > 0;
    };
    // The header is evidence too, so fewer values need bear it out.
    std::erase_if(candidates, [&](const auto& candidate) {
      return candidate.second.resembling * (is_alias(candidate) ? 3 : 2) <= candidate.second.values;
    });
    if (candidates.empty()) continue;
    if (std::ranges::count_if(candidates, is_alias) == 1) {
      choices.push_back({column.name, std::ranges::find_if(candidates, is_alias)->first});
      continue;
    }
    const auto& [header, evidence] =
        *std::ranges::max_element(candidates, {}, [](const auto& each) { return each.second.resembling; });
    const std::string_view choice = std::string_view(header).substr(header.starts_with("column_") ? 7 : 0);
    complaints += fmt::format(
        "{0}no column is {1}, but {2} holds values such as {3}. Read it with --map {1}={4}, or go on without "
        "it with --map {1}=none",
        complaints.empty() ? "" : ". Also, ", column.name, json::serialize(json::string_view(header)),
        json::serialize(json::string_view(evidence.example)), choice);
  }
  if (!complaints.empty()) throw UsageError(complaints);
  return choices;
}

}  // namespace winnow::files
