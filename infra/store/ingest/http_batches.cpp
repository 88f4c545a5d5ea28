#include "infra/store/ingest/http_batches.hpp"

#include "domain/text/digest.hpp"

namespace winnow::store {

std::string origin_name_of(const std::string& sender) {
  return "a request from " + sender;
}

ArrivalReport store_request(db::Connection& db, const IngestRequest& request) {
  std::vector<Incoming> items = incoming_body(request.body, request.type, request.most_records);
  if (items.empty()) throw UsageError("the body holds no record");
  const std::string body = text::digest_of({request.body});
  const std::string& key = request.idempotency_key;
  const Origin origin{.digest = text::digest_of({"request", request.sender, request.source, request.type, key,
                                                 key.empty() ? body : ""}),
                      .name = origin_name_of(request.sender),
                      .source = request.source,
                      .type = request.type,
                      .defaults = request.defaults,
                      .fingerprint = body};
  return store_arrivals(db, origin, items);
}

bool Backlog::is_full(db::Connection& db, std::string_view type) {
  const bool of_postings = type == gate::job_type;
  Reading& reading = of_postings ? postings_ : records_;
  const auto now = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  if (now < reading.stale_at) return reading.is_full;
  reading.stale_at = now + std::chrono::milliseconds(500);
  lock.unlock();
  const char* query = of_postings ? "backlog_of_postings" : "backlog_of_records";
  const bool is_full = !db.column<std::int64_t>(query, {{"count", limit_ - 1}}).empty();
  lock.lock();
  reading.is_full = is_full;
  return is_full;
}

}  // namespace winnow::store
