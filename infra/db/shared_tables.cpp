#include "infra/db/shared_tables.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "domain/jobs/postings/posting.hpp"
#include "domain/lists.hpp"
#include "domain/resources.hpp"
#include "domain/text/utf8.hpp"
#include "infra/db/queries.hpp"

namespace winnow::db {
namespace {

SharedColumn column_defined_by(std::string_view definition) {
  static const RE2 width(R"(VARCHAR\((\d+)\))");
  static const std::set<std::string_view> needed{"source_id", "company_id", "description"};
  static const std::set<std::string_view> unread{"create_time", "created_at", "level", "employment_type",
                                                 "min_experience"};
  SharedColumn column{.name = std::string(definition.substr(0, definition.find(' ')))};
  column.is_nullable = column.name != "id" && !text::contains(definition, "NOT NULL");
  column.is_dispensable = column.is_nullable ? !needed.contains(column.name) : unread.contains(column.name);
  if (text::contains(definition, " TEXT") && column.name != "logo_url")
    column.max_chars = column.name == "source_url" ? job_limits::source_url : job_limits::section;
  RE2::PartialMatch(definition, width, &column.max_chars);
  return column;
}

std::vector<SharedTable> read_shared_tables() {
  static const RE2 create_table(R"(^CREATE TABLE (\w+) \((.*)\))");
  static const RE2 add_column(R"(^ALTER TABLE (\w+) ADD COLUMN (.*))");
  std::vector<SharedTable> tables;
  for (const std::string& statement : statements_of(resource("sql/migrations/002_business.sql"))) {
    std::string name;
    std::string definitions;
    if (RE2::PartialMatch(statement, create_table, &name, &definitions)) {
      tables.push_back({name});
    } else if (!RE2::PartialMatch(statement, add_column, &name, &definitions)) {
      continue;
    }
    for (const std::string_view definition : text::split(definitions, ','))
      tables.back().columns.push_back(column_defined_by(text::trim(definition)));
  }
  return tables;
}

}  // namespace

const SharedColumn* SharedTable::column(std::string_view column_name) const {
  return find_by(columns, column_name, &SharedColumn::name);
}

const std::vector<SharedTable>& shared_tables() {
  static const std::vector<SharedTable> tables = read_shared_tables();
  return tables;
}

}  // namespace winnow::db
