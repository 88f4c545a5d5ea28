#pragma once

#include "infra/db/database.hpp"
#include "infra/notify/courier.hpp"

namespace winnow::notify {

/// Empties the outbox of notices. Each address has its own pace and back-off, and one process at a time.
class NoticeSender {
 public:
  explicit NoticeSender(const NotifySettings& settings) : settings_(settings), courier_(settings) {}

  /// Starts what is due, and records what has ended. A slow address does not make it wait.
  void tick(db::Connection& db);

 private:
  struct Attempt {
    alerts::Address address;
    std::string route;
    alerts::Message message;
    std::int64_t failures = 0;
    std::shared_future<alerts::SendResult> delivery;
  };

  bool start_due(db::Connection& db);
  void settle(db::Connection& db, const Attempt& attempt) const;

  const NotifySettings& settings_;
  Courier courier_;
  std::map<std::string, Attempt> attempts_;  ///< By their address's key.
};

}  // namespace winnow::notify
