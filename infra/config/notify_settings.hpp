#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "domain/alerts/address.hpp"
#include "domain/alerts/rate.hpp"
#include "domain/alerts/wording.hpp"
#include "infra/config/yaml.hpp"

namespace winnow {

struct Settings;

struct SmtpSettings {
  enum class Security { starttls, tls, none };

  std::string host;
  std::int64_t port = 0;
  Security security = Security::starttls;
  std::string user;
  std::string password;
  std::string from;
  std::string ca_file;
};

/// docs/reference.md explains each key.
struct NotifySettings {
  bool enabled = true;
  alerts::Style style;
  std::chrono::milliseconds check_every = std::chrono::minutes(1);
  std::chrono::milliseconds patience = std::chrono::minutes(5);
  std::chrono::milliseconds spacing = std::chrono::minutes(5);
  std::chrono::milliseconds history = std::chrono::days(30);
  alerts::RateOptions rate;
  std::int64_t min_silence_hours = 2;
  alerts::Schedule digest;
  std::map<std::string, alerts::Address> channels;
  std::optional<SmtpSettings> smtp;
};

std::shared_ptr<const NotifySettings> read_notify_settings(const yaml::Mapping& section);

const NotifySettings& notify_settings(const Settings& settings);

}  // namespace winnow
