#include "infra/api/service.hpp"

#include <atomic>

#include "domain/reasons/codes.hpp"
#include "domain/text/digest.hpp"
#include "infra/api/openapi.hpp"
#include "infra/api/pool.hpp"
#include "infra/api/routes.hpp"
#include "infra/log.hpp"
#include "infra/store/admin/credentials.hpp"

namespace winnow::api {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t megabyte = 1 << 20;

/// More than can wait in the queues, so some connection can always make way for a new one.
constexpr std::size_t max_connections = 2'048;

/// An instant route trusts a credential for a second. After that it asks the database, but if that takes
/// longer than its patience, it trusts what it learnt within the hour.
constexpr auto trusted_unasked = 1s;
constexpr double patience_seconds = 0.2;
constexpr auto trusted_in_outage = 1h;

/// A request on its way to exactly one answer.
class Exchange {
 public:
  Exchange(http::Incoming request, http::Responder reply)
      : call{std::move(request)}, reply_(std::move(reply)) {}

  ~Exchange() {
    answer([]() -> http::Response { throw Refusal(503, Code::server_stopping, 1); });
  }

  /// Only the first call runs `respond`.
  void answer(const std::function<http::Response()>& respond) {
    if (answered_.exchange(true)) return;
    http::Response response;
    try {
      response = respond();
    } catch (...) {
      response = response_to_exception(call);
    }
    add_safe_headers(response);
    reply_(std::move(response));
  }

  void answer_with_exception() {
    answer([]() -> http::Response { throw; });
  }

  void answer_instantly(const std::optional<people::Principal>& caller) {
    answer([&] {
      admit(call, *route, caller);
      return route->instant_handler(call);
    });
  }

  void let_body_in(const std::function<std::optional<people::Principal>()>& find_caller) {
    answer([&] {
      admit(call, *route, find_caller());
      return http::Response{100};
    });
  }

  Call call;
  const Route* route = nullptr;
  std::string credential;

 private:
  http::Responder reply_;
  std::atomic<bool> answered_ = false;
};

http::Response file_response(const Call& call, const StaticFile& file) {
  const std::string tag = '"' + text::digest_of({file.content}) + '"';
  http::Response response{
      200, {{"Content-Type", file.content_type}, {"Cache-Control", "no-cache"}, {"ETag", tag}}};
  if (http::header(call.request.headers, "If-None-Match") == tag) {
    response.status = 304;
  } else {
    response.body = file.content;
  }
  return response;
}

void log_failure(const std::function<void()>& chore) {
  try {
    chore();
  } catch (const std::exception& error) {
    log::debug("a chore after a request failed: {}", error.what());
  }
}

}  // namespace

