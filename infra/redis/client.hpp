#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

#include "infra/config/redis_settings.hpp"

struct redisContext;

namespace winnow::redis {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Reply {
  std::int64_t number = 0;
  std::string text;
  std::vector<std::string> texts;
};

/// One thread's connection. Every call blocks, for a second at most, and throws Error; after that, make a new
/// one.
class Client {
 public:
  explicit Client(const RedisSettings& settings);

  Reply run(const std::vector<std::string>& command);

 private:
  std::unique_ptr<redisContext, void (*)(redisContext*)> context_;
};

}  // namespace winnow::redis
