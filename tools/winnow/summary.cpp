#include "tools/winnow/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <map>
#include <span>

#include "domain/text/utf8.hpp"

namespace winnow::cli {
namespace {

std::string words_for(std::string key) {
  static const std::map<std::string, std::string> phrases{{"builtin", "by the built-in extractor"},
                                                          {"model", "by a model"},
                                                          {"repeats", "more rows that repeat a job"},
                                                          {"other_category", "in the \"other\" category"},
                                                          {"flagged", "with a value that could not be read"},
                                                          {"invalid", "marked invalid by the crawler"},
                                                          {"unknown", "unknown to the model"}};
  if (phrases.contains(key)) return phrases.at(key);
  std::ranges::replace(key, '_', ' ');
  return key;
}

/// Only all is 100%, and only none is 0%.
std::string share_of(const boost::json::value& field, std::string_view key) {
  const std::int64_t part = field.at(key).as_int64();
  const std::int64_t percent = 100 * part / field.at("seen").as_int64();
  return part > 0 && percent == 0 ? "<1%" : fmt::format("{}%", percent);
}

}  // namespace

std::string counts_line(std::string_view label, const boost::json::value& counts) {
  std::string listed;
  for (const auto& [key, count] : counts.as_object()) {
    if (count == 0) continue;
    listed +=
        fmt::format("{}{} {}", listed.empty() ? "" : ", ", count.to_number<std::int64_t>(), words_for(key));
  }
  return listed.empty() ? "" : fmt::format("{:<14}{}\n", label, listed);
}

std::string totals_text(const boost::json::object& totals, bool company_profiles) {
  const std::string postings = counts_line("Postings", totals.at("postings"));
  return (postings.empty() ? "Postings      none\n" : postings) + counts_line("Jobs", totals.at("jobs")) +
         counts_line("Companies", totals.at("companies")) +
         (company_profiles
              ? ""
              : "Profiles      off: companies stay incomplete until ai.company_profiles is true\n");
}

std::string quality_text(const boost::json::array& sources) {
  constexpr std::size_t most_shown = 5;
  std::string lines;
  for (const auto& source : std::span(sources).first(std::min(sources.size(), most_shown))) {
    const std::string_view name = source.at("source").as_string();
    lines += fmt::format("\n  {:<20}{:>7}{:>9}{:>11}   {} {} rows from {}\n", "Field", "filled", "flagged",
                         "fell back", source.at("seen").as_int64(), source.at("type").as_string().c_str(),
                         name.empty() ? "an unnamed source" : name);
    for (const auto& field : source.at("fields").as_array()) {
      const auto if_any = [&](std::string_view key) {
        return field.at(key) == 0 ? "-" : share_of(field, key);
      };
      lines += fmt::format("  {:<20}{:>7}{:>9}{:>11}\n", field.at("name").as_string().c_str(),
                           share_of(field, "filled"), if_any("flagged"), if_any("fell_back"));
    }
  }
  if (sources.size() > most_shown)
    lines += "\n`winnow status --json` and the console have the smaller sources.\n";
  return printable(lines);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t character = text::next_char(text, offset);
    const bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    text::append_char(shown, is_control && character != '\n' ? ' ' : character);
  }
  return shown;
}

}  // namespace winnow::cli
