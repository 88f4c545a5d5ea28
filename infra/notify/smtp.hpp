#pragma once

#include <stop_token>

#include "infra/config/notify_settings.hpp"

namespace winnow::notify {

/// Blocks until the server has answered, the time is up, or a stop is requested.
alerts::SendResult send_mail(const SmtpSettings& smtp, const std::string& to, std::string_view mail,
                             std::chrono::seconds timeout, const std::stop_token& stop);

}  // namespace winnow::notify
