#include "domain/records/quality.hpp"

#include <algorithm>
#include <boost/json/value.hpp>

#include <boost/describe/class.hpp>
#include <boost/json/value_from.hpp>
#include "domain/jobs/postings/lexicon.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::records {

BOOST_DESCRIBE_STRUCT(FieldCounts, (), (name, seen, filled, flagged, fell_back))

void FieldPattern::add(std::string_view field, State state) {
  text_.append(1, static_cast<char>('0' + state)).append(field).append(1, '\n');
}

std::size_t FieldPattern::place_of(std::string_view field) const {
  for (std::size_t line = 0; line < text_.size();) {
    const std::size_t end = text_.find('\n', line);
    if (text_.compare(line + 1, end - line - 1, field) == 0) return line;
    line = end + 1;
  }
  return std::string::npos;
}

void FieldPattern::mark(std::string_view field, State state) {
  if (const std::size_t at = place_of(field); at != std::string::npos)
    text_[at] = static_cast<char>(text_[at] | state);
}

bool FieldPattern::is_filled(std::string_view field) const {
  const std::size_t at = place_of(field);
  return at != std::string::npos && (text_[at] & filled) != 0;
}

bool says_nothing(const boost::json::value* value) {
  if (value == nullptr || value->is_null()) return true;
  if (value->is_array()) return value->get_array().empty();
  if (!value->is_string()) return false;
  static const postings::WordList placeholders("columns.txt", "placeholders");
  constexpr std::size_t longest_placeholder = 9;
  const std::string_view stated = text::trim(value->get_string());
  return stated.empty() ||
         (stated.size() <= longest_placeholder && placeholders.has(text::ascii_lower(stated)));
}

void SourceQuality::add(const FieldPattern& pattern, std::int64_t rows) {
  seen += rows;
  for (const std::string_view line : text::split(pattern.text(), '\n')) {
    if (line.empty()) continue;
    auto counts = std::ranges::find(fields, line.substr(1), &FieldCounts::name);
    if (counts == fields.end()) counts = fields.insert(counts, {std::string(line.substr(1))});
    const auto rows_if = [&](FieldPattern::State state) { return (line[0] & state) != 0 ? rows : 0; };
    counts->seen += rows;
    counts->filled += rows_if(FieldPattern::filled);
    counts->flagged += rows_if(FieldPattern::flagged);
    counts->fell_back += rows_if(FieldPattern::fell_back);
  }
}

FieldCounts SourceQuality::field(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &FieldCounts::name);
  return found == fields.end() ? FieldCounts() : *found;
}

boost::json::array quality_json(const PatternCounts& counts, std::size_t most_sources) {
  std::map<SourceKey, SourceQuality> sums;
  for (const auto& [key, rows] : counts) {
    if (rows > 0) sums[key.of].add(FieldPattern(key.pattern), rows);
  }
  std::vector<std::pair<SourceKey, SourceQuality>> ranked(sums.begin(), sums.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second.seen; });
  ranked.resize(std::min(ranked.size(), most_sources));
  boost::json::array sources;
  for (const auto& [key, quality] : ranked) {
    sources.push_back(boost::json::object{{"type", key.type},
                                          {"source", key.source},
                                          {"seen", quality.seen},
                                          {"fields", boost::json::value_from(quality.fields)}});
  }
  return sources;
}

}  // namespace winnow::records
