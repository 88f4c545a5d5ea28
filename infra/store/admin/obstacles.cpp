#include "infra/store/admin/obstacles.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <set>

#include "domain/text/utf8.hpp"
#include "infra/db/columns.hpp"
#include "infra/db/shared_tables.hpp"
#include "infra/store/admin/trial_write.hpp"

namespace winnow::store {
namespace {

using ColumnType = db::TableColumn::Type;

std::string yaml_text(std::string_view value) {
  static const RE2 number("0|[1-9][0-9]*");
  return RE2::FullMatch(value, number) ? std::string(value)
                                       : boost::json::serialize(boost::json::string_view(value));
}

std::string empty_value(ColumnType type) {
  constexpr std::array values{"", "[]", "{now}", "false", "0"};  // By ColumnType.
  return values.at(static_cast<std::size_t>(type));
}

std::vector<std::string_view> usual_names_for(std::string_view column) {
  if (column.starts_with("create"))
    return {"create_time", "created_at", "created_time", "create_at", "gmt_create", "ctime"};
  if (column.starts_with("update"))
    return {"update_time", "updated_at", "updated_time", "update_at", "gmt_modified", "mtime"};
  if (column.starts_with("parent_")) return {"parent_id", "pid", "p_id", "p_code", "pcode"};
  return {};
}

/// What some shared table's rows hold in a column of that name.
db::Cell value_in_use(db::Connection& db, const std::string& column) {
  for (const db::SharedTable& table : db::shared_tables()) {
    const std::string name = db.queries().translate(table.name);
    if (columns_of(db, name).find(column) == nullptr) continue;
    if (auto value =
            db.value<db::Cell>(db::Query::raw(fmt::format("SELECT {} FROM {} LIMIT 1", column, name))))
      return value;
  }
  return {};
}

/// One table's obstacles, and the settings that mend them.
class TableReview {
 public:
  TableReview(db::Connection& db, const db::SharedTable& table, db::TableRules rules, Obstacles& found)
      : db_(db),
        table_(table),
        name_(db.queries().translate(table.name)),
        columns_(columns_of(db, name_)),
        rules_(std::move(rules)),
        found_(found),
        takes_results_(table.name == "bg_job" || table.name == "bg_company" ||
                       table.name.ends_with("_relation")) {}

  /// Returns whether a trial write may use the table.
  bool review() {
    if (columns_.all.empty()) return false;
    for (const db::SharedColumn& column : table_.columns) review_ours(column);
    for (const db::TableColumn& column : columns_.all) {
      if (!ours_.contains(column.name)) review_theirs(column);
    }
    report();
    const bool has_no_rollback = takes_results_ && db_.queries().has("table_lacks_transactions") &&
                                 db_.value<bool>("table_lacks_transactions", {{"table", name_}});
    if (has_no_rollback)
      found_.lesser.push_back(name_ +
                              " has no transactions, so a crash can leave half a job in it. Use InnoDB.");
    return !has_no_rollback;
  }

 private:
  struct Mend {
    std::string column;
    std::string value;  ///< As YAML.
  };

  void review_ours(const db::SharedColumn& ours) {
    const std::string name = db_.queries().column_name(table_.name, ours.name);
    if (name == db::absent_column) return;
    const db::TableColumn* column = columns_.find(name);
    if (column == nullptr) column = review_missing(ours);
    if (column == nullptr) return;
    ours_.insert(column->name);
    if (table_.name == "app_job_data") return;
    const bool is_always_given =
        ours.name == "source_id" || (table_.name == "bg_job" && ours.name.ends_with("tags"));
    if (ours.is_nullable && !is_always_given && !column->is_nullable &&
        !rules_.if_null.contains(column->name)) {
      // A company's empty fields are left out of its row, and so get their defaults.
      is_blocked_by_null_ |= table_.name != "bg_company" || !column->has_default;
      if_null_.push_back(
          {column->name, yaml_text(ours.name == "company_id" ? "某公司" : empty_value(column->type))});
    }
    const auto stated = rules_.max_chars.find(column->name);
    const std::size_t written = stated == rules_.max_chars.end() ? ours.max_chars : stated->second;
    if (takes_results_ && column->max_chars != 0 && column->max_chars < written)
      max_chars_.push_back({column->name, std::to_string(column->max_chars)});
  }

  /// The column under another usual name, if there is one.
  const db::TableColumn* review_missing(const db::SharedColumn& ours) {
    if (ours.name == "clean_status") return nullptr;  // `migrate` adds it.
    for (const std::string_view other : usual_names_for(ours.name)) {
      if (const db::TableColumn* column = columns_.find(other)) {
        renamed_.push_back({ours.name, column->name});
        return column;
      }
    }
    (ours.is_dispensable ? without_ : needed_).push_back({ours.name});
    return nullptr;
  }