struct Service::Parts {
  Parts(const Settings& settings, db::Database& database)
      : shared{settings},
        pools{{{database, {4, 256, 64 * megabyte}},
               {database, {2, 16, 32 * megabyte}},
               {database, {3, 1'024, 64 * megabyte}},
               {database, {1, 16, megabyte}}}},
        credential_checks(database, {1, 256, megabyte}) {}

  /// Refuses what it can from the header alone, so that no stranger's body is read. The request's handling
  /// checks the caller again.
  std::size_t screen(http::Incoming header, http::Responder reply) {
    const auto exchange = std::make_shared<Exchange>(std::move(header), std::move(reply));
    try {
      if (!find_route(*exchange)) return 0;
      if (exchange->credential.empty()) {
        exchange->let_body_in([] { return people::Principal{}; });
        return http::small_body_bytes;
      }
      // What is remembered may be stale, so it can let a body in but not refuse one.
      auto caller = shared.callers.recall(exchange->credential, trusted_in_outage);
      if (caller && caller->role >= exchange->route->least_role) {
        exchange->let_body_in([&] { return caller; });
      } else {
        submit(*exchange, [this, exchange](db::Connection& db) {
          exchange->let_body_in([&] { return identify(exchange->credential, db); });
        });
      }
      return pool_of(*exchange->route).most_bytes();
    } catch (...) {
      exchange->answer_with_exception();
      return 0;
    }
  }

  void receive(http::Incoming request, http::Responder reply) {
    const auto exchange = std::make_shared<Exchange>(std::move(request), std::move(reply));
    try {
      if (!find_route(*exchange)) return;
      if (exchange->route->instant_handler) return dispatch_instant(exchange);
      submit(*exchange, [this, exchange](db::Connection& db) { handle(exchange, db); });
    } catch (...) {
      exchange->answer_with_exception();
    }
  }

  /// False if a file has answered the request.
  bool find_route(Exchange& exchange) const {
    Call& call = exchange.call;
    exchange.route = router.match(call);
    if (exchange.route == nullptr) {
      const auto file = router.file_for(call);
      if (!file) throw Refusal(404, Code::no_such_path);
      exchange.answer([&] { return file_response(call, *file); });
      return false;
    }
    exchange.credential = presented_credential(call, *exchange.route);
    return true;
  }

  Pool& pool_of(const Route& route) {
    return route.instant_handler ? credential_checks : pools.at(static_cast<std::size_t>(route.pool));
  }

  void submit(const Exchange& exchange, Pool::Job job) {
    if (!pool_of(*exchange.route).submit(exchange.call.request.body.size(), std::move(job)))
      throw Refusal(429, Code::server_busy, 1);
  }

  void dispatch_instant(const std::shared_ptr<Exchange>& exchange) {
    if (exchange->credential.empty()) return exchange->answer_instantly(people::Principal{});
    if (const auto caller = shared.callers.recall(exchange->credential, trusted_unasked))
      return exchange->answer_instantly(caller);
    const auto earlier = shared.callers.recall(exchange->credential, trusted_in_outage);
    const auto check = [this, exchange, earlier](db::Connection& db) {
      try {
        const auto found = identify(exchange->credential, db);
        exchange->answer_instantly(found);
        touch(found, db);
      } catch (...) {
        earlier ? exchange->answer_instantly(earlier) : exchange->answer_with_exception();
      }
    };
    if (!credential_checks.submit(exchange->call.request.body.size(), check) && !earlier)
      throw Refusal(503, Code::database_too_slow, 2);
    if (earlier) {
      listening.wait(false);
      server->after(patience_seconds, [exchange, earlier] { exchange->answer_instantly(earlier); });
    }
  }

  std::optional<people::Principal> identify(const std::string& credential, db::Connection& db) {
    auto found = store::find_credential(db, credential);
    shared.callers.remember(credential, found);
    return found;
  }

  static void touch(const std::optional<people::Principal>& found, db::Connection& db) {
    if (found && found->needs_touch) log_failure([&] { store::touch_credential(db, found->credential_id); });
  }

  void handle(const std::shared_ptr<Exchange>& exchange, db::Connection& db) {
    Call& call = exchange->call;
    std::optional<people::Principal> found;
    try {
      if (!exchange->credential.empty()) {
        found = identify(exchange->credential, db);
        admit(call, *exchange->route, found);
      }
      http::Response response = exchange->route->handler(call, db);
      call.again ? ask_again(exchange, std::move(response))
                 : exchange->answer([&] { return std::move(response); });
    } catch (...) {
      exchange->answer_with_exception();
    }
    touch(found, db);
    if (call.afterwards) log_failure([&] { call.afterwards(db); });
  }

  /// A request that waits holds neither a thread nor its body.
  void ask_again(const std::shared_ptr<Exchange>& exchange, http::Response first,
                 double delay_seconds = 0.03) {
    exchange->call.request.body = std::string();
    const auto ask = [=, this](db::Connection& db) {
      std::optional<http::Response> response = first;
      log_failure([&] { response = exchange->call.again(db); });
      if (!response) return ask_again(exchange, first, std::min(delay_seconds * 1.3, 0.5));
      exchange->answer([&] { return std::move(*response); });
    };
    listening.wait(false);
    server->after(delay_seconds, [=, this] {
      if (!pool_of(*exchange->route).submit(0, ask)) exchange->answer([&] { return first; });
    });
  }

  Shared shared;
  Router router;
  std::array<Pool, 4> pools;  ///< By PoolName.
  Pool credential_checks;
  std::atomic<bool> listening = false;  ///< The server's thread starts a moment before `server` is set.
  std::unique_ptr<http::Server> server;
};

Service::Service(const Settings& settings, db::Database& database,
                 const std::function<void(Router&)>& add_routes)
    : parts_(std::make_unique<Parts>(settings, database)) {
  Router& router = parts_->router;
  router.add_instant("GET", "/healthz", Role::anyone,
                     [](Call&) { return json_response(boost::json::object{{"status", "ok"}}); });
  router.add_instant("GET", "/api/v1/openapi.json", Role::crawler, [](Call&) {
    return http::Response{200, {{"Content-Type", "application/json"}}, openapi_json()};
  });
  for (const auto add : {add_session_routes, add_people_routes, add_rule_routes, add_trial_routes,
                         add_extraction_routes, add_record_routes, add_anomaly_routes, add_duplicate_routes,
                         add_accepted_routes, add_posting_routes, add_merge_routes, add_alert_routes}) {
    add(router, parts_->shared);
  }
  add_routes(router);
}

Service::~Service() {
  for (Pool& pool : parts_->pools) pool.stop();
  parts_->credential_checks.stop();
}

std::string Service::listen(const std::string& address) {
  const HttpSettings& settings = parts_->shared.settings.http;
  parts_->server = std::make_unique<http::Server>(
      http::ServerOptions{.listen = address,
                          .max_connections = max_connections,
                          .certificate_file = settings.certificate,
                          .key_file = settings.key,
                          .screen = std::bind_front(&Parts::screen, parts_.get())},
      std::bind_front(&Parts::receive, parts_.get()));
  parts_->listening = true;
  parts_->listening.notify_all();
  return parts_->server->url();
}

const std::string& Service::setup_secret() const {
  return parts_->shared.setup_secret;
}

}  // namespace winnow::api
