#pragma once

#include <boost/json/array.hpp>

#include "infra/store/chunks.hpp"
#include "infra/store/requests.hpp"

// Pairs of jobs, or of companies, that may be one. They stay two until a person says so.
namespace winnow::store {

struct LikelyPage {
  boost::json::array items;
  std::optional<Id> next;
};

/// `kind` is job or company.
LikelyPage likely_duplicates(db::Connection& db, std::string_view kind, const PageRequest& page);

/// Commits, with an audit entry. Throws NotFound or Conflict.
void decide_likely_duplicate(db::Connection& db, const std::string& who, Id id, bool is_same);

}  // namespace winnow::store
