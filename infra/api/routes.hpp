#pragma once

#include <boost/json/array.hpp>

#include "domain/gate/gate.hpp"
#include "domain/http/fields.hpp"
#include "domain/people/secrets.hpp"
#include "domain/records/submission.hpp"
#include "infra/api/guards.hpp"
#include "infra/config/settings.hpp"
#include "infra/db/database.hpp"
#include "infra/store/reports/search.hpp"

// The groups of routes, and what they have in common.
namespace winnow::api {

/// The saved rules, compiled again only when they have changed.
class SavedRules {
 public:
  gate::Gate gate(db::Connection& db);

 private:
  std::mutex mutex_;
  std::int64_t version_ = 0;
  std::optional<gate::Gate> gate_;
};

/// Outlives the handlers. Each member is constant or safe to use from any thread.
struct Shared {
  const Settings& settings;
  const std::string setup_secret = people::new_secret();
  PrincipalCache callers;
  SavedRules rules;
};

void add_session_routes(Router& router, Shared& shared);
void add_people_routes(Router& router, Shared& shared);
void add_rule_routes(Router& router, Shared& shared);
void add_trial_routes(Router& router, Shared& shared);
void add_extraction_routes(Router& router, Shared& shared);
void add_record_routes(Router& router, Shared& shared);
void add_anomaly_routes(Router& router, Shared& shared);
void add_duplicate_routes(Router& router, Shared& shared);
void add_accepted_routes(Router& router, Shared& shared);
void add_merge_routes(Router& router, Shared& shared);
void add_posting_routes(Router& router, Shared& shared);
void add_alert_routes(Router& router, Shared& shared);

/// By the path's `name`. Throws store::NotFound.
const gate::DataType& type_in_path(const Call& call, const gate::Gate& gate);

/// The query's parameters, but for those that shape the reply.
boost::json::object filter_parameters(const Call& call);

/// From `limit`.
std::int64_t page_size(const Call& call);

/// From `cursor` and `limit`.
store::PageRequest page_request(const Call& call);

http::Response list_response(boost::json::array items);

/// An empty `next` marks the last page.
http::Response page_response(boost::json::array items, const std::string& next);

/// For rows that are paged by their "id".
http::Response page_response(boost::json::array items, const store::PageRequest& page);

/// The page that `find` gives for the query's parameters.
http::Response search_response(decltype(&store::search_postings) find, Call& call, db::Connection& db);

}  // namespace winnow::api
