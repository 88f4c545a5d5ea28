#pragma once

#include <boost/json/object.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "domain/gate/judgement.hpp"
#include "domain/gate/rule_base.hpp"
#include "domain/gate/time_zone.hpp"

namespace winnow::gate {

/// What is known of a record besides its own fields.
struct Arrival {
  std::string type;    ///< Empty: the record's own data_type counts.
  std::string source;  ///< Empty or unknown: the URL's domain chooses the source.

  /// For empty fields, ahead of the source's. "now" in a time field is the time of arrival, and
  /// "{site_name}" copies that field.
  FieldValues defaults;

  std::int64_t now = 0;  ///< Seconds since 1970, UTC.
};

/// A compiled rule base. Immutable, safe to share among threads, and cheap to copy.
class Gate {
 public:
  /// Throws RuleError for a rule base that is invalid or does not compile.
  explicit Gate(RuleBase base);

  const RuleBase& rule_base() const;

  /// Never gives Verdict::duplicate: see mark_duplicate. Strings must be valid UTF-8.
  Judgement judge(boost::json::object record, const Arrival& arrival) const;

  /// What the rules that name the type's extracted fields say of these values.
  std::vector<Finding> judge_extracted(std::string_view type, const boost::json::object& values) const;

  const TimeZone& time_zone() const;

  /// The source of that name, else the one that covers the URL's domain, else null.
  const Source* source_for(std::string_view name, std::string_view url) const;

  /// The moment in a text, as a publish time of that source is read. `now` is what "yesterday" counts from.
  std::optional<std::int64_t> read_moment(std::string_view text, std::string_view source,
                                          std::int64_t now) const;

  /// A moment as the gate writes it: "2024-05-02 12:00:00", in the rule base's zone.
  std::string format_time(std::int64_t unix_seconds) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace winnow::gate
