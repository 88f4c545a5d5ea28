#pragma once

#include <boost/json/array.hpp>

#include "domain/alerts/address.hpp"
#include "domain/alerts/alert.hpp"
#include "domain/alerts/message.hpp"
#include "infra/db/database.hpp"
#include "infra/store/requests.hpp"

// Alerts, and the outbox of their notices.
namespace winnow::store {

std::int64_t database_time_ms(db::Connection& db);

/// The pending and open ones, and those that ended after `ended_ms`, oldest first.
std::vector<alerts::Alert> current_alerts(db::Connection& db, std::int64_t ended_ms);

/// Inside a transaction. Returns its id. Its first title stays, and a dropped one is deleted.
std::int64_t save_alert(db::Connection& db, const alerts::Alert& alert, const std::string& title);

/// Inside a transaction.
void add_alert_people(db::Connection& db, std::int64_t alert_id, const std::set<std::string>& people);

/// Those that were told of it.
alerts::Routes routes_of_alert(db::Connection& db, std::int64_t alert_id);

/// As GET /api/v1/alerts gives them. Throws UsageError for an unknown state; an empty one matches any.
boost::json::array list_alerts(db::Connection& db, const std::optional<std::string>& only_person,
                               const std::string& state, const PageRequest& page);

/// Inside a transaction.
void queue_notice(db::Connection& db, const std::string& route, const alerts::Notice& notice);

std::vector<std::string> waiting_routes(db::Connection& db);

/// Keys of addresses to which nothing may be sent now.
std::vector<std::string> busy_addresses(db::Connection& db);

struct AddressClaim {
  std::vector<alerts::Notice> waiting;
  std::int64_t failures = 0;  ///< In a row.
};

/// Commits. Holds an address against other processes, unless it is busy or nothing waits on its routes.
std::optional<AddressClaim> claim_address(db::Connection& db, const std::string& key,
                                          const alerts::Routes& routes, std::int64_t hold_ms);

/// Commits. The address is free again after `delivery.wait_ms`.
void settle_delivery(db::Connection& db, const std::string& key, std::span<const std::int64_t> notices,
                     const alerts::SendResult& delivery, std::int64_t failures);

/// Inside a transaction. Gives up notices that have waited for a day, and deletes some old history.
void prune_alerts(db::Connection& db, std::int64_t now_ms, std::int64_t history_ms);

}  // namespace winnow::store
