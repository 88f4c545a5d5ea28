#include "infra/api/guards.hpp"

#include <fmt/core.h>

#include "domain/gate/rule_base.hpp"
#include "domain/people/secrets.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/db/error.hpp"
#include "infra/log.hpp"
#include "infra/store/requests.hpp"

namespace winnow::api {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t max_known_callers = 4'096;

std::string_view bearer_token(const http::Headers& headers) {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view value = http::header(headers, "Authorization");
  return text::ascii_lower(value).starts_with(scheme) ? text::trim(value.substr(scheme.size())) : "";
}

std::string_view session_secret(const http::Headers& headers) {
  for (const std::string_view cookie : text::split(http::header(headers, "Cookie"), ';')) {
    const auto parts = text::split(text::trim(cookie), '=');
    if (parts.size() == 2 && parts[0] == session_cookie) return parts[1];
  }
  return {};
}

http::Response error_response(int status, const Reason& cause, int retry_after_seconds = 0) {
  boost::json::object body;
  add_to(body, cause.filtered(log::redact).filtered(text::storable), "error");
  http::Response response = json_response(body, status);
  if (retry_after_seconds > 0)
    response.headers.emplace_back("Retry-After", std::to_string(retry_after_seconds));
  if (status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace

std::string presented_credential(const Call& call, const Route& route) {
  const http::Headers& headers = call.request.headers;
  const std::string_view token = bearer_token(headers);
  const std::string_view secret = token.empty() ? session_secret(headers) : token;
  const bool is_open = route.least_role == Role::anyone;
  if (!is_open && secret.empty()) throw Refusal(401, Code::no_credential);
  // A browser sends neither header to another site without that site's consent, which Winnow never gives.
  if (route.method != "GET" && token.empty() && http::header(headers, "X-Requested-With").empty())
    throw Refusal(403, Code::header_needed);
  return is_open ? "" : people::secret_digest(secret);
}

void admit(Call& call, const Route& route, const std::optional<people::Principal>& caller) {
  if (!caller) throw Refusal(401, Code::bad_credential);
  if (caller->role < route.least_role) {
    throw Refusal(403, Reason(Code::role_too_low, name_of(route.least_role), name_of(caller->role)));
  }
  call.caller = *caller;
}

http::Response response_to_exception(const Call& call) {
  try {
    throw;
  } catch (const Refusal& refusal) {
    http::Response response = error_response(refusal.status, refusal.reason, refusal.retry_after_seconds);
    response.headers.insert(response.headers.end(), refusal.headers.begin(), refusal.headers.end());
    return response;
  } catch (const gate::RuleError& error) {
    boost::json::object body;
    add_to(body, error.reason.filtered(text::storable), "error");
    body["pointer"] = error.pointer;
    return json_response(body, 422);
  } catch (const UsageError& error) {
    return error_response(400, error.reason);
  } catch (const store::NotFound& error) {
    return error_response(404, error.reason);
  } catch (const store::Conflict& error) {
    return error_response(409, error.reason);
  } catch (const db::Error& error) {
    // Its words name hosts and tables, which are not for strangers.
    const std::string detail = call.caller.role == Role::anyone ? "" : fmt::format(": {}", error.what());
    if (error.blames_data()) return error_response(409, {Code::database_refused_change, detail});
    return error_response(503, {Code::database_unavailable, detail}, 2);
  } catch (const std::exception& error) {
    log::error("{} {} failed: {}", call.request.method, text::split(call.request.url, '?').front(),
               error.what());
    return error_response(500, Code::request_failed);
  }
}

void add_safe_headers(http::Response& response) {
  static const http::Headers safe{
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
       "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "no-referrer"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Cache-Control", "no-store"}};
  for (const auto& header : safe) {
    if (http::header(response.headers, header.first).empty()) response.headers.push_back(header);
  }
}

void PrincipalCache::remember(const std::string& credential, const std::optional<people::Principal>& caller) {
  const std::lock_guard lock(mutex_);
  callers_.erase(credential);
  if (!caller) return;
  if (callers_.size() == max_known_callers) callers_.erase(callers_.begin());
  callers_[credential] = {Clock::now(), *caller};
}

std::optional<people::Principal> PrincipalCache::recall(const std::string& credential,
                                                        std::chrono::seconds max_age) const {
  const std::lock_guard lock(mutex_);
  const auto found = callers_.find(credential);
  if (found == callers_.end() || Clock::now() - found->second.first > max_age) return {};
  return found->second.second;
}

void PrincipalCache::forget(const std::function<bool(const people::Principal&)>& is_changed) {
  const std::lock_guard lock(mutex_);
  std::erase_if(callers_, [&](const auto& entry) { return is_changed(entry.second.second); });
}

}  // namespace winnow::api