  void review_theirs(const db::TableColumn& column) {
    static const RE2 author("(?:_by|creator|updater|author|user|operator)$");
    static const RE2 owner("tenant|org|dept|_id$");
    if (column.is_nullable || column.has_default || rules_.values.contains(column.name)) return;
    const bool is_unique = std::ranges::any_of(indexes_of(db_, name_), [&](const db::TableIndex& index) {
      return index.is_unique && index.columns == std::vector{column.name};
    });
    std::string value = empty_value(column.type);
    if (is_unique) {
      value = "{id}";
    } else if (column.type == ColumnType::text && RE2::PartialMatch(column.name, author)) {
      value = "winnow";
    } else if (RE2::PartialMatch(column.name, owner)) {
      value = value_in_use(db_, column.name).value_or(value);
    }
    values_.push_back({column.name, yaml_text(value)});
    // A job must not join another tenant's company.
    if (table_.name == "bg_company" && rules_.where.empty() && text::contains(column.name, "tenant"))
      where_ = fmt::format("{} = '{}'", column.name, value);
  }

  void report() {
    std::string settings;
    const auto add = [&](std::string_view key, const std::vector<Mend>& mends, bool is_blocking,
                         std::string_view sentence) {
      if (mends.empty()) return;
      std::vector<std::string> names;
      std::vector<std::string> entries;
      for (const auto& [column, value] : mends) {
        names.push_back(column);
        entries.push_back(value.empty() ? column : fmt::format("{}: {}", column, value));
      }
      (is_blocking ? found_.blocking : found_.lesser)
          .push_back(fmt::format(fmt::runtime(sentence), name_, fmt::join(names, ", ")));
      if (key.empty()) return;
      settings += fmt::format(fmt::runtime(key == "without" ? "    {}: [{}]\n" : "    {}: {{{}}}\n"), key,
                              fmt::join(entries, ", "));
    };
    const std::string only = takes_results_ ? "." : ", so an import into it would fail.";
    add("", needed_, true,
        "{} has no column {}. Add it, or give its name there under `tables` in the settings.");
    add("columns", renamed_, true, "{} has other names for {}.");
    add("without", without_, true,
        "{} lacks {}. Winnow can do without, unless you give another name under `columns`.");
    add("values", values_, takes_results_, "{} needs values for {}, which Winnow does not know" + only);
    add("if_null", if_null_, takes_results_ && is_blocked_by_null_,
        "{} takes no NULL in {}, which may be unknown" + only);
    add("max_chars", max_chars_, false, "{} is narrow in {}, so a row with a longer text would be parked.");
    if (!where_.empty()) settings += fmt::format("    where: {}\n", yaml_text(where_));
    if (!settings.empty()) found_.settings += fmt::format("  {}:\n{}", table_.name, settings);
  }

  db::Connection& db_;
  const db::SharedTable& table_;
  const std::string name_;
  const db::TableColumns columns_;
  const db::TableRules rules_;
  Obstacles& found_;
  const bool takes_results_;  ///< The other tables are written only by imports.
  std::set<std::string> ours_;
  std::vector<Mend> needed_;
  std::vector<Mend> renamed_;
  std::vector<Mend> without_;
  std::vector<Mend> values_;
  std::vector<Mend> if_null_;
  std::vector<Mend> max_chars_;
  std::string where_;
  bool is_blocked_by_null_ = false;
};

}  // namespace

std::string Obstacles::report() const {
  std::string lines;
  for (const std::string& obstacle : blocking) lines += "In the way: " + obstacle + '\n';
  for (const std::string& obstacle : lesser) lines += "Note: " + obstacle + '\n';
  return settings.empty() ? lines : lines + "Check these values, and add them to the settings:\n" + settings;
}

Obstacles find_obstacles(db::Connection& db, const MigrationPlan& plan, const db::RulesByTable& stated) {
  Obstacles found;
  bool allows_trial = true;
  for (const db::SharedTable& table : db::shared_tables()) {
    const db::TableRules rules = stated.contains(table.name) ? stated.at(table.name) : db::TableRules();
    allows_trial &= TableReview(db, table, rules, found).review();
  }
  if (!found.settings.empty()) found.settings.insert(0, "tables:\n");
  const std::string refusal = allows_trial && found.blocking.empty() ? refusal_of_trial_write(db) : "";
  if (!refusal.empty())
    found.blocking.push_back("A trial job, which was rolled back, was refused: " + refusal);
  for (const std::string& obstacle : plan.obstacles) {
    if (std::ranges::count(found.blocking, obstacle) == 0) found.blocking.push_back(obstacle);
  }
  return found;
}

}  // namespace winnow::store
