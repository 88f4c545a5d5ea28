#include <fmt/core.h>
#include <getopt.h>

#include <chrono>
#include <csignal>
#include <future>

#include "domain/errors.hpp"
#include "domain/text/json_parser.hpp"
#include "infra/http/server.hpp"
#include "tools/fake_provider/batches.hpp"

namespace winnow::fake {
namespace {

namespace json = boost::json;

constexpr std::string_view usage =
    R"(An OpenAI-compatible server for tests and benchmarks. It prints its base URL.

Usage: winnow-fake-provider [OPTIONS]
  --listen HOST:PORT     Default 127.0.0.1:0, a free port
  --latency-ms N|N-M     A fixed latency, or a range
  --set JSON             Limits and faults, as for POST /control
  --record FILE          Write each request and its reply's content as a JSON line
  --certificate FILE     Serve TLS with this PEM chain
  --private-key FILE     and this key

GET /control gives the counters. docs/development.md lists the fields and faults.
)";

struct Options {
  http::ServerOptions server{.max_body_bytes = 200 << 20, .timeout_seconds = 120};
  Behaviour behaviour;
  std::string record_file;
  bool help = false;
};

Options read_options(int count, char** words) {
  const option known[] = {{"listen", 1, nullptr, 'l'},      {"latency-ms", 1, nullptr, 't'},
                          {"set", 1, nullptr, 's'},         {"record", 1, nullptr, 'r'},
                          {"certificate", 1, nullptr, 'c'}, {"private-key", 1, nullptr, 'k'},
                          {"help", 0, nullptr, 'h'},        {}};
  Options options;
  for (int letter = 0; (letter = getopt_long(count, words, "h", known, nullptr)) != -1;) {
    const std::string value = optarg != nullptr ? optarg : "";
    if (letter == 'l') options.server.listen = value;
    if (letter == 's') options.behaviour.change(json::parse(value).as_object());
    if (letter == 'r') options.record_file = value;
    if (letter == 'c') options.server.certificate_file = value;
    if (letter == 'k') options.server.key_file = value;
    if (letter == 'h') options.help = true;
    if (letter == '?') throw UsageError("see --help");
    if (letter == 't') {
      options.behaviour.least_latency_seconds = std::stod(value) / 1e3;
      options.behaviour.most_latency_seconds = std::stod(value.substr(value.find('-') + 1)) / 1e3;
    }
  }
  if (optind < count) throw UsageError(fmt::format("unexpected argument: {}", words[optind]));
  return options;
}

/// Lives on the server's thread.
class Routes {
 public:
  explicit Routes(const Options& options)
      : behaviour_(options.behaviour), chat_(behaviour_, options.record_file), batches_(behaviour_, chat_) {}

  void serve(http::Server& server, const http::Request& request, const http::Responder& reply) {
    const std::string path = request.url.substr(0, request.url.find('?'));
    if (path == "/control" || path == "/v1/control") return reply(control(request));
    if (!path.starts_with("/v1/")) return reply(no_such_route());
    if (!has_key(request)) {
      chat_.count("refused");
      return reply(*refusal_for("bad_key"));
    }
    if (path != "/v1/chat/completions") {
      return reply(batches_.serve(request, path.substr(4), now()).value_or(no_such_route()));
    }
    constexpr std::size_t deepest = 64;
    Chat::Result call = chat_.call(text::parse_standard_json(request.body, deepest).value_or(nullptr), now());
    if (!call.latency_seconds) return reply(std::move(call.response));
    const double latency = *call.latency_seconds;
    server.after(latency, [this, reply, call = std::move(call)] { reply(chat_.leave(call, now())); });
  }

 private:
  static http::Response no_such_route() {
    return error_response(404, "not_found", "There is no such route.");
  }

  double now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  }

  bool has_key(const http::Request& request) const {
    return behaviour_.key.empty() || http::header(request.headers, "api-key") == behaviour_.key ||
           http::header(request.headers, "Authorization") == "Bearer " + behaviour_.key;
  }

  http::Response control(const http::Request& request) try {
    if (request.method == "POST") behaviour_.change(json::parse(request.body).as_object());
    return json_response(200, json::serialize(chat_.counters(now())));
  } catch (const std::exception& error) {
    return error_response(400, "bad_control", error.what());
  }

  Behaviour behaviour_;
  Chat chat_;
  Batches batches_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

void serve_until_signalled(const Options& options) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  Routes routes(options);
  std::promise<http::Server*> started;
  http::Server server(options.server, [&routes, self = started.get_future().share()](
                                          const http::Incoming& request, const http::Responder& reply) {
    routes.serve(*self.get(), request, reply);
  });
  started.set_value(&server);
  fmt::print("{}/v1\n", server.url());
  std::fflush(stdout);
  int signal = 0;
  sigwait(&signals, &signal);
}

}  // namespace
}  // namespace winnow::fake

int main(int count, char** words) try {
  const auto options = winnow::fake::read_options(count, words);
  if (options.help) {
    fmt::print("{}", winnow::fake::usage);
  } else {
    winnow::fake::serve_until_signalled(options);
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "winnow-fake-provider: {}\n", error.what());
  return 2;
}
