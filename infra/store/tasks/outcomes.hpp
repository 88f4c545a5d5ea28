#pragma once

#include "domain/tasks/outcome.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow {
struct Settings;
}

namespace winnow::store {

/// What became of a claim.
enum class Settlement {
  ended,     ///< Its task is over, or parked.
  returned,  ///< Its task will be claimed again.
  outdated,  ///< The same, as the dictionaries that it was read against no longer stand.
  resumed,   ///< Its claim stands, and its row has further to go.
  refused,   ///< The claim was void, and nothing was written.
};

/// Commits a group of outcomes of one kind, each subject at most once: business rows, statuses and tasks
/// together, for the claims that still stand. Repeating a group whose commit reply was lost is safe, as its
/// claims are void by then.
std::vector<Settlement> commit_outcomes(db::Connection& db, IdBlock& ids, std::span<const Outcome> outcomes,
                                        const Settings& settings);

/// For an outcome that the database has refused, with too few others to tell whose fault that is. Returns
/// whether it would take a plainer one in its place. Commits nothing.
bool takes_stand_in(db::Connection& db, IdBlock& ids, const Outcome& refused, const Settings& settings);

}  // namespace winnow::store
