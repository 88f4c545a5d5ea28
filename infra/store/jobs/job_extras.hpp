#pragma once

#include "domain/jobs/extras.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {

struct ExtrasRow {
  Text unused_columns;  ///< Those of its file that app_job_data has no place for, as a JSON object.
  records::StoredResult earlier;
};

std::map<Id, ExtrasRow> load_for_extras(db::Connection& db, std::span<const Id> ids);

/// Inside the transaction that has written these postings' jobs.
void write_extras(db::Connection& db, const std::map<Id, const outcome::Extracted*>& jobs);

}  // namespace winnow::store
