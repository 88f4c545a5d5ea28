#include "domain/records/site_furniture.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "domain/gate/url.hpp"
#include "domain/json.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::records {
namespace {

constexpr std::size_t fewest_furnished_records = 5;
constexpr std::size_t most_furniture_candidates = 200'000;
constexpr std::size_t longest_furniture_bytes = 600;

/// Every end of the title that starts at a separator and leaves a headline.
std::vector<std::string_view> title_tails(std::string_view title) {
  static const RE2 separator("( *[_|｜丨－–—·-]+ *)");
  constexpr std::size_t shortest_headline_bytes = 12;
  constexpr std::size_t longest_tail_bytes = 120;
  std::vector<std::string_view> tails;
  re2::StringPiece rest(title);
  for (re2::StringPiece mark; RE2::FindAndConsume(&rest, separator, &mark);) {
    const auto at = static_cast<std::size_t>(mark.data() - title.data());
    if (at >= shortest_headline_bytes && !rest.empty() && title.size() - at <= longest_tail_bytes)
      tails.push_back(title.substr(at));
  }
  return tails;
}

/// Furniture stands above and below the article, and is never all of it.
std::set<std::string_view> outer_lines(std::string_view content) {
  constexpr std::size_t at_each_end = 10;
  std::vector<std::string_view> lines;
  for (const std::string_view line : text::split(content, '\n')) {
    if (!text::trim(line).empty()) lines.push_back(text::trim(line));
  }
  std::set<std::string_view> outer;
  for (std::size_t index = 0; lines.size() > 1 && index < lines.size(); ++index) {
    const bool is_outer = index < at_each_end || index + at_each_end >= lines.size();
    if (is_outer && lines[index].size() <= longest_furniture_bytes && text::char_count(lines[index]) > 2)
      outer.insert(lines[index]);
  }
  return outer;
}

/// JSON's strings are YAML's too, and stay on one line.
std::string yaml_string(std::string_view text) {
  return json::serialize(json::value(text));
}

}  // namespace

void FurnitureFinder::add(const std::string& site, const Page& page) {
  if (!seen_.insert(std::hash<std::string_view>()(page.content)).second) return;
  Site& counts = sites_[site];
  ++counts.records;
  const std::string_view example = text::first_chars(page.title.empty() ? page.url : page.title, 100);
  for (const std::string_view tail : title_tails(page.title)) count(counts.tails, tail, example);
  for (const std::string_view line : outer_lines(page.content)) count(counts.lines, line, example);
  if (candidates_ > most_furniture_candidates) forget_rare();
}

void FurnitureFinder::add(const gate::Judgement& judgement) {
  const auto field = [&](std::string_view name) { return gate::field_text(judgement.record, name); };
  const std::string host = gate::host_of(field("url"));
  const std::string site = host.empty() ? field("site_name") : host;
  add(site.empty() ? "an unnamed site" : site, {field("title"), field("content"), field("url")});
}

void FurnitureFinder::count(Candidates& candidates, std::string_view text, std::string_view example) {
  constexpr std::size_t most_examples = 3;
  Sightings& sightings = candidates[std::string(text)];
  if (sightings.records++ == 0) ++candidates_;
  // Most texts are seen once, and need no example.
  if (sightings.records > 1 && sightings.examples.size() < most_examples)
    sightings.examples.emplace_back(example);
}

void FurnitureFinder::forget_rare() {
  for (std::size_t rare = 1; candidates_ > most_furniture_candidates / 2; rare *= 2) {
    const auto is_rare = [&](const auto& candidate) { return candidate.second.records <= rare; };
    for (auto& [name, site] : sites_)
      candidates_ -= std::erase_if(site.tails, is_rare) + std::erase_if(site.lines, is_rare);
  }
}

std::vector<Furniture> FurnitureFinder::found() const {
  std::vector<Furniture> all;
  for (const auto& [name, site] : sites_) {
    const std::size_t fewest = std::max(fewest_furnished_records, (site.records + 4) / 5);
    for (const auto& [place, candidates] : {std::pair(Furniture::Place::title_tail, &site.tails),
                                            std::pair(Furniture::Place::line, &site.lines)}) {
      for (const auto& [text, sightings] : *candidates) {
        if (sightings.records >= fewest)
          all.push_back({name, place, text, sightings.records, site.records, sightings.examples});
      }
    }
  }
  // A longer tail goes first: once its end has been deleted, it no longer matches.
  std::ranges::sort(all, {}, [](const Furniture& one) {
    const std::size_t rank = one.place == Furniture::Place::title_tail ? one.text.size() : one.records;
    return std::tuple<const std::string&, Furniture::Place, std::size_t, const std::string&>(
        one.site, one.place, ~rank, one.text);
  });
  return all;
}

boost::json::object rule_against(const Furniture& furniture) {
  const auto& [site, place, words, records, site_records, examples] = furniture;
  const bool is_tail = place == Furniture::Place::title_tail;
  const std::string literal = RE2::QuoteMeta(words);
  const std::string pattern = is_tail ? literal + "$" : R"((?m)^[\t\p{Zs}]*)" + literal + R"([\t\r\p{Zs}]*$)";
  const auto number = static_cast<std::uint32_t>(std::hash<std::string>()(site + '\n' + words));
  return {{"id", fmt::format("furniture-{:08x}", number)},
          {"description",
           fmt::format("{} of {}: {}", is_tail ? "Title tail" : "Line", site, text::first_chars(words, 40))},
          {"check", is_tail ? "delete_keyword" : "delete_line"},
          {"fields", boost::json::array(1, boost::json::value(is_tail ? "title" : "content"))},
          {"patterns", boost::json::array(1, boost::json::value(pattern))}};
}

std::string rules_against(const std::vector<Furniture>& furniture) {
  std::string yaml = furniture.empty() ? "extends: default\n" : "extends: default\nrules:\n";
  for (const Furniture& one : furniture) {
    yaml += fmt::format("  # In {} of {} records, such as:\n", one.records, one.site_records);
    for (const std::string& example : one.examples) yaml += "  #   " + yaml_string(example) + "\n";
    for (const auto& entry : rule_against(one)) {
      const std::string_view key = entry.key();
      yaml +=
          fmt::format("  {} {}: {}\n", key == "id" ? '-' : ' ', key, boost::json::serialize(entry.value()));
    }
  }
  return yaml;
}

}  // namespace winnow::records
