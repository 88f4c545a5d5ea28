#include "infra/store/records/retention.hpp"

#include "domain/records/tallies.hpp"
#include "infra/store/anomalies/anomaly_writing.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/reports/field_counts.hpp"

namespace winnow::store {
namespace {

const std::initializer_list<const char*> record_deletions{"extraction_delete_of_records",
                                                          "old_verdicts_delete", "old_records_delete"};

/// An id stays taken when its key has gone.
void remove_keys(db::Connection& db, const db::Params& expired) {
  std::vector<db::Row> used;
  for (const auto& [digest, fingerprint] : db.rows<std::string, std::int64_t>("old_keys_lock", expired)) {
    if (fingerprint != 0) used.push_back({digest, fingerprint});
  }
  db.insert("used_id_put", used);
  db.execute("old_keys_delete", expired);
}

void remove_holders(db::Connection& db, const db::Params& expired) {
  db.execute("old_holders_delete", expired);
}

void remove_first_prints(db::Connection& db, const db::Params& expired) {
  db.execute("old_first_prints_delete", expired);
}

}  // namespace

template <class Key>
bool RetentionPass::expired_rows(db::Connection& db, const char* page, Key& after,
                                 void (*remove)(db::Connection&, const db::Params&)) {
  const auto rows = db.rows<Key, std::int64_t>(page, {{"after", after}, {"count", chunk_rows}});
  std::vector<Key> expired;
  for (const auto& [key, expires_ms] : rows) {
    if (expires_ms <= now_ms_) expired.push_back(key);
    after = key;
  }
  if (!expired.empty()) db.transaction([&] { remove(db, {{"ids", expired}, {"now_ms", now_ms_}}); });
  return rows.empty();
}

bool RetentionPass::advance(db::Connection& db) {
  // What refers to a row goes before it.
  const std::vector<std::function<bool()>> stages{
      [&] { return anomalies(db, anomaly_state::resolved, settings_.closed_anomalies); },
      [&] { return anomalies(db, anomaly_state::dismissed, settings_.closed_anomalies); },
      [&] { return anomalies(db, anomaly_state::open, settings_.open_anomalies); },
      [&] { return old_rows(db, "old_duplicates_page", nullptr, {"old_duplicates_delete"}); },
      [&] { return old_rows(db, "old_records_page", "old_records_done", record_deletions); },
      // A posting's position is kept for as long as the crawler's table has its row.
      [&] {
        return old_rows(db, "old_arrivals_page", "old_arrivals_orphaned",
                        {"old_arrivals_delete", "posting_fix_delete"});
      },
      [&] { return old_rows(db, "old_origins_page", nullptr, {"old_origins_delete"}); },
      [&] { return expired_rows(db, "old_keys_page", cursor_.key, remove_keys); },
      [&] { return expired_rows(db, "old_holders_page", cursor_.id, remove_holders); },
      [&] { return expired_rows(db, "old_first_prints_page", cursor_.id, remove_first_prints); },
      [&] { return tallies(db); }};
  if (stage_ < stages.size() && stages[stage_]()) {
    ++stage_;
    cursor_ = {};
  }
  return stage_ == stages.size();
}

std::int64_t RetentionPass::before_ms(std::optional<RetentionSettings::Time> kept) const {
  return kept ? now_ms_ - kept->count() : 0;
}

db::Params RetentionPass::ages_of(std::span<const std::int64_t> ids) const {
  return {{"ids", ids},
          {"before_ms", before_ms(settings_.records)},
          {"unexported_before_ms", before_ms(settings_.unexported_records)}};
}

bool RetentionPass::anomalies(db::Connection& db, std::string_view state,
                              std::optional<RetentionSettings::Time> kept) {
  Ids page;
  for (const auto& [id, found_ms] :
       db.rows<Id, std::int64_t>("old_anomalies_page", {{"state", state},
                                                        {"before_ms", before_ms(kept)},
                                                        {"after_ms", cursor_.time_ms},
                                                        {"after", cursor_.id},
                                                        {"count", chunk_rows}})) {
    page.push_back(id);
    cursor_ = {id, found_ms};
  }
  if (page.empty()) return true;
  db.transaction([&] {
    Ids old;
    Ids amended;
    for (const auto& [id, found_ms, findings, subject, is_amended] :
         db.rows<Id, std::int64_t, std::string, Id, bool>(
             "old_anomalies_lock",
             db::with(ages_of(page), {{"state", state}, {"changed_before_ms", before_ms(kept)}}))) {
      unlist_rules(db, id, found_ms, findings);
      old.push_back(id);
      if (is_amended) amended.push_back(subject);
    }
    for (const char* query : {"anomaly_labels_delete", "old_anomalies_delete"})
      db.execute(query, {{"ids", old}});
    if (amended.empty()) return;
    // At once, as a record that is reprocessed without its edits would come out wrong.
    const Ids spent = db.column<Id>("old_records_done", ages_of(amended));
    for (const char* query : record_deletions) db.execute(query, {{"ids", spent}});
  });
  return false;
}

bool RetentionPass::old_rows(db::Connection& db, const char* page, const char* unused,
                             std::initializer_list<const char*> deletions) {
  Ids old;
  for (const auto& [id, time_ms] :
       db.rows<Id, std::int64_t>(page, {{"after", cursor_.id}, {"count", chunk_rows}})) {
    if (time_ms < before_ms(settings_.records)) old.push_back(id);
    cursor_.id = id;
  }
  if (old.empty()) return true;
  if (unused != nullptr) old = db.column<Id>(unused, ages_of(old));
  if (old.empty()) return false;
  db.transaction([&] {
    for (const char* query : deletions) db.execute(query, ages_of(old));
  });
  return false;
}

bool RetentionPass::tallies(db::Connection& db) const {
  using enum records::Dimension;
  prune_field_counts(db, now_ms_);
  bool is_done = true;
  for (const records::Dimension dimension : {rule, person, collector, site, type}) {
    for (const std::int64_t hours : records::period_hours) {
      db::Params params{{"dimension", name_of(dimension)}, {"hours", hours}};
      const auto first = db.value<std::optional<std::int64_t>>("old_tallies_first", params);
      if (!first || (*first + hours) * records::hour_ms > before_ms(settings_.statistics)) continue;
      params.emplace_back("first_hour", *first);
      db.transaction([&] { db.execute("old_tallies_delete", params); });
      is_done = false;
    }
  }
  return is_done;
}

}  // namespace winnow::store
