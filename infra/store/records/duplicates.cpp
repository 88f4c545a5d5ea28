#include "infra/store/records/duplicates.hpp"

#include <fmt/core.h>

#include "infra/db/json_rows.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/records/records.hpp"

namespace winnow::store {
namespace {

using Column = db::JsonColumn;
using Step = DuplicateChange::Step;

constexpr std::int64_t page_rows = 500;

const std::vector<Column>& listed_columns() {
  static const std::vector<Column> columns{"id",
                                           "kind",
                                           "subject_id",
                                           "original_id",
                                           "original_stable_id",
                                           "type",
                                           "site",
                                           "person",
                                           "collector",
                                           {"found_ms", Column::number},
                                           {"is_sent", Column::boolean},
                                           "title",
                                           "url"};
  return columns;
}

/// By column.
std::map<std::string_view, std::string> conditions_of(const DuplicateFilter& filter) {
  std::map<std::string_view, std::string> conditions;
  if (filter.type) conditions["type"] = *filter.type;
  if (filter.site) conditions["site"] = *filter.site;
  if (filter.person) conditions["person"] = *filter.person;
  return conditions;
}

Ids search(db::Connection& db, const DuplicateFilter& filter, const PageRequest& page) {
  db::Params params{{"before", page.before}, {"count", page.count}};
  std::string tests;
  for (const auto& [column, value] : conditions_of(filter)) {
    tests += fmt::format(" AND {0} = :{0}", column);
    params.emplace_back(column, value);
  }
  if (filter.since_ms) tests += fmt::format(" AND found_ms >= {}", *filter.since_ms);
  if (filter.until_ms) tests += fmt::format(" AND found_ms < {}", *filter.until_ms);
  return db.column<Id>(db::Query::raw(fmt::format("SELECT id FROM winnow_duplicate WHERE id < :before AND "
                                                  "is_sent = 0{} ORDER BY id DESC LIMIT :count",
                                                  tests)),
                       params);
}

void for_each_match(db::Connection& db, const DuplicateFilter& filter,
                    const std::function<void(std::span<const Id>)>& on_page) {
  PageRequest page{.count = page_rows};
  for (Ids ids; !(ids = search(db, filter, page)).empty(); page.before = ids.back()) on_page(ids);
}

json::array listed(db::Connection& db, std::span<const Id> ids) {
  return db::json_rows(db, "duplicates_listed", {{"ids", ids}}, listed_columns());
}

/// Null once it has been deleted.
json::value row_named(db::Connection& db, const json::object& duplicate, std::string_view id_key) {
  const Ids ids{std::stoll(gate::field_text(duplicate, id_key))};
  if (duplicate.at("kind") == "posting") {
    const auto postings = load_postings(db, ids);
    return postings.empty() ? json::value() : records::record_of(postings.begin()->second.raw);
  }
  const auto stored = load_records(db, ids);
  return stored.empty() ? json::value() : records::shown_record(stored.begin()->second.text);
}

json::object whole(db::Connection& db, json::object duplicate) {
  json::value record = row_named(db, duplicate, "subject_id");
  json::value original = row_named(db, duplicate, "original_id");
  duplicate["record"] = std::move(record);
  duplicate["original"] = std::move(original);
  return duplicate;
}

/// Returns the subjects that went to the engine.
std::map<TaskKind, Ids> take_step(db::Connection& db, Step step, std::span<const Id> ids) {
  std::map<TaskKind, std::map<Id, Id>> by_subject;
  for (const auto& [id, kind, subject] : db.rows<Id, std::string, Id>("duplicates_lock", {{"ids", ids}}))
    by_subject[task_kind_named(kind)][subject] = id;
  Ids taken;
  std::map<TaskKind, Ids> judged;
  for (const auto& [kind, duplicates] : by_subject) {
    Ids subjects;
    for (const auto& [subject, id] : duplicates) subjects.push_back(subject);
    if (kind == kinds::posting) subjects = db.column<Id>("postings_still_valid", {{"ids", subjects}});
    judge_again(db, kind, subjects);
    for (const Id subject : subjects) taken.push_back(duplicates.at(subject));
    judged[kind] = std::move(subjects);
  }
  if (step == Step::send) db.execute("duplicates_send", {{"ids", taken}});
  return judged;
}

}  // namespace

void write_duplicates(db::Connection& db, TaskKind kind, const Inspections& inspections) {
  std::vector<db::Row> rows;
  Ids no_longer;
  for (const auto& [subject, inspection] : inspections) {
    const records::Labels& labels = inspection.labels;
    if (inspection.verdict == gate::Verdict::duplicate) {
      rows.push_back({name_of(kind), subject, inspection.original, labels.type, labels.site, labels.owner,
                      labels.collector, inspection.checked_ms, db::null_if_empty(labels.title),
                      db::null_if_empty(labels.url)});
    } else if (inspection.was_duplicate) {
      no_longer.push_back(subject);
    }
  }
  db.insert("duplicate_put", rows);
  if (!no_longer.empty()) db.execute("duplicates_unlist", {{"ids", no_longer}, {"kind", name_of(kind)}});
}

json::array list_duplicates(db::Connection& db, const DuplicateFilter& filter, const PageRequest& page) {
  return listed(db, search(db, filter, page));
}

std::int64_t count_duplicates(db::Connection& db, const DuplicateFilter& filter, std::int64_t most) {
  return std::ssize(search(db, filter, {.count = most}));
}

json::value find_duplicate(db::Connection& db, Id id) {
  const json::array found = listed(db, {&id, 1});
  return found.empty() ? json::value() : whole(db, found.front().as_object());
}

void for_each_duplicate(db::Connection& db, const DuplicateFilter& filter,
                        const std::function<void(const json::object&)>& on_duplicate) {
  for_each_match(db, filter, [&](std::span<const Id> ids) {
    for (const json::value& duplicate : listed(db, ids)) on_duplicate(whole(db, duplicate.as_object()));
  });
}

std::vector<std::string> duplicate_keys() {
  return db::keys_of(listed_columns(), {"record", "original"});
}

StepResult change_duplicates(db::Connection& db, const std::string& who, const DuplicateChange& change) {
  json::object chosen;
  for (const auto& [column, value] : conditions_of(change.filter)) chosen[column] = value;
  if (change.ids) chosen["ids"] = json::array(change.ids->begin(), change.ids->end());
  audit_bulk(db, who, change.step == Step::send ? "send" : "check", "duplicate", chosen);
  StepResult result;
  const auto take = [&](std::span<const Id> ids) {
    for (const auto& [kind, subjects] : db.transaction([&] { return take_step(db, change.step, ids); })) {
      for (const Id subject : subjects) result.add(kind, subject);
    }
  };
  if (change.ids) {
    for_each_chunk(*change.ids, take);
  } else {
    for_each_match(db, change.filter, take);
  }
  return result;
}

}  // namespace winnow::store
