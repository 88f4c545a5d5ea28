#include "infra/store/records/results.hpp"

#include "domain/json.hpp"
#include "infra/store/records/extractions.hpp"
#include "infra/store/reports/reports.hpp"

namespace winnow::store {
namespace {

struct RecordState {
  Text type;
  Text verdict;
  Text delivery;
  Text stable_id;
  Text findings;
};

/// Adds "fields", "evidence" and "decided_by", and returns the findings about them.
json::value add_extracted(json::object& result, db::Connection& db, TaskKind kind, Id id) {
  json::object extracted = records::object_in(load_results(db, kind, {&id, 1})[id].result);
  if (extracted.empty()) return json::array();
  json::value findings = std::move(extracted.at("findings"));
  extracted.erase("findings");
  result = records::overlaid(std::move(result), std::move(extracted));
  return findings;
}

json::value posting_result(db::Connection& db, Id id) {
  json::value story = posting_story(db, id);
  if (story.is_null()) return story;
  json::object result{{"id", std::to_string(id)}, {"state", story.at("state")}, {"job", story.at("job")}};
  if (story.at("result").is_object()) result["discard_reason"] = story.at("result").at("discard_reason");
  json::value findings = add_extracted(result, db, kinds::posting, id);
  json::array& all = findings.as_array();
  for (const gate::Finding& finding :
       records::findings_in(db.value<Text>("result_posting_findings", {{"id", id}}))) {
    if (json::value shown = gate::to_json(finding); std::count(all.begin(), all.end(), shown) == 0)
      all.push_back(std::move(shown));
  }
  result["findings"] = std::move(findings);
  return result;
}

json::value record_result(db::Connection& db, Id id) {
  const auto found = db.structs<RecordState>("result_of_record", {{"id", id}});
  if (found.empty()) return nullptr;
  const RecordState& record = found.front();
  json::object result{{"id", std::to_string(id)},
                      {"state", record.verdict.empty() ? "extracted" : record.verdict}};
  if (record.verdict == "pass" || record.verdict == "fixed" || !record.delivery.empty())
    result["state"] = record.delivery.empty() ? "replaced" : "accepted";
  for (const auto& [kind, waits, error] : db.rows<Text, Text, Text>("result_tasks", {{"ids", id}})) {
    result["state"] = waits == waits_on::retry          ? "parked"
                      : kind == name_of(kinds::extract) ? "extracting"
                                                        : "waiting";
    if (!error.empty()) result["last_error"] = error;
  }
  if (!record.verdict.empty()) result.insert({{"type", record.type}, {"stable_id", record.stable_id}});
  json::value findings = add_extracted(result, db, kinds::record, id);
  if (!record.verdict.empty()) {
    json::array& all = findings.emplace_array();
    for (const gate::Finding& finding : records::findings_in(record.findings))
      all.push_back(gate::to_json(finding));
  }
  result["findings"] = std::move(findings);
  return result;
}

}  // namespace

json::value result_of(db::Connection& db, const Arrived& row) {
  return row.is_posting ? posting_result(db, row.id) : record_result(db, row.id);
}

bool are_settled(db::Connection& db, std::span<const Arrived> rows) {
  Ids postings;
  Ids records;
  for (const Arrived& row : rows) (row.is_posting ? postings : records).push_back(row.id);
  const auto is_parked = [](const auto& task) { return std::get<1>(task) == waits_on::retry; };
  return (records.empty() ||
          std::ranges::all_of(db.rows<Text, Text, Text>("result_tasks", {{"ids", records}}), is_parked)) &&
         (postings.empty() || db.column<Id>("result_open_postings", {{"ids", postings}}).empty());
}

std::string origin_name(db::Connection& db, const Arrived& row) {
  return db.value<Text>(row.is_posting ? "result_origin_of_posting" : "result_origin_of_record",
                        {{"id", row.id}});
}

Id record_at(db::Connection& db, const std::string& file, std::int64_t line) {
  return db.value<Id>("result_record_at", {{"name", file}, {"line", line}});
}

}  // namespace winnow::store
