#pragma once

#include "domain/jobs/postings/cleaning.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::gate {
class Gate;
}

namespace winnow::store {

struct StoredJobsMerge {
  enum class Mode {
    merge,
    dry_run,  ///< It keeps about 1 KB in memory for each job that would stay.
    index,    ///< Only the oldest job of each vacancy gets one. The others are left for `merge`.
  };

  const Dictionaries& dictionaries;
  const gate::Gate& gate;
  Mode mode = Mode::merge;
  std::function<void(Id job, Id row, Id into, const std::string& title)> on_merge;
};

struct StoredJobsReport {
  std::int64_t compared = 0;
  std::int64_t merged = 0;
  std::int64_t likely = 0;  ///< Pairs left for a person.
};

/// Commits, a page at a time. Gives a vacancy to each job that has none, so that later crawls find it, and
/// merges those of one vacancy. A job that a person has edited is only offered as a likely duplicate.
StoredJobsReport merge_stored_jobs(db::Connection& db, const StoredJobsMerge& request);

/// Commits. Lets new rows find the jobs that were written before rows were compared. It changes no job, and
/// does its work once, or again after a run that does not merge.
void index_stored_jobs(db::Connection& db, const Dictionaries& dictionaries, const gate::Gate& gate,
                       bool merges);

}  // namespace winnow::store
