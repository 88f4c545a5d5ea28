#pragma once

#include <boost/json/object.hpp>

#include "domain/tasks/task.hpp"
#include "infra/store/chunks.hpp"

// What has become of a row. A record is checking, extracting, held, duplicate, parked, pushing, pushed, kept,
// exported, replaced, posting or gone. A posting is checking, held, duplicate, parked, written or gone.
namespace winnow::store {

struct Subjects {
  Ids records;
  Ids postings;
};

/// What a person's step on many rows did.
struct StepResult {
  std::int64_t changed = 0;
  Subjects subjects;  ///< The first 10,000 of them, whose fates the person can follow.

  void add(TaskKind kind, Id subject);
};

boost::json::object to_json(const StepResult& result);

/// `kind` is record or posting.
std::string fate_of(db::Connection& db, TaskKind kind, Id subject);

/// How many have each fate.
boost::json::object count_fates(db::Connection& db, const Subjects& subjects);

}  // namespace winnow::store
