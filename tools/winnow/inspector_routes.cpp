#include "tools/winnow/inspector_routes.hpp"

#include <boost/json/array.hpp>

#include "actors/inspector.hpp"
#include "domain/cluster/frames.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/log.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/reports/metrics_collector.hpp"
#include "infra/store/tasks/stage_pauses.hpp"

namespace winnow::cli {
namespace {

namespace json = boost::json;
using api::Call;
using api::Role;
using Action = cluster::Control::Action;

http::Response readiness(Progress& progress) {
  if (progress.draining) throw api::Refusal(503, "stopping");
  // Anyone may ask, so the database's own words stay out of it.
  if (progress.pauses().has_part(Code::database_away)) throw api::Refusal(503, "the database is away");
  return api::json_response({{"status", "ready"}});
}

http::Response tap(Inspector& inspector, const Call& call) {
  Tap* tap = inspector.tap(call.text("name"));
  if (tap == nullptr) throw api::Refusal(404, {Code::no_such_actor, call.text("name")});
  json::array items;
  for (const Tap::Entry& entry : tap->read()) {
    items.push_back(json::object{{"number", entry.number},
                                 {"time_ms", entry.time_ms},
                                 {"type", short_name_of(*entry.type)},
                                 {"detail", entry.detail}});
  }
  return api::json_response(json::object{{"items", std::move(items)}});
}

bool restart(Engine& engine, const cluster::Control& control, const Call& call) {
  const auto node = call.number("node");
  if (!node) return engine.obey(control);
  const auto peer = engine.inspector().peer(*node);
  if (!peer || !peer->view) throw api::Refusal(404, Code::no_such_node);
  const auto is_target = [&](const json::value& actor) {
    return actor.at("name").as_string() == control.target && !actor.at("parent").is_null();
  };
  if (std::ranges::none_of(peer->view->at("actors").as_array(), is_target)) return false;
  engine.forward(control, *node);
  return true;
}

// A stage that went on elsewhere would not look paused to anyone.
bool hold_everywhere(Engine& engine, const cluster::Control& control) {
  if (!engine.obey(control)) return false;
  engine.forward(control, 0);
  return true;
}

/// The control acts first and is stored afterwards, since it is most needed when the database is in trouble.
void add_control(api::Router& router, Engine& engine, const std::string& action, Action what) {
  const std::string kind = what == Action::restart ? "actor" : "stage";
  const auto handler = [=, &engine](Call& call, db::Connection& /*db*/) {
    const std::string name = call.text("name");
    const bool is_known =
        what == Action::restart ? restart(engine, {what, name}, call) : hold_everywhere(engine, {what, name});
    if (!is_known) throw api::Refusal(404, "no " + kind + " that can do that is named " + name);
    log::info("{}: {} {}", call.caller.who(), action, name);
    call.afterwards = [=, who = call.caller.who()](db::Connection& db) {
      db.transaction([&] {
        if (what != Action::restart) store::keep_pause(db, name, what == Action::pause);
        store::audit(db, who, {action, kind, name, nullptr, nullptr});
      });
    };
    return api::no_content();
  };
  router.add("POST", "/api/v1/" + kind + "s/{name}/" + action, Role::operator_, handler);
}

}  // namespace

void add_inspector_routes(api::Router& router, Engine& engine, db::Database& database,
                          bool company_profiles) {
  Inspector& inspector = engine.inspector();
  router.add_instant("GET", "/readyz", Role::anyone, [&](Call&) { return readiness(engine.progress()); });
  router.add_instant(
      "GET", "/metrics", Role::operator_,
      [&inspector, company_profiles, collector = std::make_shared<store::MetricsCollector>(database)](Call&) {
        monitoring::DatabaseMetrics stored = collector->latest();
        // They are left from when profiles were on, and no process will take them.
        if (!company_profiles) stored.waiting_tasks.erase(std::string(name_of(kinds::company)));
        return http::Response{.status = 200,
                              .headers = {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}},
                              .body = monitoring::metrics_text(inspector.sample(), stored)};
      });
  router.add_instant("GET", "/api/v1/actors", Role::operator_,
                     [&](Call&) { return api::json_response(inspector.view()); });
  router.add_instant("GET", "/api/v1/actors/{name}/tap", Role::operator_,
                     [&](Call& call) { return tap(inspector, call); });
  add_control(router, engine, "restart", Action::restart);
  add_control(router, engine, "pause", Action::pause);
  add_control(router, engine, "resume", Action::resume);
}

}  // namespace winnow::cli
