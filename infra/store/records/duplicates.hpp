#pragma once

#include "domain/json.hpp"
#include "infra/store/records/fates.hpp"
#include "infra/store/records/verdicts.hpp"
#include "infra/store/requests.hpp"

// The rows that were held back as duplicates.
//
// A listed one has: id, kind (record, posting), subject_id, original_id, original_stable_id, type, site,
// person, collector, found_ms, is_sent, title and url. A whole one adds record and original, each as it
// arrived.
namespace winnow::store {

/// Inside the transaction of their verdicts. Lists the duplicates, and unlists those that are none any more.
void write_duplicates(db::Connection& db, TaskKind kind, const Inspections& inspections);

/// An absent value matches anything. Those that were sent after all never match.
struct DuplicateFilter {
  std::optional<std::string> type;
  std::optional<std::string> site;
  std::optional<std::string> person;
  std::optional<std::int64_t> since_ms;
  std::optional<std::int64_t> until_ms;  ///< Exclusive.
};

/// Newest first.
json::array list_duplicates(db::Connection& db, const DuplicateFilter& filter, const PageRequest& page);

/// Stops at `most`.
std::int64_t count_duplicates(db::Connection& db, const DuplicateFilter& filter, std::int64_t most);

/// A whole one, or null.
json::value find_duplicate(db::Connection& db, std::int64_t id);

/// All that match, whole and newest first.
void for_each_duplicate(db::Connection& db, const DuplicateFilter& filter,
                        const std::function<void(const json::object&)>& on_duplicate);

/// The keys of a whole one, in order.
std::vector<std::string> duplicate_keys();

struct DuplicateChange {
  enum class Step {
    check,  ///< Judge them again.
    send,   ///< The same, but they are no duplicates, and get ids of their own.
  };

  Step step = Step::check;
  std::optional<Ids> ids;  ///< Without them, all that match the filter.
  DuplicateFilter filter;
};

/// Commits, in small transactions, and notes it in the audit log.
StepResult change_duplicates(db::Connection& db, const std::string& who, const DuplicateChange& change);

}  // namespace winnow::store
