#include "infra/redis/client.hpp"

#include <hiredis/hiredis.h>

#include <cerrno>
#include <span>

namespace winnow::redis {
namespace {

constexpr timeval patience{.tv_sec = 1, .tv_usec = 0};

std::string text_of(const redisReply& reply) {
  if (reply.type == REDIS_REPLY_ERROR) throw Error(std::string(reply.str, reply.len));
  return reply.str == nullptr ? "" : std::string(reply.str, reply.len);
}

}  // namespace

Client::Client(const RedisSettings& settings)
    : context_(redisConnectWithTimeout(settings.host.c_str(), settings.port, patience), redisFree) {
  if (!context_) throw std::bad_alloc();
  if (context_->err != 0 || redisSetTimeout(context_.get(), patience) != REDIS_OK)
    throw Error(context_->errstr);
  if (!settings.user.empty()) {
    run({"AUTH", settings.user, settings.password});
  } else if (!settings.password.empty()) {
    run({"AUTH", settings.password});
  }
  if (!settings.database.empty()) run({"SELECT", settings.database});
}

Reply Client::run(const std::vector<std::string>& command) {
  std::vector<const char*> words;
  std::vector<std::size_t> sizes;
  for (const std::string& word : command) {
    words.push_back(word.data());
    sizes.push_back(word.size());
  }
  const std::unique_ptr<redisReply, void (*)(void*)> raw(
      static_cast<redisReply*>(
          redisCommandArgv(context_.get(), static_cast<int>(words.size()), words.data(), sizes.data())),
      freeReplyObject);
  if (!raw)
    throw Error(context_->err == REDIS_ERR_IO && errno == EAGAIN ? "it does not answer" : context_->errstr);
  Reply reply{.number = raw->integer, .text = text_of(*raw)};
  for (const redisReply* element : std::span(raw->element, raw->elements)) {
    reply.texts.push_back(text_of(*element));
  }
  return reply;
}

}  // namespace winnow::redis
