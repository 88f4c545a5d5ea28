#pragma once

#include <vector>

#include "domain/gate/catalogue.hpp"
#include "domain/gate/judgement.hpp"
#include "domain/gate/keyword_scanner.hpp"

namespace winnow::gate {

struct CompiledRule {
  const Rule* rule;
  const CheckInfo* info;
  Check check;
  std::size_t first_keyword = 0;  ///< Its keywords' place in the gate's one scanner.
  std::size_t end_keyword = 0;
  std::size_t end_clue = 0;  ///< Its patterns' clues follow the keywords.
  bool needs_word = false;   ///< It cannot object to a text that has none of those keywords and clues.
};

struct FieldPlan {
  const Field* field;
  std::vector<const CompiledRule*> fixes;
  std::vector<const CompiledRule*> inspections;
};

struct FieldOutcome {
  bool is_missing = false;    ///< A non-empty rule has quarantined it.
  bool changed_zone = false;  ///< It is a time that was moved from the source's zone to the gate's.
};

/// Runs the fixes until none changes the field, which makes fixing idempotent, and then the inspections.
/// With `only_non_empty`, rules of other kinds are skipped.
FieldOutcome judge_field(const FieldPlan& plan, const KeywordScanner& keywords, Surroundings& surroundings,
                         bool only_non_empty, Judgement& judgement);

}  // namespace winnow::gate
