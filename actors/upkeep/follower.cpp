#include "actors/children.hpp"
#include "actors/runtime/periodic.hpp"
#include "infra/log.hpp"
#include "infra/store/jobs/lifecycle.hpp"

namespace winnow {
namespace {

void follow(const PostingSettings& settings, db::Connection& db) {
  if (const std::int64_t rows = settings.update_changed ? store::reopen_changed_rows(db) : 0) {
    log::info("{} finished rows have changed, and will be cleaned again", rows);
  }
  if (const std::int64_t jobs = settings.unlist_invalid ? store::follow_validity(db) : 0) {
    log::info("{} jobs were unlisted or listed again, following their rows' is_valid", jobs);
  }
  const std::chrono::days unseen(settings.unlist_after_days);
  if (const std::int64_t jobs = settings.unlist_after_days > 0 ? store::unlist_unseen(db, unseen) : 0) {
    log::info("{} jobs were unlisted, as no crawl has seen them for {} days", jobs, unseen.count());
  }
}

}  // namespace

Child follower_child(Context& context) {
  const PostingSettings& settings = context.settings.postings;
  // A run that ends when idle must have seen the changes before it can tell.
  if (db::Connection db(context.database); context.run.until_idle) follow(settings, db);
  return periodic_child(context, "follower", settings.follow_period,
                        [&settings] { return std::bind_front(follow, std::cref(settings)); });
}

}  // namespace winnow
