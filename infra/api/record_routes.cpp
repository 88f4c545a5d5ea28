
#include "domain/gate/place.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/api/routes.hpp"
#include "infra/store/ingest/http_batches.hpp"
#include "infra/store/records/results.hpp"
#include "infra/store/reports/learning_report.hpp"

namespace winnow::api {
namespace {

namespace json = boost::json;

constexpr std::size_t max_listed_problems = 1'000;
constexpr std::size_t max_awaited_records = 100;
constexpr std::int64_t max_wait_seconds = 60;

store::IngestRequest request_of(const Call& call, const gate::RuleBase& base) {
  const people::Principal& caller = call.caller;
  const http::Headers& headers = call.request.headers;
  store::IngestRequest request{.sender = caller.who(),
                               .type = call.text("type"),
                               .source = caller.source,
                               .idempotency_key = std::string(http::header(headers, "Idempotency-Key")),
                               .body = call.request.body};
  if (const auto encoding = http::header(headers, "Content-Encoding");
      !encoding.empty() && encoding != "identity")
    throw Refusal(415, Code::body_compressed);
  if (!request.type.empty() && gate::find_named(base.types, request.type) == nullptr) {
    throw Refusal(404,
                  Reason(Code::no_such_type, request.type, joined(base.types, ", ", &gate::DataType::name)));
  }
  if (const std::string source = call.text("source"); !source.empty() && source != caller.source) {
    if (!caller.source.empty()) throw Refusal(403, {Code::source_of_token, caller.source});
    if (gate::find_named(base.sources, source) == nullptr)
      throw Refusal(400, Reason(Code::no_such_source, source));
    request.source = source;
  }
  if (caller.role <= Role::collector && !caller.token.empty())
    request.defaults["collector_id"] = caller.token;
  if (!caller.owner().empty()) request.defaults["owner_id"] = caller.owner();
  if (call.number("wait") > max_wait_seconds)
    throw Refusal(400, {Code::too_many_to_wait, max_awaited_records, max_wait_seconds});
  if (call.number("wait")) request.most_records = max_awaited_records;
  return request;
}

json::object report_json(const store::ArrivalReport& report) {
  json::array problems;
  for (const auto& problem : report.problems | std::views::take(max_listed_problems)) {
    problems.push_back(json::object{{"line", problem.line}, {"cause", problem.cause}});
  }
  json::object body{{"added", report.added},
                    {"known", report.known},
                    {"malformed", report.problems.size()},
                    {"problems", problems}};
  for (const bool of_postings : {false, true}) {
    if (std::ranges::count(report.rows, of_postings, &store::Arrived::is_posting) == 0) continue;
    json::array& ids = body[of_postings ? "posting_ids" : "ids"].emplace_array();
    for (const store::Arrived& row : report.rows)
      ids.push_back(row.is_posting == of_postings ? json::value(std::to_string(row.id)) : json::value());
  }
  return body;
}

/// Answers 200 once every row is settled, or 202 with what there is when the time is up.
void await_results(Call& call, store::ArrivalReport report, std::chrono::seconds wait) {
  using Clock = std::chrono::steady_clock;
  call.again = [report = std::move(report),
                deadline = Clock::now() + wait](db::Connection& db) -> std::optional<http::Response> {
    const bool are_settled = store::are_settled(db, report.rows);
    if (!are_settled && Clock::now() < deadline) return std::nullopt;
    json::object body = report_json(report);
    json::array& results = body["results"].emplace_array();
    for (const store::Arrived& row : report.rows) results.push_back(store::result_of(db, row));
    return json_response(body, are_settled ? 200 : 202);
  };
}

/// Below an operator, each sees only what they sent themselves.
http::Response arrival_result(bool is_posting, Call& call, db::Connection& db) {
  const store::Arrived row{*call.number("id"), is_posting};
  const bool may_see = call.caller.role >= Role::operator_ ||
                       store::origin_name(db, row) == store::origin_name_of(call.caller.who());
  const json::value result = may_see ? store::result_of(db, row) : json::value();
  if (result.is_null()) throw Refusal(404, {Code::no_such_row, row.id});
  return json_response(result);
}

}  // namespace

void add_record_routes(Router& router, Shared& shared) {
  const auto backlog = std::make_shared<store::Backlog>(shared.settings.gate.records.max_backlog);
  const auto ingest = [&shared, backlog](Call& call, db::Connection& db) {
    const store::IngestRequest request = request_of(call, shared.rules.gate(db).rule_base());
    if (backlog->is_full(db, request.type)) throw Refusal(429, Code::backlog_full, 1);
    try {
      const store::ArrivalReport report = store::store_request(db, request);
      if (const auto wait = call.number("wait")) await_results(call, report, std::chrono::seconds(*wait));
      return json_response(report_json(report), 202);
    } catch (const store::KeyReused& error) {
      throw Refusal(422, error.reason);
    }
  };
  router.add("GET", "/api/v1/learning", Role::operator_, [&shared](Call& /*call*/, db::Connection& db) {
    return json_response(
        json::object{{"currency", shared.settings.ai.currency}, {"items", store::learning_report(db)}});
  });
  router.add("POST", "/api/v1/records", Role::crawler, ingest, PoolName::ingest);
  router.add("POST", "/api/v1/records/{type}", Role::crawler, ingest, PoolName::ingest);
  router.add("GET", "/api/v1/records/{id}/result", Role::crawler, std::bind_front(arrival_result, false),
             PoolName::ingest);
  router.add("GET", "/api/v1/postings/{id}/result", Role::crawler, std::bind_front(arrival_result, true),
             PoolName::ingest);
}

}  // namespace winnow::api
