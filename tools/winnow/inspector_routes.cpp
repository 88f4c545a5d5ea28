#include "tools/winnow/inspector_routes.hpp"

#include <boost/json/array.hpp>

#include "actors/inspector.hpp"
#include "domain/text/utf8.hpp"
#include "infra/log.hpp"
#include "infra/store/audit.hpp"
#include "infra/store/census.hpp"

namespace winnow::cli {
namespace {

namespace json = boost::json;
using api::Call;
using api::Role;

http::Response readiness(Progress& progress) {
  if (progress.draining) throw api::Refusal(503, "stopping");
  // Anyone may ask, so the database's own words stay out of it.
  if (text::contains(progress.pauses(), inspection::database_pause))
    throw api::Refusal(503, "the database is away");
  return api::json_response({{"status", "ready"}});
}

http::Response tap(Inspector& inspector, const Call& call) {
  Tap* tap = inspector.tap(call.text("name"));
  if (tap == nullptr) throw api::Refusal(404, "no actor is named " + call.text("name"));
  json::array items;
  for (const Tap::Entry& entry : tap->read()) {
    items.push_back(json::object{{"number", entry.number},
                                 {"time_ms", entry.time_ms},
                                 {"type", short_name_of(*entry.type)},
                                 {"detail", entry.detail}});
  }
  return api::json_response(json::object{{"items", std::move(items)}});
}

/// The control acts first and is audited afterwards, since it is most needed when the database is in trouble.
void add_control(api::Router& router, const std::string& kind, const std::string& action,
                 const std::function<bool(const std::string&)>& act) {
  const auto handler = [=](Call& call, db::Connection& /*db*/) {
    const std::string name = call.text("name");
    if (!act(name)) throw api::Refusal(404, "no " + kind + " that can do that is named " + name);
    log::info("{}: {} {}", call.caller.who(), action, name);
    call.afterwards = [=, who = call.caller.who()](db::Connection& db) {
      db.transaction([&] { store::audit(db, who, {action, kind, name, nullptr, nullptr}); });
    };
    return api::no_content();
  };
  router.add("POST", "/api/v1/" + kind + "s/{name}/" + action, Role::operator_, handler);
}

}  // namespace

void add_inspector_routes(api::Router& router, Engine& engine, db::Database& database) {
  Inspector& inspector = engine.inspector();
  router.add_instant("GET", "/readyz", Role::anyone, [&](Call&) { return readiness(engine.progress()); });
  router.add_instant("GET", "/metrics", Role::operator_,
                     [&inspector, census = std::make_shared<store::CensusTaker>(database)](Call&) {
                       return http::Response{
                           .status = 200,
                           .headers = {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}},
                           .body = inspection::metrics_text(inspector.sample(), census->latest())};
                     });
  router.add_instant("GET", "/api/v1/actors", Role::operator_,
                     [&](Call&) { return api::json_response(inspector.view()); });
  router.add_instant("GET", "/api/v1/actors/{name}/tap", Role::operator_,
                     [&](Call& call) { return tap(inspector, call); });
  add_control(router, "actor", "restart",
              [&](const std::string& name) { return engine.restart_actor(name); });
  add_control(router, "stage", "pause", [&](const std::string& name) { return inspector.hold(name, true); });
  add_control(router, "stage", "resume",
              [&](const std::string& name) { return inspector.hold(name, false); });
}

}  // namespace winnow::cli
