#pragma once

#include <chrono>

#include "domain/json.hpp"
#include "domain/people/role.hpp"
#include "infra/db/database.hpp"
#include "infra/store/requests.hpp"

// Tokens and sessions. Each change commits.
namespace winnow::store {

struct TokenRequest {
  people::Role role = people::Role::crawler;
  std::string name;    ///< Empty makes one up. A crawler's is the collector_id of what it sends.
  std::string owner;   ///< A person. The token can never do more than they can.
  std::string source;  ///< Of what it sends.
  std::optional<std::int64_t> days;
};

/// The token as it is listed, and under "token" its secret, which cannot be had again. Throws UsageError.
json::object create_token(db::Connection& db, const std::string& who, TokenRequest request);

json::array list_tokens(db::Connection& db, const PageRequest& page);

/// Throws NotFound.
void revoke_token(db::Connection& db, const std::string& who, std::int64_t id);

/// Returns its secret.
std::string open_session(db::Connection& db, const std::string& person, std::chrono::milliseconds life);
void close_session(db::Connection& db, std::int64_t id);

/// Empty unless the credential, and its person, are in force.
std::optional<people::Principal> find_credential(db::Connection& db, const std::string& digest);

void touch_credential(db::Connection& db, std::int64_t id);

}  // namespace winnow::store
