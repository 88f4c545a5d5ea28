#pragma once

#include <map>

#include "domain/alerts/alert.hpp"
#include "domain/alerts/message.hpp"
#include "domain/gate/time_zone.hpp"

namespace winnow::alerts {

/// An anomaly, to show what goes wrong.
struct Example {
  std::string rule;
  Reason message;
  std::string title;
  std::string owner;
  std::string type;
};

struct Subtotal {
  std::string name;
  std::int64_t seen = 0;
  std::int64_t anomalies = 0;
};

/// One period of one person's records, or of all.
struct Digest {
  std::int64_t since_ms = 0;
  std::int64_t until_ms = 0;
  Subtotal total;  ///< Named for the person.
  std::vector<Subtotal> rules;
  std::vector<Subtotal> collectors;
  std::vector<Subtotal> sites;
  std::vector<Subtotal> types;  ///< Those that the person owns, whoever sent the records.
  std::vector<Example> examples;
};

/// When digests are due.
struct Schedule {
  std::int64_t every_hours = 24;  ///< Zero for never.
  std::int64_t at_hour = 9;       ///< Of the local day. Weeks start on Monday.

  /// The last hour since 1970 at which one was.
  std::int64_t last_due(std::int64_t now_ms, std::int64_t zone_hours) const;
};

/// Where the console shows an alert, such as "#/anomalies?site=example.com&since_ms=…".
std::string console_path(const Alert& alert);

class Wording {
 public:
  Wording(Style style, gate::TimeZone zone, std::string console_url)
      : style_(std::move(style)), zone_(std::move(zone)), console_url_(std::move(console_url)) {}

  /// Of the state that the alert has just reached.
  Notice of_alert(const Alert& alert, std::span<const Example> examples) const;
  Notice of_digest(const Digest& digest) const;
  Notice of_test(const std::string& route, std::int64_t now_ms) const;

 private:
  template <class... Values>
  std::string say(std::string_view english, std::string_view chinese, const Values&... values) const;

  std::string time(std::int64_t ms) const;
  std::string subject(const Alert& alert) const;
  std::string ending(const Alert& alert) const;
  std::string lines(std::span<const Example> examples) const;
  std::string line(std::string_view label, std::span<const Subtotal> subtotals, bool with_rates) const;
  std::string link(const std::string& path) const;

  Style style_;
  gate::TimeZone zone_;
  std::string console_url_;  ///< Empty if there is no console.
};

}  // namespace winnow::alerts
