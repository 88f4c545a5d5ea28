#pragma once

#include "actors/context.hpp"

// Each of these is defined beside its actor.
namespace winnow {

/// Turns credit into claimed tasks.
Child claimer_child(Context& context);

/// Judges records and postings, and prepares the postings. Each call adds one more.
Child validator_child(Context& context);

/// The ai-caller and its workers, in the order in which they start.
std::vector<Child> ai_children(Context& context);

/// Decides which companies the model is asked about.
Child company_enricher_child(Context& context);

/// Commits outcomes in groups, and returns their credit.
Child writer_child(Context& context);

/// Delivers accepted records to their push interfaces.
Child pusher_child(Context& context);

/// Reads the Kafka topics.
Child consumer_child(Context& context);

/// Applies retention to records, anomalies and statistics.
Child sweeper_child(Context& context);

/// Copies the rule base to Redis. Only for settings that name one.
Child redis_mirror_child(Context& context);

/// Raises alerts, writes digests and sends both. None if they are off, or for a run that ends by itself.
std::optional<Child> notifier_child(Context& context);

/// Renews this node's lease.
Child heartbeat_child(Context& context);

/// Frees the tasks of dead owners.
Child reaper_child(Context& context);

/// Reopens finished postings whose row has changed, and unlists jobs whose row has turned invalid.
Child follower_child(Context& context);

/// Keeps the cached dictionaries and the compiled rules current.
Child refresher_child(Context& context);

/// Trains classifiers, and stops one whose live audits fall short.
Child learner_child(Context& context);

/// Loads the classifiers that have changed.
void refresh_lessons(Context& context, db::Connection& db);

/// Loads the dictionaries now. Throws UsageError if they cannot be used.
void refresh_dictionaries(Context& context, db::Connection& db);

/// The same, but keeps the earlier ones if these cannot be used, and says why.
std::optional<std::string> try_to_refresh_dictionaries(Context& context, db::Connection& db);

/// Compiles the rules if they have changed.
void refresh_rules(Context& context, db::Connection& db);

/// Starts the children in order, and restarts any that dies. `meters` has one for each child, and then its
/// own.
SupervisorActor spawn_supervisor(caf::actor_system& system, Progress& progress,
                                 const std::vector<Child>& children, std::deque<Meter>& meters);

}  // namespace winnow
