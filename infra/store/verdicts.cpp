#include "infra/store/verdicts.hpp"

#include "infra/store/anomaly_writing.hpp"
#include "infra/store/arrivals.hpp"

namespace winnow::store {
namespace {

constexpr std::int64_t day_ms = 86'400'000;

db::Value delivery_of(const records::Inspection& record) {
  if (!record.is_accepted() || record.posting) return {};
  return record.has_interface ? "push" : "keep";
}

}  // namespace

void take_keys(db::Connection& db, Inspections& inspections) {
  // In the keys' order, so that two nodes cannot deadlock.
  std::map<std::string_view, std::int64_t> holders;
  for (const auto& [subject, inspection] : inspections) {
    if (!inspection.deduplication_key.empty()) holders.emplace(inspection.deduplication_key, subject);
  }
  if (holders.empty()) return;
  const auto now_ms = db.value<std::int64_t>("clock_ms");
  const auto expiry = [&](std::int64_t subject) {
    return now_ms + inspections.at(subject).window_days * day_ms;
  };
  std::vector<db::Row> offers;
  offers.reserve(holders.size());
  for (const auto& [key, subject] : holders) offers.push_back({key, subject, expiry(subject)});
  db.insert("key_offer", offers);

  const auto stored = db.rows<std::string, std::int64_t, std::int64_t>(
      "key_holders", {{"digests", std::views::keys(holders)}});
  bool is_settled = stored.size() == holders.size();
  for (const auto& [key, holder, expires_ms] : stored) {
    std::int64_t& winner = holders.at(key);
    if (expires_ms > now_ms) {
      winner = holder;
    } else {
      const db::Params params{
          {"digest", key}, {"subject", winner}, {"expires_ms", expiry(winner)}, {"now_ms", now_ms}};
      is_settled = db.execute("key_take_over", params) == 1 && is_settled;
    }
  }
  if (!is_settled)
    throw db::Error(db::Error::Kind::conflict, "another process took or removed an expired key");
  for (auto& [subject, inspection] : inspections) {
    if (inspection.deduplication_key.empty()) continue;
    const std::int64_t holder = holders.at(inspection.deduplication_key);
    if (holder != subject) inspection.mark_duplicate_of(holder);
  }
}

void write_record_verdicts(db::Connection& db, const Inspections& records) {
  std::vector<db::Row> verdicts;
  Ids pushes;
  for (const auto& [id, record] : records) {
    const db::Value delivery = delivery_of(record);
    db::Row& row = verdicts.emplace_back(
        db::Row{id, record.labels.type, gate::name_of(record.verdict), delivery, record.stable_id});
    row.push_back(db::null_if_empty(records::findings_text(record.findings)));
    row.push_back(
        db::null_if_empty(record.verdict == gate::Verdict::duplicate ? std::string_view() : record.changes));
    if (delivery.text() == "push") pushes.push_back(id);
    if (record.posting) repost(db, id, *record.posting);
  }
  db.insert("verdict_put", verdicts);
  enqueue_tasks(db, TaskKind::push, pushes);
  write_anomalies(db, TaskKind::record, records);
}

void write_posting_verdicts(db::Connection& db, const Inspections& postings) {
  if (postings.empty()) return;
  std::vector<db::Row> fixes;
  for (const auto& [id, posting] : postings) {
    if (posting.changes.empty()) continue;
    fixes.push_back({id, db::null_if_empty(records::findings_text(posting.findings)), posting.changes});
  }
  db.execute("posting_fix_delete", {{"ids", std::views::keys(postings)}});
  db.insert("posting_fix_insert", fixes);
  write_anomalies(db, TaskKind::posting, postings);
}

}  // namespace winnow::store
