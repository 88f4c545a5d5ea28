#pragma once

#include <boost/json/array.hpp>

#include "infra/store/chunks.hpp"

namespace winnow::store {

/// The keys that `add_job_details` gives each job, in order.
std::vector<std::string> job_detail_keys();

/// Adds what someone who publishes or analyses these reported jobs needs: their dates, sites and links, and
/// values in words or in comparable figures.
void add_job_details(db::Connection& db, std::span<const Id> ids, boost::json::array& jobs);

/// Those that have changed since then.
Ids jobs_changed_since(db::Connection& db, std::span<const Id> ids, std::int64_t since_ms);

}  // namespace winnow::store
