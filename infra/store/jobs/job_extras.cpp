#include "infra/store/jobs/job_extras.hpp"

#include <deque>

#include "infra/store/records/extractions.hpp"

namespace winnow::store {
namespace {

void fill_columns(db::Connection& db, Id posting, const jobs::Extras& extras) {
  std::string assignments;
  db::Params params{{"id", posting}};
  // A column's name has only letters, digits and underscores, and a reserved word needs its quotes.
  const char quote = db.dialect() == db::Dialect::mysql ? '`' : '"';
  std::deque<std::string> names;
  for (const auto& [column, value] : extras.columns) {
    const std::string& name = names.emplace_back(fmt::format("value_{}", names.size()));
    assignments += fmt::format("{}{}{}{} = :{}", assignments.empty() ? "" : ", ", quote, column, quote, name);
    params.emplace_back(name, value ? db::Value(*value) : db::Value());
  }
  db.execute(
      db::Query::raw(db.queries().translate("UPDATE bg_job SET " + assignments + " WHERE {job_of_posting}")),
      params);
}

}  // namespace

std::map<Id, ExtrasRow> load_for_extras(db::Connection& db, std::span<const Id> ids) {
  std::map<Id, ExtrasRow> rows;
  for (auto& [id, columns] : db.rows<Id, Text>("posting_unused_columns", {{"ids", ids}}))
    rows[id].unused_columns = std::move(columns);
  for (auto& [id, result] : load_results(db, kinds::posting, ids)) rows[id].earlier = std::move(result);
  return rows;
}

void write_extras(db::Connection& db, const std::map<Id, const outcome::Extracted*>& jobs) {
  ExtractedRows rows;
  for (const auto& [id, job] : jobs) {
    if (!job->extras) continue;
    rows[id] = &job->extras->fields;
    if (!job->extras->columns.empty()) fill_columns(db, id, *job->extras);
  }
  put_results(db, kinds::posting, rows);
}

}  // namespace winnow::store
