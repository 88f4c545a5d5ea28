#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "infra/config/gate_settings.hpp"

struct rd_kafka_s;
struct rd_kafka_conf_s;

namespace winnow::kafka {

using Properties = std::map<std::string, std::string>;

/// Why a user cannot set it, or empty.
std::string fault_of_property(const std::string& name, const std::string& value);

/// Throws UsageError if no client can be made with them.
void check_settings(const KafkaSettings& settings);

/// A librdkafka handle. The user's properties beat `defaults`.
class Client {
 public:
  enum class Role { producer, consumer };

  /// Throws UsageError, as for a certificate file that is missing.
  Client(Role role, const KafkaSettings& settings, Properties defaults,
         const std::function<void(rd_kafka_conf_s*)>& configure = {});
  ~Client();

  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  rd_kafka_s* handle() const { return handle_; }

  /// The latest trouble with a broker since the last call, or empty. It is noted while the client is polled.
  std::string take_trouble();

 private:
  std::mutex mutex_;
  std::string trouble_;
  rd_kafka_s* handle_ = nullptr;
};

}  // namespace winnow::kafka
