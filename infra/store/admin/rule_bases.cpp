#include "infra/store/admin/rule_bases.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "domain/gate/gate.hpp"
#include "domain/gate/rule_base_json.hpp"
#include "domain/gate/upgrade.hpp"
#include "domain/http/place.hpp"
#include "infra/config/rules_file.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/admin/rule_base_edits.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;

constexpr std::string_view whole = "rule_base";
constexpr std::size_t max_body_bytes = 4 << 20;

std::string version_key(std::string_view kind, std::string_view name) {
  return fmt::format("{}/{}", kind, name);
}

std::int64_t version_at(const json::object& versions, std::string_view key) {
  const json::value* found = versions.if_contains(key);
  return found == nullptr ? 0 : found->as_int64();
}

json::object by_name(const json::object& body, const RuleCollection& collection) {
  json::object named;
  for (const json::value& item : body.at(collection.key).as_array()) {
    named[item.at(collection.name_key).as_string()] = item;
  }
  return named;
}

/// What belongs to no one object: the time zone, and the order of the objects that `other` has too.
json::object outline(const json::object& body, const json::object& other) {
  json::object result{{"time_zone", body.at("time_zone")}};
  for (const RuleCollection& collection : rule_collections) {
    const json::object own = by_name(body, collection);
    const json::object others = by_name(other, collection);
    json::array& order = result[collection.key].emplace_array();
    for (const auto& entry : own) {
      if (others.contains(entry.key())) order.emplace_back(entry.key());
    }
  }
  return result;
}

std::vector<AuditEntry> differences(const json::object& before, const json::object& after) {
  std::vector<AuditEntry> entries;
  for (const RuleCollection& collection : rule_collections) {
    const std::string kind(collection.kind);
    const json::object old_ones = by_name(before, collection);
    const json::object new_ones = by_name(after, collection);
    for (const auto& [name, item] : new_ones) {
      const json::value* old = old_ones.if_contains(name);
      if (old == nullptr) entries.push_back({"add", kind, std::string(name), nullptr, item});
      if (old != nullptr && *old != item) entries.push_back({"edit", kind, std::string(name), *old, item});
    }
    for (const auto& [name, item] : old_ones) {
      if (!new_ones.contains(name)) entries.push_back({"delete", kind, std::string(name), item, nullptr});
    }
  }
  AuditEntry rest{"edit", std::string(whole), "outline", outline(before, after), outline(after, before)};
  if (rest.before != rest.after) entries.push_back(std::move(rest));
  return entries;
}

/// Only for what changes: a stored rule base must still open, whatever ports it has.
void check_ports(const json::object& before, const json::object& after) {
  const json::array& stored = before.at("push_interfaces").as_array();
  const json::array& targets = after.at("push_interfaces").as_array();
  for (std::size_t index = 0; index < targets.size(); ++index) {
    if (std::ranges::count(stored, targets[index]) > 0) continue;
    for (const json::value& url : targets[index].at("urls").as_array()) {
      if (http::has_valid_port(url.as_string())) continue;
      throw gate::RuleError(fmt::format("push interface {}: urls: {}",
                                        json::serialize(targets[index].at("name")), http::port_rule),
                            fmt::format("/push_interfaces/{}/urls", index));
    }
  }
}

void save(db::Connection& db, const std::string& who, StoredRules& rules, std::vector<AuditEntry> entries) {
  const std::string body = json::serialize(rules.body);
  if (body.size() > max_body_bytes)
    throw gate::RuleError(fmt::format("the rule base would be over {} MB", max_body_bytes >> 20), "");
  const std::int64_t version = raise_counter(db, rule_base_counter);
  rules.versions[whole] = version;
  for (AuditEntry& entry : entries) {
    const std::string key = version_key(entry.kind, entry.name);
    if (auto* before = entry.before.if_object()) (*before)["version"] = version_at(rules.versions, key);
    if (auto* after = entry.after.if_object()) {
      (*after)["version"] = version;
      rules.versions[key] = version;
    } else {
      rules.versions.erase(key);
    }
    audit(db, who, entry);
  }
  const std::string defaults = json::serialize(gate::to_json(config::default_rules()));
  db.insert_one("rule_base_save", {body, json::serialize(rules.versions), defaults});
}

}  // namespace

std::int64_t StoredRules::version() const {
  return version_at(versions, whole);
}

std::int64_t StoredRules::version_of(const RuleCollection& collection, std::string_view name) const {
  return version_at(versions, version_key(collection.kind, name));
}

json::value* StoredRules::find(const RuleCollection& collection, std::string_view name) {
  for (json::value& item : body.at(collection.key).as_array()) {
    if (item.at(collection.name_key).as_string() == name) return &item;
  }
  return nullptr;
}

StoredRules load_stored_rules(db::Connection& db) {
  const auto rows = db.rows<std::string, std::string, std::string>("rule_base_load");
  json::object defaults = gate::to_json(config::default_rules());
  if (rows.empty()) return {std::move(defaults), {}};
  const auto& [body, versions, made_from] = rows.front();
  // Read and written again, each has every key that this version knows.
  const auto current_form = [](std::string_view stored) {
    return gate::to_json(gate::unchecked_rule_base(json::parse(stored)));
  };
  const json::object old_defaults =
      made_from.empty() ? gate::to_json(config::first_default_rules()) : current_form(made_from);
  return {gate::with_new_defaults(current_form(body), old_defaults, defaults),
          json::parse(versions).as_object()};
}

gate::RuleBase load_rule_base(db::Connection& db) {
  return gate::unchecked_rule_base(load_stored_rules(db).body);
}

RuleChange change_rule_base(db::Connection& db, const std::string& who,
                            const std::function<void(StoredRules&)>& edit, bool dry_run) {
  // Compiling can take seconds, so it holds no lock; the edit is made again if another came first.
  while (true) {
    const std::int64_t counted = read_counter(db, rule_base_counter);
    RuleChange change{load_stored_rules(db), {}};
    const json::object before = change.rules.body;
    edit(change.rules);
    const gate::Gate compiled(gate::unchecked_rule_base(change.rules.body));
    change.rules.body = gate::to_json(compiled.rule_base());
    check_ports(before, change.rules.body);
    const std::vector<AuditEntry> entries = differences(before, change.rules.body);
    for (const AuditEntry& entry : entries) {
      change.changes.push_back(fmt::format("{} {} {}", entry.action, entry.kind, entry.name));
    }
    if (dry_run || entries.empty()) return change;
    const auto saved = db.transaction([&]() -> std::optional<StoredRules> {
      // Locking creates the counter, at 1.
      if (lock_counter(db, rule_base_counter) > std::max<std::int64_t>(counted, 1)) return {};
      StoredRules rules = change.rules;
      save(db, who, rules, entries);
      note_whether_jobs_are_pushed(db, compiled.rule_base());
      return rules;
    });
    if (saved) return {*saved, std::move(change.changes)};
  }
}

}  // namespace winnow::store
