#pragma once

#include <optional>
#include <set>

#include "domain/jobs/postings/cleaning.hpp"
#include "domain/records/keys.hpp"
#include "domain/records/quality.hpp"
#include "domain/records/submission.hpp"

namespace winnow::records {

/// Ids of findings that the engine adds to the gate's.
inline constexpr std::string_view parked_rule = "parked";
inline constexpr std::string_view no_posting_rule = "no-posting";
inline constexpr std::string_view unreadable_rule = "unreadable-value";

/// Whose a row is, and what identifies it to a person. Each text is cut to fit its column.
struct Labels {
  std::string type;
  std::string owner;  ///< The row's own, its source's, or else its type's first.
  std::string collector;
  std::string site;    ///< The domain, or else the site's name.
  std::string source;  ///< The source's name, or else the site, or else the collector.
  std::string domain;
  std::string title;
  std::string url;
  std::optional<std::int64_t> group_id;
  std::string index;
  std::string publish_time;
  std::string gather_time;
  std::string check_time;
};

/// All that is stored of one row's way through the gate.
struct Inspection {
  gate::Verdict verdict = gate::Verdict::pass;
  bool is_forced = false;  ///< It goes out whatever the verdict.
  std::vector<gate::Finding> findings;
  Labels labels;
  FieldPattern fields;  ///< Without flags, which the findings give.
  std::int64_t checked_ms = 0;
  std::string changes;  ///< A JSON object, or empty.

  std::string stable_id;
  bool has_interface = false;
  bool is_recheck = false;
  bool awaits_extraction = false;  ///< Its type declares fields, which it does not have yet.

  std::optional<Candidate> candidate;  ///< Only for an accepted row.
  std::string deduplication_field;
  bool was_duplicate = false;
  std::int64_t original = 0;  ///< Of a duplicate.
  std::int64_t replaces = 0;  ///< The earlier version, whose id it has.

  /// For a posting, its row as it was. For a record that turns out to be one, the row to add.
  std::optional<RawPosting> posting;

  bool is_accepted() const;
  bool has(gate::Action action) const;
  bool has_rule(std::string_view rule) const;

  /// A duplicate is none: it needs nobody.
  bool is_anomaly() const;

  /// Why it is not accepted, in words.
  std::string reason() const;

  /// For a cause that the gate cannot see. No person can overrule it.
  void quarantine(std::string_view rule, const Reason& message);

  void mark_duplicate_of(std::int64_t holder);
  void add_flags(const std::vector<Flag>& flags);

  /// What the rules say of its extracted fields.
  void add_objections(const std::vector<gate::Finding>& objections);

  /// Marks the empty fields of a posting for which its job has a value.
  void add_fallbacks(const Job& job);

  /// With the flags.
  FieldPattern field_pattern() const;
};

Inspection inspect_record(const gate::Gate& gate, const StoredRecord& stored, std::int64_t now_ms);

struct InspectedPosting {
  Inspection inspection;
  RawPosting repaired;
  std::optional<PayPeriod> bare_salary_period;  ///< From its source.

  PostingOptions options_from(PostingOptions settings) const {
    if (bare_salary_period) settings.bare_salary_period = bare_salary_period;
    settings.is_vouched_for = inspection.is_forced;
    return settings;
  }
};

InspectedPosting inspect_posting(const gate::Gate& gate, RawPosting raw, std::string source,
                                 const Amendments& amendments, std::int64_t now_ms);

/// The first finding that quarantines, else the first that flags, else null.
const gate::Finding* main_finding(const std::vector<gate::Finding>& findings);

/// The rules of the findings that are no fixes.
std::set<std::string> objecting_rules(const std::vector<gate::Finding>& findings);

/// A JSON array; empty text for no findings.
std::string findings_text(const std::vector<gate::Finding>& findings);
std::vector<gate::Finding> findings_in(std::string_view json);

}  // namespace winnow::records
