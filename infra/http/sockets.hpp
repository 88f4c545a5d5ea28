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
#include "domain/http/place.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/deadline.hpp"
#include "infra/http/lookup.hpp"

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

struct LookupError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws LookupError unless the lookup has ended, and found some.
inline std::vector<Tcp::endpoint> endpoints_of(const std::shared_future<Lookup>& lookup, int port) {
  if (lookup.wait_for(Clock::duration()) != std::future_status::ready)
    throw LookupError(fmt::format("no answer from DNS within {} s", lookup_deadline.count()));
  if (!lookup.get().error.empty()) throw LookupError(lookup.get().error);
  std::vector<Tcp::endpoint> endpoints;
  for (const std::string& address : lookup.get().addresses)
    endpoints.emplace_back(asio::ip::make_address(address), port);
  return endpoints;
}

/// Asio's own resolver takes one name at a time, has no deadline, and is waited for at exit. Cancelling
/// `pause` ends this one.
inline asio::awaitable<std::vector<Tcp::endpoint>> resolve(Place place, asio::steady_timer& pause) {
  using namespace std::chrono_literals;
  const auto lookup = look_up(place.host);
  const auto deadline = Clock::now() + lookup_deadline;
  for (auto step = 100us; lookup.wait_for(0s) != std::future_status::ready && Clock::now() < deadline;
       step = std::min<std::chrono::microseconds>(2 * step, 50ms)) {
    pause.expires_after(step);
    co_await pause.async_wait(asio::use_awaitable);
  }
  co_return endpoints_of(lookup, place.port);
}

inline Tcp::acceptor listen_at(asio::io_context& io, const std::string& text) {
  const auto place = parse_place(text);
  if (!place) throw UsageError(fmt::format("the address to listen on {}", place_rule));
  const auto lookup = look_up(place->host);
  // A resolver that is silent may come back, so that is no fault of the settings.
  if (lookup.wait_for(lookup_deadline) != std::future_status::ready)
    throw std::runtime_error(fmt::format("cannot listen on {}: no answer from DNS", text));
  if (!lookup.get().error.empty())
    throw UsageError(fmt::format("cannot listen on {}: {}", text, lookup.get().error));
  try {
    return {io, endpoints_of(lookup, place->port).front()};
  } catch (const boost::system::system_error& error) {
    if (error.code() == asio::error::address_in_use)
      throw UsageError(Reason(Code::address_in_use, text, error.code().message()));
    throw UsageError(fmt::format("cannot listen on {}: {}", text, error.code().message()));
  }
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
      // One that came as the acceptor closed would keep its owner from stopping.
      if (!error && acceptor.is_open()) take(std::move(socket));
      if (!error || !acceptor.is_open()) continue;
    }
    pause.expires_after(std::chrono::milliseconds(50));
    co_await pause.async_wait(asio::use_awaitable);
  }
}

/// The usual soft limit of 1,024 files is too few for several busy endpoints. Returns the new one.
inline std::size_t raise_file_limit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65'536));
  setrlimit(RLIMIT_NOFILE, &files);
  return files.rlim_cur;
}

}  // namespace winnow::http::detail
