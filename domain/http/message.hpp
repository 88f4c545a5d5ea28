#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// HTTP messages as plain values, so that pure code can build and read them.
namespace winnow::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

/// The first header of that name in any letter case, or empty.
std::string_view header(const Headers& headers, std::string_view name);

/// Whether no name or value could break out of its line.
bool are_sendable(const Headers& headers);

struct Request {
  std::string method = "GET";
  std::string url;  ///< Whole for a client. At a server, the path and query as they were sent.
  Headers headers;
  std::string body;
};

/// Why a call got no response.
enum class Failure { none, bad_request, unreachable, tls, timeout, cut_off, too_large };

struct Response {
  int status = 0;  ///< 0 if the call failed.
  Headers headers;
  std::string body;
  Failure failure = Failure::none;
  std::string error;  ///< The failure in plain words. It names the host but never the path or query.

  bool ok() const { return status >= 200 && status < 300; }
};

}  // namespace winnow::http
