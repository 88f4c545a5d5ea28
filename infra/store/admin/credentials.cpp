#include "infra/store/admin/credentials.hpp"

#include <fmt/core.h>

#include "domain/people/secrets.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/db/json_rows.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/admin/people.hpp"
#include "infra/store/admin/rule_bases.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;
using people::Role;

constexpr std::int64_t day_ms = 86'400'000;

json::array token_rows(db::Connection& db, const char* query, const db::Params& params) {
  constexpr auto number = db::JsonColumn::number;
  return db::json_rows(db, query, params,
                       {"id",
                        "name",
                        "role",
                        "owner",
                        "source",
                        {"created_ms", number},
                        {"expires_ms", number},
                        {"used_ms", number}});
}

void check(db::Connection& db, const TokenRequest& request) {
  people::check_name("name", request.name);
  if (request.days && (*request.days < 1 || *request.days > 36'500))
    throw wrong_value("days", {Code::out_of_range, 1, 36'500});
  if (!request.source.empty() && gate::find_named(load_rule_base(db).sources, request.source) == nullptr)
    throw UsageError(Reason(Code::no_such_source, request.source));
  if (request.owner.empty()) return;
  const auto owner = find_person(db, request.owner);
  if (!owner) throw wrong_value("owner", {Code::no_such_person, request.owner});
  if (owner->role < request.role) {
    throw wrong_value("role", {Code::above_owner, name_of(owner->role)});
  }
}

}  // namespace

json::object create_token(db::Connection& db, const std::string& who, TokenRequest request) {
  const std::string secret = people::new_secret();
  const std::string digest = people::secret_digest(secret);
  if (request.name.empty()) request.name = fmt::format("{}-{}", name_of(request.role), digest.substr(0, 6));
  check(db, request);
  const db::Row row{digest,
                    request.name,
                    name_of(request.role),
                    db::null_if_empty(request.owner),
                    db::null_if_empty(request.source),
                    request.days ? db::Value(*request.days * day_ms) : db::Value()};
  json::object token = db.transaction([&] {
    const std::int64_t id = db.insert_numbered("credential_insert", {&row, 1}).at(0);
    json::object listed = token_rows(db, "token_find", {{"id", id}}).at(0).as_object();
    audit(db, who, {"add", "token", request.name, nullptr, listed});
    return listed;
  });
  token["token"] = secret;
  return token;
}

json::array list_tokens(db::Connection& db, const PageRequest& page) {
  return token_rows(db, "token_page", {{"before", page.before}, {"count", page.count}});
}

void revoke_token(db::Connection& db, const std::string& who, std::int64_t id) {
  db.transaction([&] {
    const json::array found = token_rows(db, "token_find", {{"id", id}});
    if (found.empty()) throw NotFound(Reason(Code::no_such_token, id));
    db.execute("credential_delete", {{"id", id}});
    audit(db, who, {"delete", "token", std::string(found[0].at("name").as_string()), found[0], nullptr});
  });
}

std::string open_session(db::Connection& db, const std::string& person, std::chrono::milliseconds life) {
  std::string secret = people::new_secret();
  // Its person's role caps this one.
  const db::Row row{people::secret_digest(secret), {}, name_of(Role::admin), person, {}, life.count()};
  db.transaction([&] {
    db.execute("session_delete_expired");
    db.insert_numbered("credential_insert", {&row, 1});
  });
  return secret;
}

void close_session(db::Connection& db, std::int64_t id) {
  db.transaction([&] { db.execute("credential_delete", {{"id", id}}); });
}

std::optional<people::Principal> find_credential(db::Connection& db, const std::string& digest) {
  using Text = std::string;
  const auto rows = db.rows<std::int64_t, Text, Text, Text, Text, Text, bool, std::int64_t>(
      "credential_find", {{"digest", digest}});
  if (rows.empty()) return {};
  const auto& [id, name, own_role, person, source, person_role, disabled, unused_ms] = rows.front();
  Role role = people::role_named(own_role);
  if (!person.empty()) {
    if (person_role.empty() || disabled) return {};
    role = std::min(role, people::role_named(person_role));
  }
  return people::Principal{role, person, name, source, id, !name.empty() && unused_ms > 60'000};
}

void touch_credential(db::Connection& db, std::int64_t id) {
  db.transaction([&] { db.execute("credential_touch", {{"id", id}}); });
}

}  // namespace winnow::store
