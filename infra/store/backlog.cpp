#include "infra/store/backlog.hpp"

#include <limits>

#include "infra/store/job_skills.hpp"
#include "infra/store/postings.hpp"

namespace winnow::store {
namespace {

constexpr std::int64_t before_all = std::numeric_limits<std::int64_t>::min() + 1;

db::Params page_after(std::int64_t id) {
  return {{"after", id}, {"count", 500}};
}

template <class OnPage>
void each_page(db::Connection& db, const char* query, OnPage on_page) {
  for (auto ids = db.column<std::int64_t>(query, page_after(before_all)); !ids.empty();
       ids = db.column<std::int64_t>(query, page_after(ids.back())))
    on_page(ids);
}

}  // namespace

void forecast_companies(db::Connection& db, eval::Forecast& forecast, bool with_waiting) {
  for (std::int64_t after = before_all;;) {
    const auto rows = db.rows<std::int64_t, std::string, int>("backlog_companies", page_after(after));
    if (rows.empty()) return;
    for (const auto& [id, name, number] : rows) {
      const auto status = static_cast<CompanyStatus>(number);
      const bool waits = status == CompanyStatus::incomplete || status == CompanyStatus::in_progress;
      forecast.know_company(name);
      if (with_waiting && waits && !is_anonymous_company(name)) forecast.add(CompanySubject{name});
      after = id;
    }
  }
}

void forecast_postings(db::Connection& db, eval::Forecast& forecast) {
  each_page(db, "backlog_postings", [&](std::span<const std::int64_t> ids) {
    for (const auto& [id, posting] : load_postings(db, ids))
      if (!posting.is_written) forecast.add_posting(posting.raw, posting.source);
  });
  each_page(db, "backlog_skills", [&](std::span<const std::int64_t> ids) {
    for (auto& [id, job] : load_skill_subjects(db, ids)) forecast.add(std::move(job));
  });
}

}  // namespace winnow::store
