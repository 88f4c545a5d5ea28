#include "infra/store/arrivals.hpp"

namespace winnow::store {

std::int64_t find_or_create_origin(db::Connection& db, const Origin& origin) {
  return db.transaction([&] {
    db.insert("origin_create",
              std::vector<db::Row>{{origin.digest, origin.name, db::null_if_empty(origin.source)}});
    return db.value<std::int64_t>("origin_find", {{"digest", origin.digest}});
  });
}

std::size_t append_postings(db::Connection& db, std::int64_t origin,
                            std::span<const PostingArrival> arrivals) {
  if (arrivals.empty()) return 0;
  return db.transaction([&] {
    db.value<std::int64_t>("origin_lock", {{"origin", origin}});
    const Ids places = db.column<std::int64_t>(
        "arrival_known",
        {{"origin", origin}, {"first", arrivals.front().place}, {"last", arrivals.back().place}});
    const std::set known(places.begin(), places.end());
    std::vector<db::Row> postings;
    std::vector<db::Row> positions;
    for (const PostingArrival& arrival : arrivals) {
      if (known.contains(arrival.place)) continue;
      const RawPosting& raw = arrival.raw;
      db::Row& row = postings.emplace_back();
      for (const std::string* column : {&raw.job_title, &raw.salary, &raw.location, &raw.company,
                                        &raw.experience, &raw.education, &raw.description, &raw.detail_url}) {
        row.push_back(db::null_if_empty(*column));
      }
      row.emplace_back(int{arrival.is_valid});
      positions.push_back({origin, arrival.place, arrival.line});
    }
    const Ids ids = db.insert_numbered("posting_append", postings);
    for (std::size_t i = 0; i < ids.size(); ++i) positions[i].emplace_back(ids[i]);
    db.insert("arrival_insert", positions);
    return ids.size();
  });
}

Scope scope_of(db::Connection& db, Ids origins) {
  const auto first_row = db.value<std::int64_t>("origin_first_row", {{"origins", origins}});
  return {std::move(origins), first_row};
}

}  // namespace winnow::store
