#pragma once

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
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <chrono>
#include <optional>

#include "domain/http/message.hpp"

// What client.cpp and server.cpp share. Slow to compile: include it nowhere else.
namespace winnow::http::detail {

namespace asio = boost::asio;
namespace wire = boost::beast::http;
using Clock = std::chrono::steady_clock;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

/// A socket with or without TLS as one type, so that Beast is instantiated once.
struct Stream {
  using executor_type = Tcp::socket::executor_type;

  explicit Stream(Tcp::socket connected) : socket(std::move(connected)) {}

  executor_type get_executor() { return socket.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (tls) return tls->async_read_some(buffers, std::forward<Handler>(handler));
    socket.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (tls) return tls->async_write_some(buffers, std::forward<Handler>(handler));
    socket.async_write_some(buffers, std::forward<Handler>(handler));
  }

  /// Fails whatever is waiting on the stream.
  void close() {
    ErrorCode ignored;
    std::ignore = socket.close(ignored);
  }

  Tcp::socket socket;
  std::optional<asio::ssl::stream<Tcp::socket&>> tls;
  boost::beast::flat_buffer buffer;
};

/// Beast reads as little as the buffer has room for, which is 512 bytes unless told otherwise.
constexpr std::size_t read_bytes = 8 << 10;

inline Clock::duration seconds(double count) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(count));
}

inline Headers headers_of(const wire::fields& fields) {
  Headers headers;
  for (const auto& field : fields) headers.emplace_back(field.name_string(), field.value());
  return headers;
}

inline asio::ssl::context modern_tls(asio::ssl::context::method side) {
  asio::ssl::context context(side);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  return context;
}

/// The usual soft limit of 1,024 files is too few for several busy endpoints.
inline void raise_file_limit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65'536));
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace winnow::http::detail
