#pragma once

#include "domain/jobs/outcomes.hpp"
#include "infra/config/settings.hpp"
#include "infra/store/admin/migrations.hpp"
#include "infra/store/ingest/arrivals.hpp"
#include "infra/store/tasks/outcomes.hpp"
#include "infra/store/tasks/tasks.hpp"
#include "tests/support/test_database.hpp"

namespace winnow::test {

inline outcome::Extracted extracted(const std::string& company = "澄江科技",
                                    Decider engine = Decider::builtin) {
  return {.job = {.title = "后端工程师",
                  .company = {company + "有限公司", company},
                  .category_id = 7,
                  .description = "1. 维护订单服务",
                  .tags = {"服务开发", "团队协作"},
                  .salary = Salary{"10-20K", 10'000, 20'000, PayPeriod::month, 13},
                  .region_codes = {"330100", "110000"}},
          .from = {.engine = engine},
          .skill_ids = store::Ids{5, 3}};
}

/// A migrated database, driven as the claimer and the writer drive it.
struct Store : TestDatabase {
  explicit Store(db::Dialect dialect, db::NameMap names = {}) : TestDatabase(dialect, std::move(names)) {
    store::migrate(db);
  }

  /// Returns their origin.
  std::int64_t add_postings(int rows, bool are_distinct = false) {
    std::vector<store::Incoming> arrivals;
    for (int line = 1; line <= rows; ++line) {
      arrivals.push_back({line, line});
      arrivals.back().posting = {
          .job_title = "仓库管理员",
          .location = "杭州",
          .company = "澄江物流" + std::to_string(line % 7) + "号仓有限公司",
          .description = "岗位职责：负责货物的收发、盘点与记录。任职要求：细心，会用表格软件。"};
      // Or they would be sightings of a few jobs.
      if (are_distinct) arrivals.back().posting->job_title += fmt::format("{}-{}", last_token, line);
    }
    return store::store_arrivals(db, {std::to_string(++last_token), "postings.jsonl"}, arrivals).origin;
  }

  std::vector<Claim> claim(std::size_t credit, TaskKind kind = kinds::posting, std::int64_t owner = 1,
                           const store::Scope& scope = {}) {
    const store::ClaimRequest request{kind, owner, ++last_token, credit, 0, reserved};
    auto result = db.transaction([&] { return store::claim_tasks(db, request, scope); });
    reserved = result.reserved;
    return result.claims;
  }

  /// Takes a result, or a product.
  template <class Result>
  store::Settlement commit(const Claim& claim, Result result) {
    Outcome outcome{claim};
    if constexpr (std::is_convertible_v<Result, Outcome::Result>) {
      outcome.result = std::move(result);
    } else {
      outcome.result = outcome::Done{std::move(result)};
    }
    Settings settings;
    settings.tasks.retry = policy;
    return store::commit_outcomes(db, ids, {&outcome, 1}, settings).front();
  }

  /// Adds a posting, claims it and commits that outcome. Returns its row's id.
  std::int64_t finish_posting(auto result) {
    add_postings(1);
    const Claim taken = claim(1).at(0);
    commit(taken, std::move(result));
    return taken.subject;
  }

  std::int64_t clean_status(std::int64_t id) {
    return one("SELECT clean_status FROM app_job_data WHERE id = " + std::to_string(id));
  }

  store::Ids reserved;
  store::IdBlock ids;
  RetryPolicy policy{.max_attempts = 3, .first_backoff = std::chrono::hours(1)};
  std::int64_t last_token = 0;
};

}  // namespace winnow::test
