#pragma once

#include "domain/tasks/outcome.hpp"
#include "infra/store/counters.hpp"

namespace winnow::store {

/// What became of a claim.
enum class Settlement {
  ended,     ///< Its task is over, or parked.
  returned,  ///< Its task will be claimed again.
  refused,   ///< The claim was void, and nothing was written.
};

/// Commits a group of outcomes of one kind, each subject at most once: business rows, statuses and tasks
/// together, for the claims that still stand. Repeating a group whose commit reply was lost is safe, as its
/// claims are void by then.
std::vector<Settlement> commit_outcomes(db::Connection& db, IdBlock& ids, std::span<const Outcome> outcomes,
                                        const RetryPolicy& policy, bool update_recrawled = false);

}  // namespace winnow::store
