#pragma once

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <chrono>

#include "domain/errors.hpp"
#include "infra/http/place.hpp"

// What the HTTP client, the HTTP server and the cluster's links share. Slow to compile.
namespace winnow::http::detail {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

inline asio::ssl::context modern_tls(asio::ssl::context::method side) {
  asio::ssl::context context(side);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  return context;
}

inline Tcp::acceptor listen_at(asio::io_context& io, const std::string& text) try {
  const auto place = parse_place(text);
  if (!place) throw UsageError(fmt::format("cannot listen on '{}': expected HOST:PORT", text));
  return {io, Tcp::resolver(io).resolve(place->host, std::to_string(place->port)).begin()->endpoint()};
} catch (const boost::system::system_error& error) {
  throw UsageError(fmt::format("cannot listen on {}: {}", text, error.code().message()));
}

/// Hands each new connection to `take`. While there is no room, clients wait in the kernel's queue.
template <class HasRoom, class Take>
asio::awaitable<void> accept_forever(asio::io_context& io, Tcp::acceptor& acceptor, HasRoom has_room,
                                     Take take) {
  asio::steady_timer pause(io);
  while (acceptor.is_open()) {
    if (has_room()) {
      ErrorCode error;
      Tcp::socket socket(io);
      co_await acceptor.async_accept(socket, asio::redirect_error(asio::use_awaitable, error));
      if (!error) take(std::move(socket));
      if (!error || !acceptor.is_open()) continue;
    }
    pause.expires_after(std::chrono::milliseconds(50));
    co_await pause.async_wait(asio::use_awaitable);
  }
}

/// The usual soft limit of 1,024 files is too few for several busy endpoints.
inline void raise_file_limit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65'536));
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace winnow::http::detail
