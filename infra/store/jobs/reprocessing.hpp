#pragma once

#include <limits>

#include "infra/db/database.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {

/// Chooses among the rows that Winnow has finished. An empty list means any.
struct FinishedFilter {
  Ids rows;
  std::vector<std::string> engines;  ///< builtin, model, rules, or a model's name.
  Ids categories;
  bool only_other_category = false;
  std::int64_t since_ms = 0;
  std::int64_t until_ms = std::numeric_limits<std::int64_t>::max();
  /// Optional. Gets the source named on import, and the row's URL.
  std::function<bool(const std::string& source, const std::string& url)> is_from;
};

/// Gives the matching rows in pages, by id.
void for_each_finished(db::Connection& db, const FinishedFilter& filter,
                       const std::function<void(const Ids&)>& on_page);

/// Commits. Makes finished rows wait again; their jobs will be updated in place. Returns how many.
std::int64_t reopen_postings(db::Connection& db, std::span<const std::int64_t> ids);

/// Commits. Makes finished rows wait to be sightings again, for which no engine is asked if they have a job.
void review_postings(db::Connection& db, std::span<const std::int64_t> ids);

}  // namespace winnow::store
