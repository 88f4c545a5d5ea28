#include "infra/redis/client.hpp"

#include <hiredis/hiredis.h>

#include <cerrno>
#include <numeric>
#include <span>
#include <utility>

#include "domain/http/place.hpp"
#include "domain/lists.hpp"
#include "infra/deadline.hpp"

namespace winnow::redis {
namespace {

using RawResult = std::unique_ptr<redisReply, void (*)(void*)>;

constexpr timeval patience{.tv_sec = 1, .tv_usec = 0};
constexpr int most_redirections = 3;

std::string_view text_of(const redisReply& reply) {
  return {reply.str, reply.len};
}

/// Queues it until a reply is asked for.
void send(redisContext& node, const Command& command) {
  auto words = list_of(command, [](const std::string& word) { return word.data(); });
  const auto sizes = list_of(command, [](const std::string& word) { return word.size(); });
  redisAppendCommandArgv(&node, static_cast<int>(words.size()), words.data(), sizes.data());
}

RawResult receive(redisContext& node) {
  void* reply = nullptr;
  if (redisGetReply(&node, &reply) != REDIS_OK)
    throw Error(node.err == REDIS_ERR_IO && errno == EAGAIN ? "it does not answer" : node.errstr);
  return {static_cast<redisReply*>(reply), freeReplyObject};
}

Result read(const redisReply& raw) {
  if (raw.type == REDIS_REPLY_ERROR) throw Error(std::string(text_of(raw)));
  Result reply{.number = raw.integer, .text = std::string(text_of(raw))};
  for (const redisReply* element : std::span(raw.element, raw.elements))
    reply.texts.emplace_back(text_of(*element));
  return reply;
}

}  // namespace

Client::Client(RedisSettings settings) : settings_(std::move(settings)) {}

redisContext& Client::node_at(const std::string& host, int port) {
  if (const auto known = nodes_.find({host, port}); known != nodes_.end()) return *known->second;
  auto opened = within(lookup_deadline, [host, port] {
    return Connection(redisConnectWithTimeout(host.c_str(), port, patience), redisFree);
  });
  if (!opened) throw Error("no answer from DNS for " + host);
  if (!*opened) throw std::bad_alloc();
  redisContext& node = **opened;
  if (node.err != 0 || redisSetTimeout(&node, patience) != REDIS_OK) throw Error(node.errstr);
  const auto ask = [&](const Command& command) {
    send(node, command);
    read(*receive(node));
  };
  if (!settings_.user.empty()) {
    ask({"AUTH", settings_.user, settings_.password});
  } else if (!settings_.password.empty()) {
    ask({"AUTH", settings_.password});
  }
  if (!settings_.database.empty()) ask({"SELECT", settings_.database});
  nodes_.emplace(std::pair(host, port), std::move(*opened));
  return node;
}

/// `redirection` is "MOVED SLOT HOST:PORT", with no host if it is the one that was asked.
void Client::follow(const std::string& key, std::string_view redirection) {
  const std::string_view place = redirection.substr(redirection.rfind(' ') + 1);
  const std::size_t colon = place.rfind(':');
  const auto port = http::parse_port(place.substr(colon + 1));
  if (!port) throw Error(std::string(redirection));
  moved_[key] = &node_at(colon == 0 ? settings_.host : std::string(place.substr(0, colon)), *port);
}

std::vector<Result> Client::run_all(const std::vector<Command>& commands) {
  std::vector<Result> replies(commands.size());
  std::vector<std::size_t> unanswered(commands.size());
  std::iota(unanswered.begin(), unanswered.end(), 0);
  for (int redirections = 0; !unanswered.empty(); ++redirections) {
    if (redirections > most_redirections) throw Error("the cluster's nodes disagree on which has a key");
    std::vector<std::pair<std::size_t, redisContext*>> sent;
    for (const std::size_t index : std::exchange(unanswered, {})) {
      const auto moved = moved_.find(commands[index].at(1));
      redisContext* node = moved == moved_.end() ? &node_at(settings_.host, settings_.port) : moved->second;
      send(*node, commands[index]);
      sent.emplace_back(index, node);
    }
    for (const auto& [index, node] : sent) {
      const RawResult reply = receive(*node);
      if (reply->type == REDIS_REPLY_ERROR && text_of(*reply).starts_with("MOVED ")) {
        follow(commands[index].at(1), text_of(*reply));
        unanswered.push_back(index);
      } else {
        replies[index] = read(*reply);
      }
    }
  }
  return replies;
}

}  // namespace winnow::redis
