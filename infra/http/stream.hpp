#pragma once

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <chrono>
#include <optional>

#include "domain/http/message.hpp"
#include "infra/http/sockets.hpp"

// What client.cpp and server.cpp share. Slow to compile: include it nowhere else.
namespace winnow::http::detail {

namespace wire = boost::beast::http;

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

}  // namespace winnow::http::detail
