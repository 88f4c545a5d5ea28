#include "infra/http/server.hpp"

#include <fmt/core.h>

#include <boost/asio/post.hpp>
#include <mutex>
#include <thread>

#include "domain/errors.hpp"
#include "infra/http/stream.hpp"
#include "infra/log.hpp"

namespace winnow::http {
namespace {

using namespace detail;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;

Response refusal(int status, std::string_view cause) {
  return {status, {{"Content-Type", "application/json"}}, fmt::format("{{\"error\":\"{}\"}}\n", cause)};
}

/// The way onto the server's thread, which outlives the server.
struct Door {
  void post(std::function<void()> action) {
    const std::lock_guard lock(mutex);
    if (io != nullptr) asio::post(*io, std::move(action));
  }

  std::mutex mutex;
  asio::io_context* io = nullptr;
};

/// Touched only on the server's thread.
struct Shared {
  ServerOptions options;
  Server::Handler handler;
  std::optional<asio::ssl::context> tls;
  std::size_t connections = 0;
  std::shared_ptr<Door> door = std::make_shared<Door>();
  asio::io_context io{1};
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Shared& shared, Tcp::socket socket)
      : shared_(shared), stream_(std::move(socket)), deadline_(shared.io), answered_(shared.io) {
    ++shared_.connections;
  }

  ~Connection() { --shared_.connections; }

  // Any error ends the connection, and nobody is left to tell.
  static awaitable<void> serve(std::shared_ptr<Connection> self) {
    Stream& stream = self->stream_;
    stream.socket.set_option(Tcp::no_delay(true));
    self->peer_ = stream.socket.remote_endpoint().address().to_string();
    if (self->shared_.tls) {
      self->allow(self->shared_.options.timeout_seconds);
      stream.tls.emplace(stream.socket, *self->shared_.tls);
      co_await stream.tls->async_handshake(asio::ssl::stream_base::server, use_awaitable);
    }
    for (bool open = true; open;) open = co_await self->serve_request();
  }

 private:
  /// What every copy of a Reply shares.
  struct Promise {
    ~Promise() {
      if (!kept) keep(refusal(500, "the request was not answered"));
    }

    void keep(Response response) {
      if (kept.exchange(true)) return;
      door->post([waiting = connection, response = std::move(response)]() mutable {
        if (const auto self = waiting.lock()) {
          self->response_ = std::move(response);
          self->answered_.cancel();
        }
      });
    }

    std::shared_ptr<Door> door;
    std::weak_ptr<Connection> connection;
    std::atomic<bool> kept = false;
  };

  awaitable<bool> serve_request() {
    wire::request_parser<wire::string_body> parser;
    const ErrorCode error = co_await read(parser);
    if (error) {
      co_await refuse(error);
      co_return false;
    }
    auto& message = parser.get();
    const bool keep_alive = message.keep_alive();
    deadline_.cancel();
    hand_over(message);
    answered_.expires_at(Clock::time_point::max());
    ErrorCode woken;
    co_await answered_.async_wait(asio::redirect_error(use_awaitable, woken));
    if (response_.status == 0) co_return false;
    co_await write(keep_alive, message.method() == wire::verb::head);
    co_return keep_alive;
  }

  awaitable<ErrorCode> read(wire::request_parser<wire::string_body>& parser) {
    parser.header_limit(shared_.options.max_header_bytes);
    parser.body_limit(shared_.options.max_body_bytes);
    stream_.buffer.reserve(read_bytes);
    allow(shared_.options.timeout_seconds);
    ErrorCode error;
    co_await wire::async_read_header(stream_, stream_.buffer, parser,
                                     asio::redirect_error(use_awaitable, error));
    if (error || parser.is_done()) co_return error;
    if (boost::beast::iequals(parser.get()[wire::field::expect], "100-continue")) {
      response_.status = 100;
      co_await write(true, false);
    }
    allow(shared_.options.timeout_seconds);
    co_await wire::async_read(stream_, stream_.buffer, parser, asio::redirect_error(use_awaitable, error));
    co_return error;
  }

  void hand_over(wire::request<wire::string_body>& message) {
    const auto promise = std::make_shared<Promise>();
    promise->door = shared_.door;
    promise->connection = weak_from_this();
    try {
      shared_.handler({{std::string(message.method_string()), std::string(message.target()),
                        headers_of(message), std::move(message.body())},
                       peer_},
                      [promise](Response response) { promise->keep(std::move(response)); });
    } catch (const std::exception& error) {
      log::error("an HTTP request failed: {}", error.what());
    }
  }

