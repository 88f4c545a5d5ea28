#include "infra/store/ingest/arrivals.hpp"

#include "domain/records/submission.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::store {
namespace {

constexpr std::size_t type_chars = 64;
constexpr std::size_t source_chars = 100;
constexpr std::size_t problem_chars = 1'000;
constexpr std::int64_t small_scope_rows = 10'000;

std::string defaults_text(const Origin& origin) {
  boost::json::object defaults;
  for (const auto& [field, value] : origin.defaults) defaults[field] = text::storable(value);
  return records::text_of(defaults);
}

std::int64_t lock_origin(db::Connection& db, const Origin& origin) {
  db.insert(
      "origin_touch",
      std::vector<db::Row>{
          {origin.digest, origin.name, db::null_if_empty(text::first_chars(origin.source, source_chars)),
           db::null_if_empty(text::first_chars(origin.type, type_chars)),
           db::null_if_empty(defaults_text(origin)), db::null_if_empty(origin.fingerprint)}});
  const auto [id, fingerprint] =
      db.rows<std::int64_t, std::string>("origin_identify", {{"digest", origin.digest}}).at(0);
  if (fingerprint != origin.fingerprint) throw KeyReused("this Idempotency-Key was used for another body");
  return id;
}

db::Params range_of(std::int64_t origin, std::span<const Incoming> items) {
  return {{"origin", origin}, {"first", items.front().place}, {"last", items.back().place}};
}

Ids append_postings(db::Connection& db, std::int64_t origin, const std::vector<const Incoming*>& items) {
  std::vector<db::Row> postings;
  std::vector<db::Row> positions;
  for (const Incoming* item : items) {
    const RawPosting& raw = *item->posting;
    db::Row& row = postings.emplace_back();
    for (const std::string* column : {&raw.job_title, &raw.salary, &raw.location, &raw.company,
                                      &raw.experience, &raw.education, &raw.description, &raw.detail_url}) {
      row.push_back(db::null_if_empty(*column));
    }
    row.emplace_back(int{item->is_valid});
    positions.push_back({origin, item->place, item->line, db::null_if_empty(records::text_of(item->extra)),
                         db::null_if_empty(item->crawl.crawled_at), db::null_if_empty(item->crawl.posted_at),
                         db::null_if_empty(item->crawl.site)});
  }
  Ids ids = db.insert_numbered("posting_append", postings);
  for (std::size_t i = 0; i < ids.size(); ++i) positions[i].emplace_back(ids[i]);
  db.insert("arrival_insert", positions);
  return ids;
}

db::Row record_row(std::int64_t origin, const Incoming& item) {
  db::Row row{origin, item.place, item.line,
              db::null_if_empty(text::first_chars(item.problem, problem_chars))};
  row.emplace_back(item.text);
  return row;
}

ArrivalReport store_new(db::Connection& db, const Origin& origin, std::span<const Incoming> items) {
  ArrivalReport report{.origin = lock_origin(db, origin)};
  if (items.empty()) return report;
  const db::Params range = range_of(report.origin, items);
  std::map<Id, Arrived> by_place;
  for (const auto& [place, id] : db.rows<Id, Id>("postings_at_places", range)) by_place[place] = {id, true};
  for (const auto& [place, id] : db.rows<Id, Id>("records_at_places", range)) by_place[place] = {id};

  std::vector<const Incoming*> postings;
  std::vector<db::Row> records;
  for (const Incoming& item : items) {
    const bool is_known = by_place.contains(item.place);
    if (item.problem.empty()) {
      ++(is_known ? report.known : report.added);
    } else {
      report.problems.push_back({item.line, item.problem});
    }
    if (is_known || (!item.problem.empty() && !origin.quarantines_problems)) continue;
    if (item.posting) {
      postings.push_back(&item);
    } else {
      records.push_back(record_row(report.origin, item));
    }
  }
  for (std::size_t index = 0; const Id id : append_postings(db, report.origin, postings))
    by_place[postings[index++]->place] = {id, true};
  db.insert("record_insert", records);
  if (origin.is_gated && !records.empty()) {
    // Reading the ids back spares MySQL a statement for each row.
    Ids fresh;
    for (const auto& [place, id] : db.rows<Id, Id>("records_at_places", range)) {
      if (by_place.try_emplace(place, id).second) fresh.push_back(id);
    }
    enqueue_tasks(db, kinds::record, fresh);
  }
  for (const Incoming& item : items) report.rows.push_back(by_place[item.place]);
  return report;
}

}  // namespace

std::string digest_with_reading(std::string_view input, const Origin& origin) {
  return text::digest_of({input, origin.type, origin.source, defaults_text(origin)});
}

ArrivalReport store_arrivals(db::Connection& db, const Origin& origin, std::span<Incoming> items) {
  ArrivalReport report;
  const auto store = [&](std::span<Incoming> part) {
    const ArrivalReport stored = db.transaction([&] { return store_new(db, origin, part); });
    report.origin = stored.origin;
    report.added += stored.added;
    report.known += stored.known;
    report.rows.insert(report.rows.end(), stored.rows.begin(), stored.rows.end());
    report.problems.insert(report.problems.end(), stored.problems.begin(), stored.problems.end());
  };
  if (items.empty()) store(items);
  write_isolating(items, store, [&](Incoming& item, const db::Error& error) {
    const Incoming refused =
        unreadable(item.posting ? records::text_of(records::record_of(*item.posting)) : item.text,
                   std::string("the database refused it: ") + error.what());
    item = {item.place, item.line, refused.text, refused.problem};
    store({&item, 1});
  });
  return report;
}

void repost(db::Connection& db, std::int64_t record_id, const RawPosting& posting) {
  for (const auto& [origin, place, line] :
       db.rows<std::int64_t, std::int64_t, std::int64_t>("record_position", {{"id", record_id}})) {
    const Incoming item{.place = place, .line = line, .posting = posting};
    if (db.rows<Id, Id>("postings_at_places", range_of(origin, {&item, 1})).empty())
      append_postings(db, origin, {&item});
  }
}

Scope scope_of(db::Connection& db, Ids origins) {
  const auto first_row = db.value<std::int64_t>("origin_first_row", {{"origins", origins}});
  const bool is_small = db.value<std::int64_t>("posting_last_row") - first_row < small_scope_rows;
  return {std::move(origins), first_row, is_small};
}

}  // namespace winnow::store
