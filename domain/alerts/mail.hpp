#pragma once

#include "domain/alerts/message.hpp"

namespace winnow::alerts {

/// Headers and body, ready for SMTP. `from` and `to` are bare mailboxes that have been checked.
std::string mail_text(const std::string& from, const std::string& to, const Message& message,
                      std::int64_t now_ms);

}  // namespace winnow::alerts
