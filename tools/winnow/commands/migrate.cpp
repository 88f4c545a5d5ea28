#include <fmt/core.h>

#include <iostream>

#include "infra/store/admin/migrations.hpp"
#include "infra/store/admin/obstacles.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

void print_plan(const store::MigrationPlan& plan) {
  std::cout << fmt::format("-- From schema version {} to {}. Nothing existing is changed or removed.\n",
                           plan.from_version, plan.to_version);
  for (const auto& step : plan.steps) std::cout << step.sql << ";\n";
}

int migrate(const Arguments& arguments) {
  Setup setup(arguments, Schema::unchecked);
  db::Connection db(setup.database, true);
  const store::MigrationPlan plan = store::plan_migration(db);
  const bool is_dry = arguments.has("--dry-run");
  if (plan.from_version == plan.to_version) {
    std::cout << fmt::format("The schema is up to date, at version {}.\n", plan.to_version);
  } else if (is_dry) {
    print_plan(plan);
  } else {
    store::migrate(db);
    std::cout << fmt::format("Added {} tables, columns and indexes. The schema is at version {}.\n",
                             plan.steps.size(), plan.to_version);
  }
  const store::Obstacles obstacles = store::find_obstacles(db, plan, setup.settings.table_rules);
  const std::string report = obstacles.report();
  // A dry run that nothing blocks prints SQL that can be run as it is.
  if (!report.empty()) (is_dry && obstacles.blocking.empty() ? std::cerr : std::cout) << '\n' << report;
  return is_dry && !obstacles.blocking.empty() ? 1 : 0;
}

const Registration migrate_command{{
    .name = "migrate",
    .summary = "Add the tables, columns and indexes that Winnow needs",
    .examples = "  winnow migrate --dry-run --db mysql://winnow@127.0.0.1/jobs",
    .parameters = {{"--dry-run", "Only print what would be added, and anything in the way",
                    Parameter::Takes::nothing}},
    .run = migrate,
}};

}  // namespace
}  // namespace winnow::cli
