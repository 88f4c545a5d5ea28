#include "infra/store/admin/dependents.hpp"

#include "domain/gate/judgement.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/store/requests.hpp"

namespace winnow::store {
namespace {

struct Dependency {
  std::string_view kind;
  const char* query;
  Code counted;
};

constexpr std::array<Dependency, 5> dependencies{{
    {"type", "dependent_records_of_type", Code::waiting_records},
    {"type", "dependent_deliveries", Code::waiting_pushes},
    {"type", "dependent_anomalies", Code::open_anomalies},
    {"source", "dependent_records_of_source", Code::waiting_records},
    {"source", "dependent_tokens", Code::sending_tokens},
}};

Reason dependents_of(db::Connection& db, const RuleCollection& list, const std::string& name) {
  Reason all;
  for (const auto& [kind, query, counted] : dependencies) {
    const auto count = kind == list.kind ? db.value<std::int64_t>(query, {{"name", name}}) : 0;
    if (count > 0) all.append(Code::list, {counted, count});
  }
  return all;
}

std::set<std::string> entry_names(const json::object& base, const RuleCollection& list) {
  std::set<std::string> names;
  for (const json::value& entry : base.at(list.key).as_array()) {
    if (entry.is_object()) names.insert(gate::field_text(entry.get_object(), list.name_key));
  }
  return names;
}

}  // namespace

void refuse_to_strand(db::Connection& db, const json::object& before, const json::object& after) {
  for (const RuleCollection& list : rule_collections) {
    const std::set<std::string> kept = entry_names(after, list);
    for (const std::string& name : entry_names(before, list)) {
      if (kept.contains(name)) continue;
      if (const Reason dependents = dependents_of(db, list, name); !dependents.empty())
        throw Conflict(Reason(Code::depended_on, name, dependents));
    }
  }
}

void follow_renaming(db::Connection& db, const RuleCollection& list, const std::string& from,
                     const std::string& to) {
  if (list.kind == "source") {
    for (const char* query : {"rename_source_of_tokens", "rename_source_of_origins"})
      db.execute(query, {{"name", from}, {"to", to}});
  }
  if (list.kind != "type") return;
  const bool has_records = !db.column<std::int64_t>("recent_records", {{"type", from}, {"count", 1}}).empty();
  if (from == gate::job_type || has_records || !dependents_of(db, list, from).empty())
    throw Conflict(Reason(Code::type_name_in_use, from));
}

}  // namespace winnow::store
