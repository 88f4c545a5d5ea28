#include "infra/store/jobs/postings.hpp"

#include <array>

#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"
#include "infra/db/clock.hpp"

namespace winnow::store {

std::string_view name_of(CleanStatus status, bool is_valid) {
  constexpr std::array<std::string_view, 5> names{"waiting", "in_progress", "written", "discarded", "parked"};
  if (status == CleanStatus::waiting && !is_valid) return "invalid";
  const auto index = static_cast<std::size_t>(status);
  return index < names.size() ? names[index] : "unknown";
}

std::map<std::int64_t, StoredPosting> load_postings(db::Connection& db, std::span<const std::int64_t> ids) {
  std::map<std::int64_t, StoredPosting> postings;
  const db::Clock clock(db);
  db.each_row("posting_load", {{"ids", ids}}, 21, [&](std::span<db::Cell> cells) {
    // SQLite stores whatever bytes a crawler gave it.
    const auto column = [&](std::size_t index) {
      return text::storable(db::read_cell<std::string>(cells[index]));
    };
    const auto number = [&](std::size_t index) { return db::read_cell<std::int64_t>(cells[index]); };
    const auto redo = static_cast<Redo>(number(10));
    const bool is_redone = redo == Redo::read_again;
    postings[db::read_cell<std::int64_t>(cells[8])] = {
        .raw = {column(0), column(1), column(2), column(3), column(4), column(5), column(6), column(7)},
        .source = column(11),
        .is_written = cells[9] && !is_redone,
        .is_known = (cells[9] || cells[12] || cells[13]) && !is_redone,
        .has_job = cells[9] && (!cells[13] || number(13) == number(9)),
        .created_ms = clock.ms_of(cells[17]).value_or(clock.now_ms()),
        .crawl = {column(18), column(19), column(20)},
        .record = {column(14), number(15), number(16), redo}};
  });
  return postings;
}

void set_clean_status(db::Connection& db, std::span<const std::int64_t> ids, CleanStatus status) {
  if (!ids.empty()) db.execute("posting_set_status", {{"ids", ids}, {"status", static_cast<int>(status)}});
}

std::int64_t park_rows_past_max_id(db::Connection& db) {
  return db.transaction([&] { return db.execute("posting_park_past_max_id"); });
}

std::string digest_of(const RawPosting& raw) {
  return text::digest_of({raw.job_title, raw.salary, raw.location, raw.company, raw.experience, raw.education,
                          raw.description, raw.detail_url});
}

}  // namespace winnow::store
