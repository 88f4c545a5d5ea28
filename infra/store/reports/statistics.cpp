#include "infra/store/reports/statistics.hpp"

#include <numeric>
#include "domain/errors.hpp"
#include "domain/json.hpp"

namespace winnow::store {
namespace {

using records::Counts;
using records::Dimension;
using records::hour_ms;

constexpr std::size_t groups_with_series = 10;
constexpr std::int64_t max_series_hours = 400 * 24;
constexpr std::int64_t hours_a_query = 720;  // MariaDB turns a list of 1,000 into a join.
constexpr std::int64_t last_ms = 8'000'000'000'000;

using Series = std::map<std::int64_t, Counts>;  // By the first hour of each step.

std::int64_t anomalies_in(const Counts& counts) {
  return counts.flagged + counts.quarantined + counts.parked;
}

json::object with_counts(json::object object, const Counts& counts) {
  object.insert({{"seen", counts.seen},
                 {"fixed", counts.fixed},
                 {"flagged", counts.flagged},
                 {"quarantined", counts.quarantined},
                 {"parked", counts.parked},
                 {"duplicates", counts.duplicates},
                 {"anomalies", anomalies_in(counts)},
                 {"last_seen_ms", counts.last_seen_ms}});
  return object;
}

json::array to_json(const Series& series) {
  return collect<json::array>(
      series, [](const auto& step) { return with_counts({{"at_ms", step.first * hour_ms}}, step.second); });
}

class Reading {
 public:
  Reading(db::Connection& db, const StatisticsQuery& query)
      : db_(db),
        query_(query),
        first_hour_(std::clamp<std::int64_t>(query.since_ms, 0, last_ms) / hour_ms),
        end_hour_((std::clamp<std::int64_t>(query.until_ms, 0, last_ms) + hour_ms - 1) / hour_ms) {
    if (first_hour_ >= end_hour_) throw UsageError("the range of time is empty");
    if (query.step_hours < 0) throw UsageError("the step must be a number of hours");
    if (query.step_hours > 0 && end_hour_ - first_hour_ > max_series_hours)
      throw UsageError("a series can cover at most 400 days");
  }

  json::object result() {
    const auto groups = ranked(query_.by);
    std::vector<std::string> charted;
    for (const auto& [name, counts] : groups) {
      if (query_.step_hours > 0 && charted.size() < std::min(groups_with_series, query_.count))
        charted.push_back(name);
    }
    auto series = series_of(charted);
    json::array listed;
    for (const auto& [name, counts] : groups) {
      if (listed.size() == query_.count) break;
      json::object group = with_counts({{"name", name}}, counts);
      if (series.contains(name)) group["series"] = to_json(series[name]);
      listed.push_back(std::move(group));
    }
    return {{"since_ms", first_hour_ * hour_ms},
            {"until_ms", end_hour_ * hour_ms},
            {"total", total()},
            {"groups", std::move(listed)}};
  }

 private:
  template <class OnRow>
  void read(const char* query, Dimension dimension, std::int64_t hours, db::Params params,
            const OnRow& on_row) {
    params.insert(params.end(), {{"dimension", name_of(dimension)},
                                 {"hours", hours},
                                 {"anyone", int{!query_.only_owner}},
                                 {"owner", query_.only_owner.value_or("")}});
    db_.each_row(query, params, 9, [&](std::span<db::Cell> cells) {
      const auto at = [&](std::size_t index) { return db::read_cell<std::int64_t>(cells[index]); };
      on_row(db::read_cell<std::string>(cells[0]), at(1),
             Counts{at(2), at(3), at(4), at(5), at(6), at(7), at(8)});
    });
  }

  std::vector<std::pair<std::string, Counts>> ranked(Dimension dimension) {
    std::map<std::string, Counts> sums;
    for (const records::PeriodRun& run : records::covering_periods(first_hour_, end_hour_)) {
      read("tally_by_name", dimension, run.hours, {{"first", run.first_hour}, {"end", run.end_hour}},
           [&](const std::string& name, std::int64_t /*hour*/, const Counts& counts) {
             sums[name] += counts;
           });
    }
    std::vector<std::pair<std::string, Counts>> groups(sums.begin(), sums.end());
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) {
      return std::pair(anomalies_in(group.second), group.second.seen);
    });
    return groups;
  }

  std::int64_t step_of(std::int64_t hour) const { return hour - (hour - first_hour_) % query_.step_hours; }

  std::map<std::string, Series> series_of(const std::vector<std::string>& names) {
    std::map<std::string, Series> series;
    for (std::int64_t first = first_hour_; first < end_hour_ && !names.empty(); first += hours_a_query) {
      std::vector<std::int64_t> hours(std::min(hours_a_query, end_hour_ - first));
      std::iota(hours.begin(), hours.end(), first);
      read("tally_by_name_and_hour", query_.by, 1, {{"first_hours", hours}, {"names", names}},
           [&](const std::string& name, std::int64_t hour, const Counts& counts) {
             series[name][step_of(hour)] += counts;
           });
    }
    return series;
  }

  // Each record has exactly one person, and there are few people.
  json::object total() {
    Counts sum;
    for (const auto& [name, counts] : ranked(Dimension::person)) sum += counts;
    json::object total = with_counts({}, sum);
    if (query_.step_hours == 0) return total;
    Series series;
    read("tally_by_hour", Dimension::person, 1, {{"first", first_hour_}, {"end", end_hour_}},
         [&](const std::string& /*name*/, std::int64_t hour, const Counts& counts) {
           series[step_of(hour)] += counts;
         });
    total["series"] = to_json(series);
    return total;
  }

  db::Connection& db_;
  const StatisticsQuery& query_;
  const std::int64_t first_hour_;
  const std::int64_t end_hour_;
};

}  // namespace

json::object statistics(db::Connection& db, const StatisticsQuery& query) {
  return Reading(db, query).result();
}

void add_tallies(db::Connection& db, const records::Tallies& tallies) {
  std::vector<db::Row> rows;
  for (const auto& [key, counts] : tallies.rows()) {
    rows.push_back({name_of(key.dimension), key.hours, key.first_hour, key.name, key.owner, counts.seen,
                    counts.fixed, counts.flagged, counts.quarantined, counts.parked, counts.duplicates,
                    counts.last_seen_ms});
  }
  db.insert("tally_add", rows);
}

}  // namespace winnow::store
