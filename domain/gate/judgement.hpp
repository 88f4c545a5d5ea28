#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/gate/rule_base.hpp"
#include "domain/gate/span.hpp"
#include "domain/json.hpp"
#include "domain/reasons/reason.hpp"

namespace winnow::gate {

/// A flag leaves the verdict at `pass`.
enum class Verdict { pass, fixed, quarantined, duplicate };

/// A rule gives at most one finding a field, about the first place that it objects to.
struct Finding {
  std::string rule;
  std::string field;
  Action action = Action::flag;  ///< What was done, which for a doubtful case is less than the rule allows.
  Reason message;
  std::string text;          ///< The offending text, cut to 120 characters.
  std::optional<Span> span;  ///< Where `text` is in the field as it arrived.

  bool operator==(const Finding&) const = default;
};

struct Judgement {
  Verdict verdict = Verdict::pass;
  json::object record;  ///< Repaired as far as possible, whatever the verdict.
  std::vector<Finding> findings;
  json::object originals;  ///< Each changed field as it arrived.
  std::string type;
  std::string source;  ///< The matched source's name, or empty.
  std::string domain;  ///< The host of the record's URL, or empty.

  /// 32 hex digits, unique across types. Empty, and so matching nothing, unless the record is accepted and
  /// has every field of its type's de-duplication rule.
  std::string deduplication_key;
  std::string deduplication_field;  ///< The rule's fields, as "account+title".

  /// 32 hex digits from the type and its key fields, or empty if one of them is. De-duplication may give the
  /// record another id.
  std::string stable_id;

  bool accepted() const { return verdict == Verdict::pass || verdict == Verdict::fixed; }
};

/// For whoever keeps the keys, on finding that this one repeats an earlier record.
void mark_duplicate(Judgement& judgement, Reason message);

/// Quarantines input that is no record at all. `raw` is kept as the record's only field, "raw".
Judgement malformed(std::string_view raw, const std::string& position_and_cause);

/// A field as the rules read it: "" for null or absent, a list of strings as lines, anything else as JSON.
std::string field_text(const json::object& record, std::string_view field);

bool is_list_of_texts(const json::value& value);

std::string_view name_of(Verdict verdict);

/// {"rule","field","action","message"}, with "code", "values", "text" and "span":[begin,end] where known.
json::object to_json(const Finding& finding);
Finding finding_from_json(const json::value& json);

/// {"verdict","record","findings"}, with "originals" and "source" where there are any.
json::object to_json(Judgement judgement);

}  // namespace winnow::gate
