#pragma once

#include <deque>

#include "infra/notify/audience.hpp"
#include "infra/notify/courier.hpp"

namespace winnow::notify {

/// Tells the operators that this process cannot use the database. Every other alert goes through the
/// database, so this one lives in memory, with the addresses that were last read.
class OutageAlarm {
 public:
  explicit OutageAlarm(const Settings& settings);

  void database_works(db::Connection& db);
  void database_fails(std::string_view reason);

 private:
  struct Recipient {
    alerts::Address address;
    std::deque<alerts::Notice> waiting;
    std::future<alerts::SendResult> attempt;
    std::int64_t failures = 0;
    std::int64_t due_ms = 0;
  };

  void judge(alerts::Sign sign, std::string_view reason);
  void announce(std::int64_t now_ms);
  void deliver(Recipient& recipient, std::int64_t now_ms);

  const Settings& settings_;
  const NotifySettings& notify_;
  Courier courier_;
  std::optional<Audience> audience_;
  std::int64_t audience_read_ms_ = 0;
  std::optional<alerts::Alert> alert_;
  std::map<std::string, Recipient> recipients_;  ///< By their address's key.
};

}  // namespace winnow::notify
