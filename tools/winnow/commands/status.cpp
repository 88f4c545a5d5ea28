#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>
#include <iostream>

#include "domain/reasons/codes.hpp"
#include "domain/records/submission.hpp"
#include "infra/log.hpp"
#include "infra/store/alerts/alert_signs.hpp"
#include "infra/store/reports/count_cache.hpp"
#include "infra/store/reports/field_counts.hpp"
#include "infra/store/reports/learning_report.hpp"
#include "infra/store/reports/totals.hpp"
#include "infra/store/tasks/counters.hpp"
#include "tools/winnow/learning_text.hpp"
#include "tools/winnow/setup.hpp"
#include "tools/winnow/spending.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

std::string node_line(const boost::json::value& node, std::chrono::milliseconds lease) {
  const std::int64_t silent_ms = node.at("silent_ms").as_int64();
  std::string state = silent_ms > lease.count() ? fmt::format("silent for {} s", silent_ms / 1000) : "";
  if (node.at("paused").is_string())
    state += fmt::format("{}paused: {}", state.empty() ? "" : ", ", node.at("paused").as_string().c_str());
  if (state.empty()) state = "running";
  return fmt::format("Process       {} on {}, {}\n", node.at("pid").as_int64(),
                     node.at("host").as_string().c_str(), printable(state));
}

/// A process cannot store its pause in a database that takes no writes, so this finds out for itself.
Reason refusal_of_writes(db::Connection& db) try {
  db.transaction([&] { store::raise_counter(db, "status_probe"); });
  return {};
} catch (const db::Error& error) {
  return {Code::database_away, error.what()};
}

/// The endpoints' failures in the ledger, if no endpoint works. A process reports throttling only after a
/// minute.
Reason outage_of_endpoints(Setup& setup) {
  Reason all;
  for (Reason& reason : store::pause_reasons(setup.db, setup.settings)) {
    if (reason.code == Code::endpoint_down) all.append(Code::list, std::move(reason));
  }
  return all.parts().size() == setup.settings.ai.endpoints.size() ? all : Reason();
}

void add_unreported_pauses(Setup& setup, boost::json::array& nodes) {
  const Reason outage = outage_of_endpoints(setup);
  for (boost::json::value& node : nodes) {
    Reason pauses;
    for (Reason& own : boost::json::value_to<std::vector<Reason>>(node.at("pauses")))
      pauses.append(Code::list, std::move(own));
    const auto add = [&](const Reason& more) {
      if (!more.empty() && !pauses.has_part(more.parts().front().code)) pauses.append(Code::list, more);
    };
    add(outage);
    // It has missed a heartbeat, of which there are five to a lease.
    if (node.at("silent_ms").as_int64() > setup.settings.tasks.lease.count() / 4)
      add(refusal_of_writes(setup.db));
    if (pauses.empty()) continue;
    node.at("paused") = pauses.english();
    node.at("pauses") = boost::json::value_from(pauses.parts());
  }
}

/// Saves the next reader the work. A database that is read-only or full must still give its status.
void store_counts(db::Connection& db, bool afresh) try {
  if (afresh) store::invalidate_count_cache(db);
  store::refresh_count_cache(db);
  store::recount_oldest_range(db);
} catch (const db::Error& error) {
  if (afresh) throw;
  log::warning("the counts cannot be stored, so this may take a while: {}", error.what());
}

std::string age_line(const boost::json::value& oldest_count_ms) {
  if (oldest_count_ms.is_null()) return "";
  return fmt::format(
      "Counted       finished rows within the last {} min; --recount sees what other programs did since\n",
      1 + (records::now_ms() - oldest_count_ms.as_int64()) / 60'000);
}

int status(const Arguments& arguments) {
  Setup setup(arguments, Schema::existing);
  const auto spending =
      store::recent_spending(setup.db, setup.settings.ai.time_zone, arguments.number("--days").value_or(1));
  store_counts(setup.db, arguments.has("--recount"));
  auto totals = store::totals(setup.db, {}, true);
  add_unreported_pauses(setup, totals.at("nodes").as_array());
  totals["spending"] = store::to_json(spending);
  totals["quality"] = records::quality_json(store::daily_field_counts(setup.db, records::now_ms()));
  totals["learning"] = store::learning_report(setup.db);
  const bool has_profiles = setup.settings.ai.company_profiles;
  totals["company_profiles"] = has_profiles;
  if (!has_profiles) {
    // They are left from when profiles were on, and no process will take them.
    auto& tasks = totals.at("tasks").at("company").as_object();
    tasks["turned_off"] = std::exchange(tasks.at("waiting"), 0);
  }
  if (arguments.has("--json")) {
    std::cout << boost::json::serialize(totals) << '\n';
    return 0;
  }
  std::cout << totals_text(totals, has_profiles) << counts_line("Since then", totals.at("since_cleaning"))
            << age_line(totals.at("oldest_count_ms"));
  for (const auto& [kind, counts] : totals.at("tasks").as_object()) {
    std::cout << counts_line("Tasks " + std::string(kind), counts);
  }
  for (const auto& day : spending) {
    std::cout << fmt::format("Spent         {} at {}: {}\n", day.day, day.endpoint,
                             spending_text(day, setup.settings.ai));
  }
  for (const auto& lesson : totals.at("learning").as_array())
    std::cout << lesson_text(lesson, setup.settings.ai);
  const auto& nodes = totals.at("nodes").as_array();
  for (const auto& node : nodes) std::cout << node_line(node, setup.settings.tasks.lease);
  if (nodes.empty()) std::cout << "Process       none is running\n";
  std::cout << quality_text(totals.at("quality").as_array());
  return 0;
}

const Registration status_command{{
    .name = "status",
    .summary = "The totals, the spending, the running processes, and why work is paused",
    .parameters = {{"--json", "Print one JSON object", Parameter::Takes::nothing},
                   {"--recount", "Read every finished row, in place of the stored counts",
                    Parameter::Takes::nothing},
                   {"--days", "Show the spending of this many days, and not only today's"}},
    .run = status,
}};

}  // namespace
}  // namespace winnow::cli
