#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/reasons/reason.hpp"
#include "domain/records/tallies.hpp"

namespace winnow::alerts {

using records::hour_ms;
constexpr std::int64_t day_ms = 24 * hour_ms;

/// Trouble that has gone on for this long is the new normal.
constexpr std::int64_t lapse_ms = 7 * day_ms;

/// The records of one collector or site in one hour since 1970.
struct Hour {
  std::int64_t hour = 0;
  std::int64_t seen = 0;
  std::int64_t anomalies = 0;
  std::int64_t last_seen_ms = 0;
};

/// The hours that had records, oldest first.
using History = std::vector<Hour>;
constexpr std::int64_t history_hours = 15 * 24;

/// The least history from which anything is concluded.
constexpr std::int64_t min_history_records = 100;

enum class Kind { rate, silence, pause, empty };
inline constexpr std::array<std::string_view, 4> kind_names{"rate", "silence", "pause", "empty"};

/// Nobody hears of a `pending` alert. It is `dropped` if the trouble passes first.
enum class State { pending, open, over, lapsed, dropped };
inline constexpr std::array<std::string_view, 5> state_names{"pending", "open", "over", "lapsed", "dropped"};

inline std::string_view name_of(Kind kind) {
  return kind_names.at(static_cast<std::size_t>(kind));
}

inline std::string_view name_of(State state) {
  return state_names.at(static_cast<std::size_t>(state));
}

/// A rate above what is usual for its source.
struct Jump {
  std::int64_t since_ms = 0;
  std::int64_t seen = 0;
  std::int64_t anomalies = 0;
  double usual = 0;
  double limit = 0;  ///< The highest rate that is no news.
};

struct Alert {
  std::int64_t id = 0;  ///< Zero until it is stored.
  Kind kind = Kind::rate;
  std::string by;    ///< "collector", "site" or "field". Empty for a pause.
  std::string name;  ///< Of the collector, site or field, or what is paused.
  State state = State::pending;
  std::int64_t opened_ms = 0;
  std::int64_t ended_ms = 0;
  std::int64_t clear_since_ms = 0;  ///< Zero while the trouble shows.
  Jump jump;                        ///< Any kind uses `since_ms`.
  Hour mark;                        ///< For a rate: the records up to here have been judged.
  Reason reason;                    ///< For a pause.
};

/// What one check says of a trouble.
enum class Sign { bad, unsure, good };

/// An alert opens, and is over, only once the signs have agreed for `patience_ms`.
void advance(Alert& alert, Sign sign, std::int64_t now_ms, std::int64_t patience_ms);

/// Whether a pause now calls for something else of a person, as when throttling turns into an empty account.
bool has_new_cause(const Reason& before, const Reason& now);

}  // namespace winnow::alerts
