#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <map>
#include <optional>
#include <stdexcept>

#include "domain/errors.hpp"
#include "domain/people/role.hpp"
#include "infra/http/server.hpp"

namespace winnow::db {
class Connection;
}

namespace winnow::api {

/// Throw it from a handler to answer {"error": cause}. A UsageError gives 400, a rule base's fault 422, and a
/// database outage 503.
struct Refusal : CodedError {
  Refusal(int status, Reason cause, int retry_after_seconds = 0, http::Headers headers = {})
      : CodedError(std::move(cause)),
        status(status),
        retry_after_seconds(retry_after_seconds),
        headers(std::move(headers)) {}

  int status;
  int retry_after_seconds;
  http::Headers headers;
};

/// A request that has passed the guards.
struct Call {
  http::Incoming request;
  people::Principal caller;

  /// The path's `{name}` parts and the query's parameters, decoded. An empty one is left out.
  std::map<std::string, std::string, std::less<>> parameters;

  /// Set by a handler on a pool thread, for work that the caller need not wait for.
  std::function<void(db::Connection&)> afterwards;

  /// Set by a handler on a pool thread that would rather answer later. It is called now and then until it
  /// gives a response. The handler's own is sent if it throws, or the pool is busy.
  std::function<std::optional<http::Response>(db::Connection&)> again;

  /// Empty if it is absent.
  std::string text(std::string_view name) const;

  /// Refuses anything but a whole number, zero or more.
  std::optional<std::int64_t> number(std::string_view name) const;

  /// Refuses anything but a JSON object. An empty body is an empty object.
  boost::json::object body() const;
};

http::Response json_response(const boost::json::value& body, int status = 200);

inline http::Response no_content() {
  return {.status = 204};
}

}  // namespace winnow::api
