#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "domain/http/message.hpp"

namespace winnow::http {

/// The proxy that https calls tunnel through.
struct Proxy {
  std::string url;         ///< Such as http://user:password@proxy:3128. Empty for none.
  std::string exceptions;  ///< As NO_PROXY: hosts and domains between commas, or "*".

  /// From HTTPS_PROXY and NO_PROXY, in either letter case.
  static Proxy from_environment();

  bool applies_to(std::string_view host) const;
};

struct CallOptions {
  double timeout_seconds = 60;  ///< For the whole call, however steadily bytes arrive.
  std::size_t max_body_bytes = 16 << 20;
  std::string ca_file;  ///< Trusted beside the system's authorities.

  /// A pooled connection that turns out to be closed is tried again on a new one, so in rare cases a
  /// server sees the request twice. This rules that out, at the price of a new connection.
  bool at_most_once = false;
};

/// An HTTP/1.1 client with its own thread and a keep-alive pool. Safe to call from any thread.
/// Redirects are not followed, so a key goes only to the host that it was given for.
class Client {
 public:
  using Callback = std::function<void(Response)>;

  explicit Client(Proxy proxy = Proxy::from_environment());

  /// Drops the calls in flight. No callback runs after it.
  ~Client();

  /// `done` runs once, on the client's thread, and must neither block nor throw.
  void send(Request request, CallOptions options, Callback done);

  /// Blocks until the call ends.
  Response fetch(Request request, CallOptions options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace winnow::http
