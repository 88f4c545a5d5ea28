#include "infra/store/reprocessing.hpp"

namespace winnow::store {

void for_each_finished(db::Connection& db, const FinishedFilter& filter,
                       const std::function<void(const Ids&)>& on_page) {
  for (std::int64_t after = -1;;) {
    const auto rows = db.rows<std::int64_t, std::string, std::string>(
        "finished_postings", {{"after", after},
                              {"count", chunk_rows},
                              {"any_id", int{filter.rows.empty()}},
                              {"ids", filter.rows},
                              {"any_engine", int{filter.engines.empty()}},
                              {"engines", filter.engines},
                              {"any_category", int{filter.categories.empty()}},
                              {"categories", filter.categories},
                              {"only_fallback", int{filter.only_other_category}},
                              {"since_ms", filter.since_ms},
                              {"until_ms", filter.until_ms}});
    if (rows.empty()) return;
    Ids page;
    for (const auto& [id, source, url] : rows) {
      if (!filter.is_from || filter.is_from(source, url)) page.push_back(id);
      after = id;
    }
    if (!page.empty()) on_page(page);
  }
}

std::int64_t reopen_postings(db::Connection& db, std::span<const std::int64_t> ids) {
  if (ids.empty()) return 0;
  return db.transaction([&] {
    const std::int64_t reopened = db.execute("posting_reopen", {{"ids", ids}});
    db.execute("posting_redo", {{"ids", ids}});
    return reopened;
  });
}

}  // namespace winnow::store
