#include "infra/store/jobs/reprocessing.hpp"

#include "infra/store/reports/count_cache.hpp"

namespace winnow::store {

namespace {

Ids from_source(db::Connection& db, const FinishedFilter& filter, std::span<const std::int64_t> ids) {
  if (!filter.is_from) return {ids.begin(), ids.end()};
  Ids kept;
  for (const auto& [id, source, url] :
       db.rows<std::int64_t, std::string, std::string>("finished_sources", {{"ids", ids}})) {
    if (filter.is_from(source, url)) kept.push_back(id);
  }
  return kept;
}

}  // namespace

void for_each_finished(db::Connection& db, const FinishedFilter& filter,
                       const std::function<void(const Ids&)>& on_page) {
  const auto search = [&](const char* query, db::Params params) {
    params.insert(params.end(), {{"any_engine", int{filter.engines.empty()}},
                                 {"engines", filter.engines},
                                 {"any_category", int{filter.categories.empty()}},
                                 {"categories", filter.categories},
                                 {"only_fallback", int{filter.only_other_category}},
                                 {"since_ms", filter.since_ms},
                                 {"until_ms", filter.until_ms}});
    for_each_chunk(db.column<std::int64_t>(query, params), [&](auto ids) {
      if (const Ids page = from_source(db, filter, ids); !page.empty()) on_page(page);
    });
  };
  if (!filter.rows.empty()) {
    const std::set unique(filter.rows.begin(), filter.rows.end());
    return for_each_chunk(Ids(unique.begin(), unique.end()),
                          [&](auto ids) { search("finished_among", {{"ids", ids}}); });
  }
  for (std::optional<std::int64_t> after = RowRange().after; after;) {
    const auto last = db.value<std::optional<std::int64_t>>("finished_window", {{"after", *after}});
    search("finished_between", {{"after", *after}, {"last", last.value_or(RowRange().last)}});
    after = last;
  }
}

std::int64_t reopen_postings(db::Connection& db, std::span<const std::int64_t> ids) {
  if (ids.empty()) return 0;
  return db.transaction([&] {
    const std::int64_t reopened = db.execute("posting_reopen", {{"ids", ids}});
    db.execute("posting_redo", {{"ids", ids}});
    note_changed_rows(db, ids);
    return reopened;
  });
}

void review_postings(db::Connection& db, std::span<const std::int64_t> ids) {
  if (ids.empty()) return;
  db.transaction([&] {
    db.execute("posting_reopen", {{"ids", ids}});
    db.execute("sighting_review", {{"ids", ids}});
    note_changed_rows(db, ids);
  });
}

}  // namespace winnow::store
