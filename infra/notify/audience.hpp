#pragma once

#include "domain/gate/rule_base.hpp"
#include "infra/config/notify_settings.hpp"
#include "infra/db/database.hpp"

namespace winnow::notify {

alerts::AddressBook address_book(db::Connection& db, const NotifySettings& settings);

/// Who is responsible for what, how to reach them, and how to speak to them.
struct Audience {
  Audience(db::Connection& db, const Settings& settings);

  gate::RuleBase rules;
  gate::TimeZone zone;
  alerts::AddressBook book;
  alerts::Wording wording;

  std::int64_t zone_hours(std::int64_t now_ms) const;
  bool owns(const std::string& person, const std::string& type) const;
};

}  // namespace winnow::notify
