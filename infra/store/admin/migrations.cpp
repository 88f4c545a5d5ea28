#include "infra/store/admin/migrations.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "domain/resources.hpp"
#include "domain/text/utf8.hpp"
#include "infra/db/columns.hpp"
#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/records/key_migration.hpp"

namespace winnow::store {
namespace {

using Names = std::vector<std::string>;

constexpr int max_duplicates_shown = 20;

std::map<int, std::string_view> scripts() {
  constexpr std::string_view folder = "sql/migrations/";
  std::map<int, std::string_view> found;
  for (const Resource& file : resources()) {
    if (file.path.starts_with(folder))
      found[std::stoi(std::string(file.path.substr(folder.size())))] = file.text;
  }
  return found;
}

int stored_version(db::Connection& db) {
  const int version = columns_of(db, "winnow_schema").all.empty() ? 0 : db.value<int>("schema_version");
  if (const int known = scripts().rbegin()->first; version > known) {
    throw std::runtime_error(fmt::format(
        "the database has schema version {}, and this Winnow knows only {}: upgrade it", version, known));
  }
  return version;
}

/// The first word of each entry in a list of columns or of their definitions.
Names column_names(std::string list) {
  static const RE2 brackets(R"(\([^)]*\))");
  RE2::GlobalReplace(&list, brackets, "");
  Names names;
  for (std::string_view entry : text::split(list, ',')) {
    entry = text::trim(entry);
    if (!entry.starts_with("PRIMARY KEY"))
      names.push_back(text::ascii_lower(entry.substr(0, entry.find(' '))));
  }
  return names;
}

class Planner {
 public:
  Planner(db::Connection& db, MigrationPlan& plan) : db_(db), plan_(plan) {}

  void consider(const std::string& sql) {
    static const RE2 create_table(R"(^CREATE TABLE (\w+) \((.*)\))");
    static const RE2 add_column(R"(^ALTER TABLE (\w+) ADD COLUMN (\w+))");
    static const RE2 create_index(R"(^CREATE (UNIQUE |)INDEX (\w+) ON (\w+) \(([^)]*)\))");
    std::string table;
    std::string columns;
    std::string unique;
    std::string name;
    bool needed = false;
    if (RE2::PartialMatch(sql, create_table, &table, &columns)) {
      needed = needs_table(table, column_names(columns));
    } else if (RE2::PartialMatch(sql, add_column, &table, &name)) {
      needed = columns_of(db_, table).find(name) == nullptr;
    } else if (RE2::PartialMatch(sql, create_index, &unique, &name, &table, &columns)) {
      if (needs_index(table, column_names(columns), !unique.empty())) add_index(sql, table, name);
    } else {
      throw std::logic_error("a migration cannot hold: " + sql);
    }
    if (needed) plan_.steps.push_back({sql, sql.starts_with("CREATE TABLE") ? dictionary_in(table) : ""});
  }

 private:
  /// PostgreSQL holds up the crawler's writes unless told otherwise, and leaves a stump if it is then cut
  /// short.
  void add_index(std::string sql, const std::string& table, const std::string& name) {
    if (db_.dialect() == db::Dialect::postgresql && db_.value<bool>("table_is_plain", {{"table", table}})) {
      if (db_.value<bool>("index_is_unfinished", {{"index", name}}))
        plan_.steps.push_back({"DROP INDEX CONCURRENTLY " + name});
      sql.insert(sql.find(" INDEX ") + std::string_view(" INDEX ").size(), "CONCURRENTLY ");
    }
    plan_.steps.push_back({std::move(sql)});
  }

  std::string_view dictionary_in(const std::string& table) const {
    for (const DictionaryTable& dictionary : dictionary_tables()) {
      if (db_.queries().translate(dictionary.table) == table) return dictionary.name;
    }
    return {};
  }

  bool needs_table(const std::string& table, Names wanted) {
    const auto existing = columns_of(db_, table);
    if (existing.all.empty()) return true;
    plan_.finds_tables = true;
    std::erase_if(wanted, [&](const std::string& column) {
      return existing.find(column) != nullptr || column == text::ascii_lower(db::absent_column);
    });
    if (!wanted.empty()) {
      plan_.obstacles.push_back(
          fmt::format("{} has no column {}. Add it, or give its name there under `tables` in the settings.",
                      table, fmt::join(wanted, ", ")));
    }
    return false;
  }

