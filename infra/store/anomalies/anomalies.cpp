#include "infra/store/anomalies/anomalies.hpp"

#include "infra/db/json_rows.hpp"
#include "infra/store/anomalies/anomaly_search.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow::store {
namespace {

using Column = db::JsonColumn;

constexpr std::size_t export_page_rows = 200;

enum class Detail { listed, whole };

std::vector<Column> columns_of(Detail detail) {
  std::vector<Column> columns{"id", "kind", "subject_id", "type", "site", "state", "action"};
  columns.insert(columns.end(), {{"version", Column::number},
                                 {"found_ms", Column::number},
                                 {"changed_ms", Column::number},
                                 "changed_by",
                                 "exe_title",
                                 "exe_url",
                                 "exe_domain",
                                 {"exe_group_id", Column::number},
                                 "exe_index_type",
                                 "exe_ptime",
                                 "exe_gather_time",
                                 "exe_check_time",
                                 "exe_rule_id",
                                 "exe_crawler_id",
                                 "exe_gather_id",
                                 {"findings", Column::json}});
  if (detail == Detail::whole) columns.insert(columns.end(), {"original", "edits", "record", "is_draft"});
  return columns;
}

/// As it is read, "record" holds only the changes of the last check.
void assemble(json::object& anomaly) {
  const json::object original = records::shown_record(gate::field_text(anomaly, "original"));
  const json::object edits = records::object_in(gate::field_text(anomaly, "edits"));
  json::object record = records::overlaid(original, records::object_in(gate::field_text(anomaly, "record")));
  if (anomaly.at("is_draft") == "1") record = records::overlaid(std::move(record), edits);
  anomaly.erase("is_draft");
  anomaly["original"] = original;
  anomaly["edits"] = edits;
  anomaly["record"] = std::move(record);
}

json::array load(db::Connection& db, const Viewer& viewer, const Ids& ids, Detail detail) {
  if (ids.empty()) return {};
  json::array anomalies = db::json_rows(db, detail == Detail::whole ? "anomalies_whole" : "anomalies_listed",
                                        chosen_anomalies(viewer, ids), columns_of(detail));
  for (json::value& anomaly : anomalies) {
    if (detail == Detail::whole) assemble(anomaly.as_object());
  }
  return anomalies;
}

}  // namespace

AnomalyPage list_anomalies(db::Connection& db, const Viewer& viewer, const AnomalyFilter& filter,
                           std::string_view cursor, std::size_t count) {
  AnomalyIds page = search_anomalies(db, viewer, filter, cursor, count);
  return {load(db, viewer, page.ids, Detail::listed), std::move(page.next)};
}

void for_each_anomaly(db::Connection& db, const Viewer& viewer, const AnomalyFilter& filter,
                      const std::function<void(const json::object&)>& on_anomaly) {
  AnomalyIds page;
  do {
    page = search_anomalies(db, viewer, filter, page.next, export_page_rows);
    for_each_anomaly(db, viewer, page.ids, on_anomaly);
  } while (!page.next.empty());
}

void for_each_anomaly(db::Connection& db, const Viewer& viewer, const Ids& ids,
                      const std::function<void(const json::object&)>& on_anomaly) {
  for (const Ids& part : in_light_parts(db, "anomaly_sizes", ids)) {
    for (const json::value& anomaly : load(db, viewer, part, Detail::whole)) on_anomaly(anomaly.as_object());
  }
}

std::vector<std::string> anomaly_keys() {
  std::vector<std::string> keys = db::keys_of(columns_of(Detail::whole));
  keys.pop_back();
  return keys;
}

json::value find_anomaly(db::Connection& db, const Viewer& viewer, std::int64_t id) {
  json::array found = load(db, viewer, {id}, Detail::whole);
  return found.empty() ? json::value() : std::move(found.front());
}

gate::Judgement judge_anomaly(db::Connection& db, const json::object& anomaly, const json::object& edits,
                              const gate::Gate& gate) {
  const std::int64_t subject = std::stoll(gate::field_text(anomaly, "subject_id"));
  const Ids subjects{subject};
  const std::string all_edits = records::text_of(records::overlaid(anomaly.at("edits").as_object(), edits));
  if (anomaly.at("kind") == "record") {
    records::StoredRecord stored = std::move(load_records(db, subjects)[subject]);
    stored.amendments.edits = all_edits;
    return records::judge(gate, records::submission_of(stored));
  }
  auto rows = load_postings(db, subjects);
  if (rows.empty()) rows[subject].raw = records::posting_of(anomaly.at("original").as_object());
  records::Amendments amendments = std::move(load_posting_amendments(db, subjects)[subject]);
  amendments.edits = all_edits;
  return records::judge(
      gate, records::submission_of(rows[subject].raw, rows[subject].source, amendments, records::now_ms()));
}

}  // namespace winnow::store
