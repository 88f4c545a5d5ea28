#include "tools/winnow/setup.hpp"

#include <pwd.h>
#include <unistd.h>

#include <filesystem>

#include "domain/errors.hpp"
#include "infra/store/admin/migrations.hpp"
#include "infra/store/jobs/users_tables.hpp"

namespace winnow::cli {

Settings settings_of(const Arguments& arguments) {
  Settings settings = load_settings(arguments.text("--config"));
  settings.database = arguments.text("--db").value_or(settings.database);
  return settings;
}

Settings with_local_database(Settings settings) {
  settings.database = Settings().database;
  settings.tables.clear();
  settings.table_rules.clear();
  settings.postings.other_category.reset();
  return settings;
}

std::string local_user() {
  const passwd* account = getpwuid(getuid());
  return "cli:" + (account == nullptr ? std::to_string(getuid()) : account->pw_name);
}

void check_cluster_database(const Settings& settings) {
  if (!settings.cluster || db::parse_url(settings.database).dialect != db::Dialect::sqlite) return;
  throw UsageError(
      "a cluster needs MySQL or PostgreSQL, as its nodes cannot share an SQLite file. Set `database`, or "
      "remove `cluster`");
}

Setup::Setup(Settings chosen, Schema schema)
    : settings(std::move(chosen)), database(db::parse_url(settings.database), settings.tables), db(database) {
  const db::Url& url = database.url();
  if (schema == Schema::existing && url.dialect == db::Dialect::sqlite &&
      !std::filesystem::exists(url.name)) {
    throw std::runtime_error("there is no database at " + url.name +
                             ". Name one with --db, or make one with `winnow clean FILE`");
  }
  store::adapt_to_tables(database, db, settings.table_rules);
  if (schema != Schema::unchecked) store::require_current_schema(db, schema == Schema::creatable);
}

}  // namespace winnow::cli
