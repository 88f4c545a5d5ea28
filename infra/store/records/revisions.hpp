#pragma once

#include "infra/store/chunks.hpp"

// A revision takes the earlier version's place only once it is accepted with its fields. Call these inside a
// transaction, after the verdicts are written.
namespace winnow::store {

/// For a revision that waits for its fields. A person's values pass on to it.
void begin_revision(db::Connection& db, Id id, Id earlier);

/// Withdraws the earlier versions of those of these records that now go out.
void complete_revisions(db::Connection& db, const Ids& delivered);

/// These records are no longer accepted: no other can be their duplicate, and what they revised stands again.
void give_up_keys(db::Connection& db, const Ids& refused);

/// Whether a later version has taken its place, or waits to.
bool is_revised(db::Connection& db, Id id);

}  // namespace winnow::store
