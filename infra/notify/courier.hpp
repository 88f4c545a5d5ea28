#pragma once

#include <future>
#include <list>
#include <thread>

#include "infra/config/notify_settings.hpp"
#include "infra/http/client.hpp"

namespace winnow::notify {

/// Carries messages to their addresses, side by side. For one thread; destroying it drops what is on its way.
class Courier {
 public:
  static constexpr std::chrono::seconds timeout{20};

  explicit Courier(const NotifySettings& settings) : settings_(settings) {}

  /// Mail servers limit connections, so only a few mails go at once.
  bool has_room_for(const alerts::Address& address);

  std::future<alerts::SendResult> send(const alerts::Address& address, const alerts::Message& message);

 private:
  struct Mailing {
    std::atomic<bool> is_done = false;
    std::jthread thread;
  };

  const NotifySettings& settings_;
  std::optional<http::Client> client_;  ///< Most daemons send nothing for days, and need no thread.
  std::list<Mailing> mailings_;
};

}  // namespace winnow::notify
