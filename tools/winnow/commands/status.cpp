#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <iostream>

#include "infra/store/later_life.hpp"
#include "infra/store/totals.hpp"
#include "tools/winnow/setup.hpp"
#include "tools/winnow/spending.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

std::string node_line(const boost::json::value& node, std::chrono::milliseconds lease) {
  const std::int64_t silent_ms = node.at("silent_ms").as_int64();
  std::string state = "running";
  if (node.at("paused").is_string()) state = "paused: " + std::string(node.at("paused").as_string());
  if (silent_ms > lease.count()) state = fmt::format("silent for {} s", silent_ms / 1000);
  return fmt::format("Process       {} on {}, {}\n", node.at("pid").as_int64(),
                     node.at("host").as_string().c_str(), printable(state));
}

int status(const Arguments& arguments) {
  Setup setup(arguments, Schema::existing);
  const auto spending = recent_spending(setup.db, setup.settings.ai, arguments.number("--days").value_or(1));
  auto totals = store::totals(setup.db);
  totals["spending"] = store::to_json(spending);
  totals["since_cleaning"] = store::later_life_totals(setup.db);
  if (arguments.has("--json")) {
    std::cout << boost::json::serialize(totals) << '\n';
    return 0;
  }
  std::cout << totals_text(totals) << counts_line("Since then", totals.at("since_cleaning"));
  for (const auto& [kind, counts] : totals.at("tasks").as_object()) {
    std::cout << counts_line("Tasks " + std::string(kind), counts);
  }
  for (const auto& day : spending) {
    std::cout << fmt::format("Spent         {} at {}: {}\n", day.day, day.endpoint,
                             spending_text(day, setup.settings.ai));
  }
  const auto& nodes = totals.at("nodes").as_array();
  for (const auto& node : nodes) std::cout << node_line(node, setup.settings.tasks.lease);
  if (nodes.empty()) std::cout << "Process       none is running\n";
  return 0;
}

const Registration registered{{
    .name = "status",
    .summary = "The totals, the spending, the running processes, and why work is paused",
    .parameters = {{"--json", "Print one JSON object", Parameter::Takes::nothing},
                   {"--days", "Show the spending of this many days, and not only today's"}},
    .run = status,
}};

}  // namespace
}  // namespace winnow::cli
