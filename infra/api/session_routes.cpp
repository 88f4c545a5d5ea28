#include <fmt/core.h>

#include "domain/json.hpp"
#include "domain/people/throttle.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/api/routes.hpp"
#include "infra/log.hpp"
#include "infra/store/admin/credentials.hpp"
#include "infra/store/admin/people.hpp"

namespace winnow::api {
namespace {

using people::Person;

http::Response caller_response(const people::Principal& caller) {
  const auto or_null = [](const std::string& text) {
    return text.empty() ? json::value() : json::value(text);
  };
  return json_response(json::object{
      {"role", name_of(caller.role)}, {"person", or_null(caller.person)}, {"token", or_null(caller.token)}});
}

/// Whatever takes a password runs in the pool for them, whose one thread also guards the throttle.
class Sessions {
 public:
  explicit Sessions(Shared& shared) : shared_(shared) {}

  http::Response set_up(Call& call, db::Connection& db) {
    const http::Fields fields(call.body(), {"secret", "name", "password"});
    if (store::has_admin(db)) throw Refusal(409, Code::already_set_up);
    if (people::secret_digest(fields.required_text("secret")) != people::secret_digest(shared_.setup_secret))
      throw Refusal(403, Code::wrong_setup_link);
    const Person admin{.name = name_in(fields),
                       .role = Role::admin,
                       .password_hash = people::hash_password(fields.required_text("password"))};
    return start(store::add_first_person(db, admin), db);
  }

  http::Response log_in(Call& call, db::Connection& db) {
    const http::Fields fields(call.body(), {"name", "password"});
    const auto person = verify(call, db, name_in(fields), fields.required_text("password"));
    if (!person) throw Refusal(401, Code::wrong_login);
    return start(*person, db);
  }

  http::Response log_out(Call& call, db::Connection& db) {
    require_session(call);
    store::close_session(db, call.caller.credential_id);
    shared_.callers.forget(
        [&](const auto& known) { return known.credential_id == call.caller.credential_id; });
    return with_cookie(no_content(), "", {});
  }

  http::Response change_password(Call& call, db::Connection& db) {
    require_session(call);
    const http::Fields fields(call.body(), {"current_password", "password"});
    const std::string& name = call.caller.person;
    if (!verify(call, db, name, fields.required_text("current_password")))
      throw Refusal(400, Code::wrong_password);
    const std::string hash = people::hash_password(fields.required_text("password"));
    const Person person =
        store::change_person(db, name, name, [&](Person& own) { own.password_hash = hash; });
    shared_.callers.forget([&](const auto& known) { return known.person == name; });
    return start(person, db);
  }

 private:
  static std::string name_in(const http::Fields& fields) {
    return std::string(text::trim(fields.required_text("name")));
  }

  static void require_session(const Call& call) {
    if (!call.caller.token.empty()) throw Refusal(400, Code::login_only);
  }

  std::optional<Person> verify(const Call& call, db::Connection& db, const std::string& name,
                               const std::string& password) {
    const std::string& address = call.request.peer;
    const auto now = std::chrono::steady_clock::now();
    if (const auto wait = static_cast<int>(throttle_.wait(name, address, now).count()); wait > 0)
      throw Refusal(429, Reason(Code::too_many_guesses, wait), wait);
    auto person = store::find_person(db, name);
    if (!people::is_password(person && person->can_log_in() ? person->password_hash : "", password)) {
      throttle_.failed(name, address, now);
      // An unknown name may be a password that was typed into the wrong box.
      log::warning("a login from {} as {} failed", address, person ? name : "an unknown person");
      return {};
    }
    throttle_.succeeded(name, address, now);
    return person;
  }

  http::Response start(const Person& person, db::Connection& db) const {
    const auto life = shared_.settings.http.session;
    return with_cookie(caller_response({person.role, person.name}),
                       store::open_session(db, person.name, life), life);
  }

  http::Response with_cookie(http::Response response, const std::string& secret,
                             std::chrono::milliseconds life) const {
    const HttpSettings& http = shared_.settings.http;
    const bool is_secure = !http.certificate.empty() || http.public_url.starts_with("https:");
    response.headers.emplace_back(
        "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", session_cookie,
                                  secret, life.count() / 1'000, is_secure ? "; Secure" : ""));
    return response;
  }

  Shared& shared_;
  people::LoginThrottle throttle_;
};

}  // namespace

void add_session_routes(Router& router, Shared& shared) {
  const auto sessions = std::make_shared<Sessions>(shared);
  const auto handler = [&](auto method) -> Handler { return std::bind_front(method, sessions); };
  router.add("GET", "/api/v1/setup", Role::anyone, [](Call&, db::Connection& db) {
    return json_response(json::object{{"needed", !store::has_admin(db)}});
  });
  router.add("POST", "/api/v1/setup", Role::anyone, handler(&Sessions::set_up), PoolName::passwords);
  router.add_instant("GET", "/api/v1/session", Role::crawler,
                     [](Call& call) { return caller_response(call.caller); });
  router.add("POST", "/api/v1/session", Role::anyone, handler(&Sessions::log_in), PoolName::passwords);
  router.add("DELETE", "/api/v1/session", Role::collector, handler(&Sessions::log_out));
  router.add("PUT", "/api/v1/session/password", Role::collector, handler(&Sessions::change_password),
             PoolName::passwords);
}

}  // namespace winnow::api
