#pragma once

#include "infra/db/json_rows.hpp"
#include "infra/store/tasks/tasks.hpp"

// Business rows as JSON, for exports and the API.
namespace winnow::store {

struct Report {
  const char* page_query;  ///< Takes :after and :count, and gives ids in order.
  std::vector<std::string> keys;
  boost::json::array (*rows)(db::Connection& db, std::span<const std::int64_t> ids);
};

/// Jobs with the names behind their ids, their relations and their numeric salary.
Report job_report();

Report company_report();

/// Page by page, holding no lock in between.
void for_each_reported(db::Connection& db, const Report& report,
                       const std::function<void(const boost::json::object&)>& on_row);

/// The row that this row's job was made from, or this row if it has no job.
Id row_that_made_job(db::Connection& db, Id row);

/// One row of app_job_data from its arrival to its job. Null if there is no such row.
boost::json::value posting_story(db::Connection& db, std::int64_t id);

}  // namespace winnow::store
