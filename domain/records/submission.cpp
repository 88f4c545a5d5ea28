#include "domain/records/submission.hpp"

#include <chrono>

#include "domain/text/json_parser.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::records {
namespace {

constexpr std::string_view raw_field = "raw";

gate::FieldValues values_in(std::string_view json) {
  const json::object object = object_in(json);
  gate::FieldValues values;
  for (const auto& entry : object) values[entry.key()] = gate::field_text(object, entry.key());
  return values;
}

}  // namespace

json::object object_in(std::string_view json) {
  if (json.empty()) return {};
  constexpr std::size_t deepest = 128;
  auto standard = text::parse_standard_json(json, deepest);
  json::error_code error;
  // Only Boost reads integers past 64 bits.
  json::value value = standard ? std::move(*standard) : text::parse_json(json, error, {.max_depth = deepest});
  return value.is_object() ? std::move(value.get_object()) : json::object();
}

std::string text_of(const json::object& fields) {
  std::string written;
  if (!fields.empty()) text::append_json(written, fields);
  return written;
}

json::object overlaid(json::object record, json::object fields) {
  for (auto& entry : fields) record[entry.key()] = std::move(entry.value());
  return record;
}

json::object changes_between(const json::object& before, const json::object& after) {
  json::object changes;
  for (const auto& entry : after) {
    const json::value* earlier = before.if_contains(entry.key());
    if (earlier == nullptr || *earlier != entry.value()) changes.emplace(entry.key(), entry.value());
  }
  return changes;
}

json::object record_of(const RawPosting& posting) {
  json::object record(posting_columns.size() * 2);
  for (const auto& [name, column] : posting_columns) record.emplace(name, posting.*column);
  return record;
}

RawPosting posting_of(const json::object& record) {
  RawPosting posting;
  for (const auto& [name, column] : posting_columns)
    posting.*column = text::storable(gate::field_text(record, name));
  return posting;
}

json::object shown_record(std::string_view text) {
  json::object record = object_in(text);
  if (record.empty() && text != "{}") record[raw_field] = text;
  return record;
}

Submission submission_of(const StoredRecord& stored) {
  const Amendments& amendments = stored.amendments;
  Submission submission{
      .arrived = object_in(stored.text),
      .arrival = {stored.type, stored.source, values_in(amendments.defaults), stored.arrived_ms / 1000},
      .position = stored.position,
      .is_forced = amendments.is_forced};
  json::object edits = object_in(amendments.edits);
  if (!stored.problem.empty() && submission.arrived.empty()) {
    json::object retyped = object_in(gate::field_text(edits, raw_field));
    edits.erase(raw_field);
    edits = overlaid(std::move(retyped), std::move(edits));
  }
  if (std::string type = gate::field_text(edits, "data_type"); !type.empty())
    submission.arrival.type = std::move(type);
  submission.edited = overlaid(submission.arrived, std::move(edits));
  if (!amendments.is_recheck || submission.edited.empty()) submission.problem = stored.problem;
  return submission;
}

Submission submission_of(const RawPosting& posting, std::string source, const Amendments& amendments,
                         std::int64_t now_ms) {
  Submission submission{.arrived = record_of(posting),
                        .arrival = {std::string(gate::job_type), std::move(source),
                                    values_in(amendments.defaults), now_ms / 1000},
                        .is_forced = amendments.is_forced};
  submission.edited = overlaid(submission.arrived, object_in(amendments.edits));
  return submission;
}

gate::Judgement judge(const gate::Gate& gate, const Submission& submission) {
  gate::Judgement judgement = gate.judge(submission.edited, submission.arrival);
  if (submission.problem.empty()) return judgement;
  // What the gate filled in still says whose it is.
  judgement.verdict = gate::Verdict::quarantined;
  judgement.findings = gate::malformed("", submission.problem).findings;
  judgement.deduplication_key.clear();
  return judgement;
}

std::int64_t now_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

}  // namespace winnow::records