  bool needs_index(const std::string& table, const Names& wanted, bool unique) {
    for (const auto& [columns, is_unique] : indexes_of(db_, table)) {
      const bool leads = std::ranges::mismatch(wanted, columns).in1 == wanted.end();
      if (leads && (!unique || (is_unique && columns == wanted))) return false;
    }
    const auto existing = columns_of(db_, table);
    if (unique &&
        std::ranges::all_of(wanted, [&](const auto& column) { return existing.find(column) != nullptr; })) {
      report_duplicates(table, wanted);
    }
    return true;
  }

  void report_duplicates(const std::string& table, const Names& key) {
    // The hint makes MySQL sort, where it would fill a temporary table on disk row by row.
    const std::string groups = fmt::format(
        "SELECT /*! SQL_BIG_RESULT */ {0}, COUNT(*) AS copies FROM {1} WHERE {2} IS NOT NULL GROUP BY {0} "
        "HAVING COUNT(*) > 1",
        fmt::join(key, ", "), table, fmt::join(key, " IS NOT NULL AND "));
    const auto total =
        db_.value<std::int64_t>(db::Query::raw("SELECT COUNT(*) FROM (" + groups + ") repeated"));
    if (total == 0) return;
    std::string message =
        fmt::format("{} must be unique in ({}), but has {} duplicate value(s). Keep one row of each:", table,
                    fmt::join(key, ", "), total);
    const auto examples = db::Query::raw(fmt::format("{} ORDER BY 1 LIMIT {}", groups, max_duplicates_shown));
    db_.each_row(examples, {}, key.size() + 1, [&](std::span<db::Cell> cells) {
      message += "\n ";
      for (std::size_t i = 0; i < key.size(); ++i) message += fmt::format(" {} = {}", key[i], *cells[i]);
      message += fmt::format(" ({} rows)", *cells.back());
    });
    plan_.obstacles.push_back(message);
  }

  db::Connection& db_;
  MigrationPlan& plan_;
};

void apply_plan(db::Connection& db) {
  const MigrationPlan plan = plan_migration(db);
  if (plan.from_version == plan.to_version) return;
  if (!plan.obstacles.empty()) {
    throw std::runtime_error(fmt::format("nothing was changed.\n{}", fmt::join(plan.obstacles, "\n")));
  }
  for (const MigrationPlan::Step& step : plan.steps) {
    // Noted first, so that a run which is cut short still knows the table for its own.
    if (!step.dictionary.empty()) set_dictionary_origin(db, step.dictionary, "empty");
    db.execute(db::Query::raw(step.sql));
  }
  install_starter_dictionaries(db);
  if (plan.from_version == version_with_bare_keys) complete_bare_keys(db);
  db.insert_one("schema_record", {plan.to_version});
}

}  // namespace

MigrationPlan plan_migration(db::Connection& db) {
  MigrationPlan plan{.from_version = stored_version(db)};
  plan.finds_tables = plan.from_version > 0;
  Planner planner(db, plan);
  for (const auto& [version, script] : scripts()) {
    plan.to_version = version;
    if (version <= plan.from_version) continue;
    for (const std::string& statement : db::statements_of(script)) {
      const std::string sql(text::trim(db.queries().translate(statement)));
      if (!sql.empty()) planner.consider(sql);
    }
  }
  return plan;
}

void migrate(db::Connection& db) {
  // On a server one long transaction would lock the crawler out until the end.
  if (db.dialect() != db::Dialect::sqlite) return apply_plan(db);
  db.transaction([&] { apply_plan(db); });
}

void require_current_schema(db::Connection& db, bool may_create) {
  if (stored_version(db) == scripts().rbegin()->first) return;
  if (db.dialect() == db::Dialect::sqlite || (may_create && !plan_migration(db).finds_tables))
    return migrate(db);
  throw std::runtime_error(
      "the database lacks tables or indexes that Winnow needs. `winnow migrate --dry-run` shows them, and "
      "`winnow migrate` adds them");
}

}  // namespace winnow::store