  awaitable<void> refuse(ErrorCode error) {
    if (error == wire::error::body_limit) {
      response_ = refusal(413, fmt::format("the body is over {} bytes", shared_.options.max_body_bytes));
    } else if (error == wire::error::header_limit) {
      response_ = refusal(431, fmt::format("the header is over {} bytes", shared_.options.max_header_bytes));
    } else if (error.category() == make_error_code(wire::error::bad_method).category() &&
               error != wire::error::end_of_stream && error != wire::error::partial_message) {
      response_ = refusal(400, "the request is not valid HTTP");
    } else {
      co_return;
    }
    co_await write(false, false);
    // Closing with unread bytes resets the connection, and the client would lose the reason.
    allow(2);
    stream_.socket.shutdown(Tcp::socket::shutdown_send);
    stream_.buffer.clear();
    while (true) co_await stream_.socket.async_read_some(stream_.buffer.prepare(read_bytes), use_awaitable);
  }

  awaitable<void> write(bool keep_alive, bool header_only) {
    Response response = std::exchange(response_, {});
    if (!are_sendable(response.headers)) response = refusal(500, "a reply header holds a line break");
    wire::response<wire::string_body> message;
    message.result(response.status);
    for (const auto& [name, value] : response.headers) message.insert(name, value);
    message.keep_alive(keep_alive);
    if (response.status >= 200 && response.status != 204 && response.status != 304) {
      message.content_length(response.body.size());
      if (!header_only) message.body() = std::move(response.body);
    }
    allow(shared_.options.timeout_seconds);
    co_await wire::async_write(stream_, message, use_awaitable);
  }

  void allow(double timeout_seconds) {
    deadline_.expires_after(seconds(timeout_seconds));
    deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->stream_.close();
    });
  }

  Shared& shared_;
  Stream stream_;
  asio::steady_timer deadline_;
  asio::steady_timer answered_;  ///< Never expires: the reply cancels it.
  std::string peer_;
  Response response_;
};

asio::ssl::context load_certificate(const ServerOptions& options) try {
  auto context = modern_tls(asio::ssl::context::tls_server);
  context.use_certificate_chain_file(options.certificate_file);
  context.use_private_key_file(options.key_file, asio::ssl::context::pem);
  return context;
} catch (const boost::system::system_error& error) {
  throw UsageError(fmt::format("cannot use the certificate '{}' with the key '{}': {}",
                               options.certificate_file, options.key_file, error.code().message()));
}

}  // namespace

struct Server::State : Shared {
  Tcp::acceptor acceptor{io};
  Tcp::endpoint address;
  std::thread thread;
};

Server::Server(ServerOptions options, Handler handler) : state_(std::make_unique<State>()) {
  raise_file_limit();
  if (!options.certificate_file.empty() || !options.key_file.empty()) state_->tls = load_certificate(options);
  state_->acceptor = listen_at(state_->io, options.listen);
  state_->address = state_->acceptor.local_endpoint();
  state_->options = std::move(options);
  state_->handler = std::move(handler);
  state_->door->io = &state_->io;
  Shared& shared = *state_;
  const auto has_room = [&shared] { return shared.connections < shared.options.max_connections; };
  const auto take = [&shared](Tcp::socket socket) {
    asio::co_spawn(shared.io, Connection::serve(std::make_shared<Connection>(shared, std::move(socket))),
                   asio::detached);
  };
  asio::co_spawn(shared.io, accept_forever(shared.io, state_->acceptor, has_room, take), asio::detached);
  state_->thread = std::thread([&io = state_->io] { io.run(); });
}

Server::~Server() {
  state_->io.stop();
  state_->thread.join();
  const std::lock_guard lock(state_->door->mutex);
  state_->door->io = nullptr;
}

int Server::port() const {
  return state_->address.port();
}

std::string Server::url() const {
  return (state_->tls ? "https://" : "http://") + Place{state_->address.address().to_string(), port()}.text();
}

void Server::after(double delay_seconds, std::function<void()> action) {
  const auto timer = std::make_shared<asio::steady_timer>(state_->io, seconds(delay_seconds));
  timer->async_wait([timer, action = std::move(action)](ErrorCode) { action(); });
}

}  // namespace winnow::http
