#include "infra/store/jobs/backlog.hpp"

#include <limits>

#include "infra/store/jobs/job_skills.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/reused_ids.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow::store {
namespace {

Paging whole_backlog() {
  return {.after = std::numeric_limits<Id>::min() + 1, .count = 500};
}

}  // namespace

bool has_company(db::Connection& db, const std::string& short_name) {
  return !db.rows<std::int64_t, std::string>("company_by_short_name", {{"names", short_name}}).empty();
}

void forecast_companies(db::Connection& db, eval::Forecast& forecast) {
  for (const char* query : {"backlog_companies", "backlog_companies_in_progress"}) {
    for_each_page(db, query, whole_backlog(), [&](std::span<const std::int64_t> ids) {
      for (const auto& [id, name] : db.rows<std::int64_t, std::string>("company_load", {{"ids", ids}}))
        forecast.add_company(name);
    });
  }
}

void forecast_postings(db::Connection& db, eval::Forecast& forecast) {
  for_each_page(db, "backlog_postings", whole_backlog(), [&](std::span<const std::int64_t> ids) {
    for (const Ids& part : in_light_parts(db, "posting_sizes", ids)) {
      const auto postings = load_postings(db, part);
      const auto renewed = rows_with_new_text(db, postings);
      for (const auto& [id, posting] : postings)
        if (!posting.is_written || renewed.contains(id)) forecast.add_posting(posting.raw, posting.source);
    }
  });
  for_each_page(db, "backlog_skills", whole_backlog(), [&](std::span<const std::int64_t> ids) {
    for (const auto& [id, job] : load_skill_subjects(db, ids)) forecast.add_skills(job);
  });
}

}  // namespace winnow::store
