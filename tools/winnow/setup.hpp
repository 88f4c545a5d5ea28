#pragma once

#include "infra/config/settings.hpp"
#include "infra/db/database.hpp"
#include "tools/winnow/command.hpp"

namespace winnow::cli {

/// From --config, with --db applied.
Settings settings_of(const Arguments& arguments);

/// With the default SQLite file as the database, and without what describes the tables of another.
Settings with_local_database(Settings settings);

/// Whoever runs this command, as the audit log names them.
std::string local_user();

/// Throws UsageError if the settings put a node of a cluster on SQLite.
void check_cluster_database(const Settings& settings);

/// What a command needs of the database. SQLite is brought up to date for any but `unchecked`.
enum class Schema {
  existing,   ///< A mistyped path is an error, not a new, empty database.
  current,    ///< SQLite's file is created if it is missing.
  creatable,  ///< So are the tables, on a server that has none of them.
  unchecked,
};

/// The settings and an open database.
struct Setup {
  Setup(const Arguments& arguments, Schema schema) : Setup(settings_of(arguments), schema) {}
  Setup(Settings chosen, Schema schema);

  const Settings settings;
  db::Database database;
  db::Connection db;
};

}  // namespace winnow::cli
