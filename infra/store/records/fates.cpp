#include "infra/store/records/fates.hpp"
#include "domain/json.hpp"
#include "domain/lists.hpp"

namespace winnow::store {
namespace {

constexpr std::int64_t most_followed = 10'000;

std::map<Id, Text> fates_of(db::Connection& db, TaskKind kind, std::span<const Id> subjects) {
  auto fates =
      db.map<Id, Text>(kind == kinds::posting ? "posting_fates" : "record_fates", {{"ids", subjects}});
  for (const Id subject : subjects) fates.try_emplace(subject, "gone");
  return fates;
}

json::array id_texts(const Ids& ids) {
  return collect<json::array>(ids, [](Id id) { return std::to_string(id); });
}

}  // namespace

void StepResult::add(TaskKind kind, Id subject) {
  if (++changed <= most_followed)
    (kind == kinds::posting ? subjects.postings : subjects.records).push_back(subject);
}

json::object to_json(const StepResult& result) {
  return {{"changed", result.changed},
          {"records", id_texts(result.subjects.records)},
          {"postings", id_texts(result.subjects.postings)}};
}

std::string fate_of(db::Connection& db, TaskKind kind, Id subject) {
  return fates_of(db, kind, {&subject, 1}).at(subject);
}

json::object count_fates(db::Connection& db, const Subjects& subjects) {
  std::map<Text, std::int64_t> counts;
  const auto count = [&](TaskKind kind, std::span<const Id> ids) {
    for (const auto& [subject, fate] : fates_of(db, kind, ids)) ++counts[fate];
  };
  for_each_chunk(subjects.records, std::bind_front(count, kinds::record));
  for_each_chunk(subjects.postings, std::bind_front(count, kinds::posting));
  return {counts.begin(), counts.end()};
}

}  // namespace winnow::store
