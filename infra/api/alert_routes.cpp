#include <boost/json/value_from.hpp>

#include "infra/api/routes.hpp"
#include "infra/store/alerts/alert_signs.hpp"
#include "infra/store/alerts/alerts.hpp"

namespace winnow::api {

void add_alert_routes(Router& router, Shared& shared) {
  router.add("GET", "/api/v1/pauses", Role::operator_, [&shared](Call&, db::Connection& db) {
    return list_response(boost::json::value_from(store::pause_reasons(db, shared.settings)).as_array());
  });
  router.add("GET", "/api/v1/alerts", Role::collector, [](Call& call, db::Connection& db) {
    const auto only_person =
        call.caller.role < Role::operator_ ? std::optional(call.caller.owner()) : std::nullopt;
    const store::PageRequest page = page_request(call);
    return page_response(store::list_alerts(db, only_person, call.text("state"), page), page);
  });
}

}  // namespace winnow::api
