#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/gate/rule_base.hpp"
#include "domain/gate/span.hpp"
#include "domain/gate/time_reading.hpp"
#include "domain/reasons/reason.hpp"

// How the gate and its checks talk. A check sees one field's text, and knows nothing of actions or JSON.
namespace winnow::gate {

/// Fields that checks and the gate know by name.
namespace fields {
inline constexpr std::string_view title = "title";
inline constexpr std::string_view content = "content";
inline constexpr std::string_view account = "account";
inline constexpr std::string_view site_id = "site_id";
inline constexpr std::string_view site_name = "site_name";
inline constexpr std::string_view publish_time = "publish_time";
inline constexpr std::string_view gather_time = "gather_time";
inline constexpr std::string_view insert_time = "insert_time";
inline constexpr std::string_view data_type = "data_type";
inline constexpr std::string_view time_zone = "time_zone";
inline constexpr std::string_view collector_id = "collector_id";
inline constexpr std::string_view owner_id = "owner_id";
}  // namespace fields

/// The rest of the record, already repaired.
struct Surroundings {
  std::string title;
  std::string site_name;
  TimeContext time;
};

struct Subject {
  enum class Shape { scalar, list_of_texts, structure };

  std::string_view text;
  Shape shape;
  const Field& field;
  std::span<const Span> keywords;  ///< Where the rule's keywords occur: by `begin`, then longest first.
  const Surroundings& record;
  std::string_view arrived;  ///< The text before any fix.
};

struct Objection {
  Reason message;
  Span span;
  std::optional<std::string> repaired;  ///< The whole text, if a fix is certain.
  bool doubtful = false;                ///< Worth a flag at most.
  bool in_gate_zone = false;            ///< `repaired` is a time in the rule base's zone.
};

using Check = std::function<std::optional<Objection>(const Subject&)>;

/// A maker throws this for a keyword or pattern that it cannot use.
struct BadWord {
  std::string_view key;  ///< "keywords" or "patterns".
  std::size_t index;
  Reason reason;
};

std::int64_t limit_of(const Rule& rule);

/// `text` without `spans` (ordered, and they may overlap), and without white space that this leaves at an
/// end.
std::string without(std::string_view text, std::span<const Span> spans);

/// The makers, one for each entry of the catalogue.
namespace checks {
Check not_empty(const Rule& rule);
Check field_type(const Rule& rule);
Check max_length(const Rule& rule);
Check min_length(const Rule& rule);
Check time_format(const Rule& rule);
Check not_after_gather(const Rule& rule);
Check block_domain(const Rule& rule);

Check garbled(const Rule& rule);
Check markup(const Rule& rule);
Check entities(const Rule& rule);
Check escapes(const Rule& rule);
Check single_line(const Rule& rule);
Check repeated_breaks(const Rule& rule);

Check stray_date(const Rule& rule);
Check site_suffix(const Rule& rule);
Check title_mismatch(const Rule& rule);

Check notice(const Rule& rule);
Check preview(const Rule& rule);

Check contains(const Rule& rule);
Check must_match(const Rule& rule);
Check boilerplate(const Rule& rule);
Check delete_line(const Rule& rule);
Check delete_keyword(const Rule& rule);
}  // namespace checks

}  // namespace winnow::gate
