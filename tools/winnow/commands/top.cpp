#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "domain/json.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/writer.hpp"
#include "infra/http/client.hpp"
#include "infra/log.hpp"
#include "infra/store/admin/credentials.hpp"
#include "tools/winnow/setup.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

using files::as_text;

volatile std::sig_atomic_t stop_requested = 0;

/// WINNOW_TOKEN, or else one made for as long as this runs: whoever can open the database may make one
/// anyway.
class Token {
 public:
  explicit Token(const Settings& settings) {
    if (const char* given = std::getenv("WINNOW_TOKEN")) {
      secret = given;
      return;
    }
    setup_.emplace(settings, Schema::existing);
    const auto made =
        store::create_token(setup_->db, local_user(), {.role = people::Role::operator_, .days = 7});
    id_ = std::stoll(as_text(made.at("id")));
    secret = as_text(made.at("token"));
  }

  ~Token() {
    try {
      if (setup_) store::revoke_token(setup_->db, local_user(), id_);
    } catch (const std::exception& error) {
      log::warning("token {} was not revoked: {}", id_, error.what());
    }
  }

  std::string secret;

 private:
  std::optional<Setup> setup_;
  std::int64_t id_ = 0;
};

std::string default_url(const HttpSettings& http) {
  if (!http.public_url.empty()) return http.public_url;
  return (http.certificate.empty() ? "http://" : "https://") +
         http.listen.value_or(HttpSettings::default_listen);
}

double number(const json::value& object, std::string_view key) {
  return object.at(key).to_number<double>();
}

std::string stage_line(const json::value& stage) {
  const bool is_timed = !stage.at("latency_ms").is_null();
  return fmt::format("{:<18}{:>9.1f}{:>8}{:>8}{:>12}{:>5.0f}%  {}\n", as_text(stage.at("name")),
                     number(stage, "rate"), number(stage, "queue"), number(stage, "credit"),
                     is_timed ? fmt::format("{:.1f} ms", number(stage, "latency_ms")) : "-",
                     number(stage, "busy") * 100, stage.at("paused") == true ? "paused" : "");
}

std::string actor_line(const json::value& actor) {
  std::string state = as_text(actor.at("summary"));
  if (const std::string error = as_text(actor.at("last_error")); !error.empty())
    state += " [last error: " + error + ']';
  if (actor.at("blocked") == true)
    state = fmt::format("BLOCKED for {:.0f} s. {}", number(actor, "handling_ms") / 1000, state);
  if (actor.at("alive") == false) state = "DEAD. " + state;
  return fmt::format("{:<18}{:>9}{:>12}{:>5.0f}%{:>10}  {}\n", as_text(actor.at("name")),
                     number(actor, "mailbox"), as_text(actor.at("handled")), number(actor, "busy") * 100,
                     number(actor, "restarts"), state);
}

double lane_sum(const json::value& view, std::string_view key) {
  double sum = 0;
  for (const json::value& lane : view.at("lanes").as_array()) sum += number(lane, key);
  return sum;
}

std::string node_line(const json::value& node, std::string_view role, const json::value& view) {
  const std::string who =
      fmt::format("{:<18}{:<8}{:<22}", as_text(node.at("name")), role, as_text(node.at("address")));
  if (view.is_null())
    return fmt::format("{}{:>9}{:>8}  OUT OF REACH. {}\n", who, "-", "-", as_text(node.at("trouble")));
  return fmt::format("{}{:>9.1f}{:>8}  {}\n", who, lane_sum(view, "rate"), lane_sum(view, "in_flight"),
                     as_text(view.at("bottleneck").at("text")));
}

std::string cluster_table(const json::value& view) {
  const json::array& peers = view.at("cluster").as_array();
  if (peers.empty()) return {};
  std::string table = "NODE              ROLE    ADDRESS                  ROWS/S  CLAIMS  STATE\n";
  table += node_line(view.at("node"), "node", view);
  for (const json::value& peer : peers) table += node_line(peer, as_text(peer.at("role")), peer.at("view"));
  return table + '\n';
}

json::value view_of(const json::value& own, const std::optional<std::string>& name) {
  if (!name || own.at("node").at("name").as_string() == *name) return own;
  for (const json::value& peer : own.at("cluster").as_array()) {
    if (peer.at("name").as_string() == *name && !peer.at("view").is_null()) return peer.at("view");
  }
  throw std::runtime_error("no node that is in reach is named " + *name);
}

std::string screen_of(const json::value& own, const std::optional<std::string>& name) {
  const json::value view = view_of(own, name);
  const json::value& node = view.at("node");
  const auto up = node.at("uptime_ms").to_number<std::int64_t>() / 1000;
  std::string screen = cluster_table(own);
  screen += fmt::format("Winnow on {}, process {}, up {}:{:02}:{:02}\nBottleneck: {}\n\n",
                        as_text(node.at("name")), as_text(node.at("pid")), up / 3600, up / 60 % 60, up % 60,
                        as_text(view.at("bottleneck").at("text")));
  screen += "STAGE                ROWS/S   QUEUE  CREDIT     LATENCY  BUSY\n";
  for (const json::value& stage : view.at("stages").as_array()) screen += stage_line(stage);
  screen += "\nACTOR               MAILBOX     HANDLED  BUSY  RESTARTS  STATE\n";
  for (const json::value& actor : view.at("actors").as_array()) screen += actor_line(actor);
  return printable(screen);
}

json::value fetch_view(http::Client& client, const std::string& url, const Token& token) {
  const http::Response reply =
      client.fetch({.url = url + "/api/v1/actors", .headers = {{"Authorization", "Bearer " + token.secret}}},
                   {.timeout_seconds = 5});
  if (reply.status == 0)
    throw std::runtime_error(reply.error + ". Is `winnow run` listening there? --url names another place");
  if (!reply.ok()) {
    throw std::runtime_error(
        fmt::format("{} answered {}: {}", url, reply.status, printable(text::first_chars(reply.body, 200))));
  }
  return json::parse(reply.body);
}

int top(const Arguments& arguments) {
  const Settings settings = settings_of(arguments);
  std::string url = arguments.text("--url").value_or(default_url(settings.http));
  if (url.ends_with('/')) url.pop_back();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, [](int) { stop_requested = 1; });
  const Token token(settings);
  http::Client client;
  const auto fetch_screen = [&] {
    return screen_of(fetch_view(client, url, token), arguments.text("--node"));
  };
  std::string screen = fetch_screen();
  if (arguments.has("--once") || isatty(STDOUT_FILENO) == 0) {
    std::cout << screen;
    return 0;
  }
  std::cout << "\033[?1049h\033[?7l";  // The spare screen, with long lines cut.
  while (stop_requested == 0) {
    std::cout << "\033[H\033[J" << screen << "\nCtrl-C ends this." << std::flush;
    sleep(1);  // A signal cuts it short.
    try {
      screen = fetch_screen();
    } catch (const std::exception& error) {
      screen = error.what();
    }
  }
  std::cout << "\033[?7h\033[?1049l";
  return 0;
}

const Registration top_command{{
    .name = "top",
    .summary = "Watch a running daemon's stages and actors, and its cluster",
    .examples = "  winnow top\n  WINNOW_TOKEN=… winnow top --url https://winnow.example.com",
    .parameters = {{"--url", "The daemon (default: from the settings)"},
                   {"--node", "The node of its cluster whose stages and actors to show"},
                   {"--once", "Print one screen, as it also does into a pipe", Parameter::Takes::nothing}},
    .run = top,
}};

}  // namespace
}  // namespace winnow::cli
