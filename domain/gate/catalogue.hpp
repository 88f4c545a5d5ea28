#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "domain/gate/check.hpp"
#include "domain/gate/rule_base.hpp"

namespace winnow::gate {

/// Something that a rule can check.
struct CheckInfo {
  enum class Words { none, names, patterns, keywords_or_patterns };

  std::string_view name;
  Kind kind;
  Check (*make)(const Rule&);
  std::vector<Action> actions;  ///< The first is the default.
  std::string_view english;
  std::string_view chinese;
  Words words = Words::none;
  std::string_view limit;  ///< What the rule's limit counts. Empty if it takes none.
  std::int64_t default_limit = 0;
  bool (*own_fields)(const Field&) = nullptr;  ///< Chooses the fields of a rule that names none.
  bool sees_blanks = false;                    ///< Other checks skip an empty field.

  /// Whether the keywords are searched for in the text, rather than being a list of names.
  bool searches() const { return words == Words::keywords_or_patterns; }
  bool takes_keywords() const { return searches() || words == Words::names; }
  bool takes_patterns() const { return words == Words::patterns || words == Words::keywords_or_patterns; }
};

std::span<const CheckInfo> catalogue();

/// Null for an unknown name.
const CheckInfo* find_check(std::string_view name);

/// Checks values, cross-references and patterns, and throws RuleError. Gives each rule's check, in order.
std::vector<Check> validate(const RuleBase& base);

}  // namespace winnow::gate
