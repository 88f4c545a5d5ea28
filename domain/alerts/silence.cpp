#include "domain/alerts/silence.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace winnow::alerts {
namespace {

using HourTest = std::function<bool(std::int64_t hour)>;

/// Of the hours strictly between the two.
double count_between(std::int64_t first, std::int64_t last, const HourTest& counts) {
  double count = 0;
  for (std::int64_t hour = first + 1; hour < last; ++hour) count += counts(hour) ? 1 : 0;
  return count;
}

/// The longest gap that is no news: a little over the longest so far, and more for an irregular source.
double longest_ordinary_gap(const History& history, const HourTest& counts) {
  double longest = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t index = 1; index < history.size(); ++index) {
    const double gap = count_between(history[index - 1].hour, history[index].hour, counts);
    longest = std::max(longest, gap);
    sum += gap;
    squares += gap * gap;
  }
  const auto gaps = static_cast<double>(history.size() - 1);
  const double spread = std::sqrt(std::max((squares / gaps) - std::pow(sum / gaps, 2), 0.0));
  return (1.25 * longest) + (5 * spread) + 1;
}

}  // namespace

bool is_silent(const History& history, const Clock& clock, std::int64_t min_hours) {
  const auto day_of = [&](std::int64_t hour) { return (hour + clock.zone_hours) / 24; };
  const auto is_weekend = [&](std::int64_t hour) { return (day_of(hour) + 3) % 7 >= 5; };
  std::set<std::int64_t> days;
  std::set<std::int64_t> usual_hours;
  std::int64_t records = 0;
  bool works_weekends = false;
  for (const Hour& hour : history) {
    days.insert(day_of(hour.hour));
    usual_hours.insert(hour.hour % 24);
    records += hour.seen;
    works_weekends = works_weekends || is_weekend(hour.hour);
  }
  if (std::ssize(days) < min_rhythm_days || records < min_history_records || clock.watched.empty())
    return false;
  const std::int64_t last = history.back().hour;
  const std::int64_t now = clock.now_ms / hour_ms;
  if (now - last - 1 < min_hours || (now - last) * hour_ms >= lapse_ms) return false;

  const auto is_workday = [&](std::int64_t hour) { return works_weekends || !is_weekend(hour); };
  const auto is_usual = [&](std::int64_t hour) {
    return is_workday(hour) && usual_hours.contains(hour % 24);
  };
  const auto is_watched = [&](std::int64_t hour) { return clock.watched.contains(hour); };
  const auto has_missed = [&](const HourTest& kind, std::int64_t since) {
    const auto was_up = [&](std::int64_t hour) { return hour < *clock.watched.begin() || is_watched(hour); };
    return count_between(since, now, [&](std::int64_t hour) { return kind(hour) && is_watched(hour); }) >
           longest_ordinary_gap(history, [&](std::int64_t hour) { return kind(hour) && was_up(hour); });
  };

  // Counting only its usual hours notices a daytime source soon. Counting all notices a daily one, but it
  // may have come while Winnow was away, so that count starts again after each such hour.
  std::int64_t last_chance = last;
  for (std::int64_t hour = last + 1; hour < now; ++hour) {
    if (is_usual(hour) && !is_watched(hour)) last_chance = hour;
  }
  return has_missed(is_usual, last) || has_missed(is_workday, last_chance);
}

}  // namespace winnow::alerts
