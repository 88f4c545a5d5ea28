#include "infra/store/admin/trial_write.hpp"

#include "infra/store/chunks.hpp"
#include "infra/store/jobs/company_names.hpp"
#include "infra/store/jobs/job_fields.hpp"

namespace winnow::store {
namespace {

struct TrialIsOver : std::exception {};

std::string refusal_for_source(db::Connection& db, std::int64_t source_id) try {
  const auto [job, company, region_row, skill_row, category, region, skill] =
      db.rows<Id, Id, Id, Id, std::optional<Id>, db::Cell, std::optional<Id>>("trial_ids").at(0);
  const db::Row new_company{company + 1, "Winnow trial"};
  const bool needs_company = !unnamed_company(db.queries()).raw.empty();
  db::Row fields = job_fields(db.queries(), {.title = "Winnow trial", .category_id = category.value_or(0)},
                              needs_company ? std::optional(company + 1) : std::nullopt);
  fields.back() = job + 1;
  fields.emplace_back(source_id);
  std::vector<db::Row> regions;
  std::vector<db::Row> skills;
  if (region) regions.push_back({region_row + 1, job + 1, *region});
  if (skill) skills.push_back({skill_row + 1, job + 1, *skill});
  const bool has_category = category.has_value();
  db.transaction([&] {
    db.insert_one("company_insert", new_company);
    require_findable_company(db, new_company[0]);
    if (has_category) {
      db.insert_one("job_insert", fields);
      db.insert("region_insert", regions);
      db.insert("skill_insert", skills);
    }
    throw TrialIsOver();
  });
  return {};
} catch (const TrialIsOver&) {
  return {};
} catch (const db::Error& error) {
  // Another program was first with one of the ids, which says nothing against the table.
  const bool is_race =
      error.kind() == db::Error::Kind::duplicate || error.kind() == db::Error::Kind::conflict;
  return is_race ? "" : error.what();
}

}  // namespace

std::string refusal_of_trial_write(db::Connection& db) {
  const std::string refusal = refusal_for_source(db, 0);
  // A foreign key may demand a row that exists.
  return refusal.empty() ? "" : refusal_for_source(db, db.value<std::int64_t>("posting_last_row"));
}

}  // namespace winnow::store
