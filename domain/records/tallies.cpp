#include "domain/records/tallies.hpp"

#include <span>

#include "domain/errors.hpp"
#include "domain/records/inspection.hpp"

namespace winnow::records {
namespace {

constexpr std::array<std::string_view, 5> dimension_names{"rule", "person", "collector", "site", "type"};

/// One record counts as a duplicate, as parked, as quarantined or as flagged, and also as fixed.
Counts counts_of(std::span<const gate::Finding> findings, const Inspection& inspection) {
  const auto has = [&](auto member, const auto& value) {
    return std::ranges::count(findings, value, member) > 0;
  };
  Counts counts{.seen = 1, .last_seen_ms = inspection.checked_ms};
  counts.fixed = has(&gate::Finding::action, gate::Action::fix);
  if (inspection.verdict == gate::Verdict::duplicate) {
    counts.duplicates = has(&gate::Finding::rule, gate::duplicate_rule);
  } else if (has(&gate::Finding::rule, parked_rule)) {
    counts.parked = 1;
  } else if (has(&gate::Finding::action, gate::Action::quarantine)) {
    counts.quarantined = 1;
  } else {
    counts.flagged = has(&gate::Finding::action, gate::Action::flag);
  }
  return counts;
}

void cover(std::int64_t first, std::int64_t end, std::size_t level, std::vector<PeriodRun>& runs) {
  if (first >= end) return;
  const std::int64_t hours = period_hours.at(level);
  const std::int64_t inner_first = (first + hours - 1) / hours * hours;
  const std::int64_t inner_end = end / hours * hours;
  if (inner_first >= inner_end) return cover(first, end, level + 1, runs);
  cover(first, inner_first, level + 1, runs);
  runs.push_back({hours, inner_first, inner_end});
  cover(inner_end, end, level + 1, runs);
}

}  // namespace

std::string_view name_of(Dimension dimension) {
  return dimension_names.at(static_cast<std::size_t>(dimension));
}

Dimension dimension_named(std::string_view name) {
  const auto* found = std::ranges::find(dimension_names, name);
  if (found == dimension_names.end())
    throw UsageError("statistics are by rule, person, collector, site or type");
  return static_cast<Dimension>(found - dimension_names.begin());
}

Counts& Counts::operator+=(const Counts& other) {
  seen += other.seen;
  fixed += other.fixed;
  flagged += other.flagged;
  quarantined += other.quarantined;
  parked += other.parked;
  duplicates += other.duplicates;
  last_seen_ms = std::max(last_seen_ms, other.last_seen_ms);
  return *this;
}

void Tallies::add(const Inspection& inspection, bool was_seen) {
  const Labels& labels = inspection.labels;
  const auto count = [&](Dimension dimension, const std::string& name, Counts counts) {
    if (was_seen && dimension != Dimension::rule) counts.seen = counts.last_seen_ms = 0;
    hourly_[{dimension, 1, inspection.checked_ms / hour_ms, name, labels.owner}] += counts;
  };
  const Counts whole = counts_of(inspection.findings, inspection);
  count(Dimension::person, labels.owner, whole);
  count(Dimension::collector, labels.collector, whole);
  count(Dimension::site, labels.site, whole);
  count(Dimension::type, labels.type, whole);
  std::map<std::string, std::vector<gate::Finding>> by_rule;
  for (const gate::Finding& finding : inspection.findings)
    by_rule[finding.rule].push_back({.rule = finding.rule, .action = finding.action});
  for (const auto& [rule, findings] : by_rule) count(Dimension::rule, rule, counts_of(findings, inspection));
}

std::map<TallyKey, Counts> Tallies::rows() const {
  std::map<TallyKey, Counts> rows;
  for (const auto& [key, counts] : hourly_) {
    for (const std::int64_t hours : period_hours)
      rows[{key.dimension, hours, key.first_hour / hours * hours, key.name, key.owner}] += counts;
  }
  return rows;
}

std::vector<PeriodRun> covering_periods(std::int64_t first_hour, std::int64_t end_hour) {
  std::vector<PeriodRun> runs;
  cover(first_hour, end_hour, 0, runs);
  return runs;
}

}  // namespace winnow::records
