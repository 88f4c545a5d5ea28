#pragma once

#include <boost/json/object.hpp>

#include "infra/store/chunks.hpp"

// A person's word on which names are one company. Each commits with an audit entry, and throws UsageError,
// NotFound or Conflict.
namespace winnow::store {

/// The company with its crawled names and the companies that were merged into it. It only reads.
boost::json::object company_with_names(db::Connection& db, Id id);

/// Gives the company's jobs and names, and any profile that the other lacks, to the one that the request
/// names under "into", which is returned. It is disabled, not deleted, as other programs' tables may refer to
/// it.
boost::json::object merge_company(db::Connection& db, const std::string& who, Id id,
                                  const boost::json::object& request);

/// Gives a merged company its names and jobs back, and returns it.
boost::json::object unmerge_company(db::Connection& db, const std::string& who, Id id);

/// Makes a new company of some crawled names and their jobs, and returns it. An empty `short_name` is made
/// from the first of the names.
boost::json::object split_company(db::Connection& db, const std::string& who, Id id,
                                  const std::vector<std::string>& names, const std::string& short_name);

}  // namespace winnow::store
