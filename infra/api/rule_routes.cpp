#include <fmt/core.h>

#include <set>

#include "domain/gate/renaming.hpp"
#include "domain/gate/rule_base_json.hpp"
#include "domain/gate/time_zone.hpp"
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/api/routes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/admin/dependents.hpp"

namespace winnow::api {
namespace {

using store::RuleCollection;
using store::StoredRules;

/// Takes "version" or "position" out of an object, which leaves the gate's own form.
std::optional<std::int64_t> take_number(json::object& object, std::string_view key) {
  json::object given;
  given[key] = std::move(object[key]);
  object.erase(key);
  return http::Fields(std::move(given), {key}).number(key);
}

std::int64_t take_required_version(json::object& object) {
  if (const auto version = take_number(object, "version")) return *version;
  throw UsageError("version: is required; send the one that you read, so that no other change is lost");
}

void require_version(std::int64_t expected, std::int64_t current) {
  if (expected != current) {
    throw store::Conflict(Reason(Code::entry_changed, expected, current));
  }
}

bool mentions(const json::value& value, const std::string& wanted) {
  const auto inside = [&](const json::value& part) { return mentions(part, wanted); };
  if (const auto* list = value.if_array()) return std::ranges::any_of(*list, inside);
  if (const auto* object = value.if_object())
    return std::ranges::any_of(*object, [&](const auto& entry) { return inside(entry.value()); });
  return value.is_string() && text::contains(text::ascii_lower(value.get_string()), wanted);
}

/// The ids of the rules that look at a field. An empty name stands for any.
std::set<std::string> rules_at(const gate::RuleBase& base, std::string_view type_name,
                               std::string_view field_name) {
  std::set<std::string> ids;
  for (const gate::DataType& type : base.types) {
    if (!type_name.empty() && type.name != type_name) continue;
    for (const gate::Rule& rule : base.rules) {
      for (const gate::Field* field : gate::bound_fields(rule, type)) {
        if (field_name.empty() || field->name == field_name) ids.insert(rule.id);
      }
    }
  }
  return ids;
}

/// The routes of one of the rule base's lists.
class Collection {
 public:
  explicit Collection(const RuleCollection& list) : list_(list) {}

  http::Response list(Call& call, db::Connection& db) const {
    const StoredRules rules = store::load_stored_rules(db);
    const std::string wanted = text::ascii_lower(text::trim(call.text("q")));
    const auto kind = call.number("kind");
    std::optional<std::set<std::string>> bound;
    if (call.parameters.contains("type") || call.parameters.contains("field"))
      bound = rules_at(gate::unchecked_rule_base(rules.body), call.text("type"), call.text("field"));
    json::array items;
    for (const json::value& item : rules.body.at(list_.key).as_array()) {
      if ((kind && item.at("kind") != *kind) || (bound && !bound->contains(name_of(item)))) continue;
      if (mentions(item, wanted)) items.push_back(versioned(rules, item));
    }
    return list_response(std::move(items));
  }

  http::Response get(Call& call, db::Connection& db) const {
    StoredRules rules = store::load_stored_rules(db);
    return json_response(versioned(rules, existing(rules, call.text("name"))));
  }

  http::Response add(Call& call, db::Connection& db) const {
    json::object item = call.body();
    take_number(item, "version");
    const auto position = take_number(item, "position");
    const std::string name = name_of(item);
    StoredRules saved = save(call, db, [&](StoredRules& rules) {
      require_unused(rules, name);
      json::array& all = entries(rules);
      return all.emplace(
          all.begin() + std::min<std::int64_t>(position.value_or(std::ssize(all)), std::ssize(all)), item);
    });
    return json_response(versioned(saved, existing(saved, name)), 201);
  }

  http::Response replace(Call& call, db::Connection& db) const {
    json::object item = call.body();
    const std::int64_t version = take_required_version(item);
    const std::string name = call.text("name");
    item.emplace(list_.name_key, name);
    const std::string new_name = name_of(item);
    const auto put = [&](StoredRules& rules) {
      json::value& current = existing(rules, name);
      require_version(version, rules.version_of(list_, name));
      if (new_name != name) {
        require_unused(rules, new_name);
        gate::rename_references(rules.body, list_.key, name, new_name);
      }
      return &(current = item);
    };
    const auto rename = [&] {
      StoredRules renamed = save(call, db, put);
      store::follow_renaming(db, list_, name, new_name);
      store::audit(db, call.caller.who(),
                   {"rename", std::string(list_.kind), new_name, json::object{{list_.name_key, name}},
                    json::object{{list_.name_key, new_name}}});
      return renamed;
    };
    StoredRules saved = new_name == name ? save(call, db, put) : db.transaction(rename);
    return json_response(versioned(saved, existing(saved, new_name)));
  }

  http::Response remove(Call& call, db::Connection& db) const {
    const std::string name = call.text("name");
    try {
      store::change_rule_base(db, call.caller.who(), [&](StoredRules& rules) {
        const std::int64_t current = rules.version_of(list_, name);
        const json::object before = rules.body;
        entries(rules).erase(&existing(rules, name));
        require_version(call.number("version").value_or(current), current);
        store::refuse_to_strand(db, before, rules.body);
      });
    } catch (const gate::RuleError& error) {
      throw store::Conflict(Reason(Code::entry_in_use, error.reason));
    }
    return no_content();
  }

  http::Response history(Call& call, db::Connection& db) const {
    const store::PageRequest page = page_request(call);
    return page_response(store::audit_entries(db, {std::string(list_.kind), call.text("name")}, page), page);
  }

 private:
  std::string name_of(const json::value& item) const {
    return gate::field_text(item.as_object(), list_.name_key);
  }

  json::array& entries(StoredRules& rules) const { return rules.body.at(list_.key).as_array(); }

  json::value& existing(StoredRules& rules, const std::string& name) const {
    if (json::value* item = rules.find(list_, name)) return *item;
    throw store::NotFound(Reason(Code::no_such_entry, list_.kind, name));
  }

  void require_unused(StoredRules& rules, const std::string& name) const {
    if (rules.find(list_, name) != nullptr)
      throw store::Conflict(Reason(Code::entry_exists, list_.kind, name));
  }

  json::object versioned(const StoredRules& rules, const json::value& item) const {
    json::object shown = item.as_object();
    shown["version"] = rules.version_of(list_, name_of(item));
    return shown;
  }

  /// `put` gives where it has put the request's object, so that a fault's pointer can be into that object.
  StoredRules save(const Call& call, db::Connection& db,
                   const std::function<json::value*(StoredRules&)>& put) const {
    std::string own;
    const auto edit = [&](StoredRules& rules) {
      const json::value* item = put(rules);
      own = fmt::format("/{}/{}/", list_.key, item - entries(rules).data());
    };
    try {
      return store::change_rule_base(db, call.caller.who(), edit).rules;
    } catch (const gate::RuleError& error) {
      throw gate::RuleError(error.reason,
                            error.pointer.starts_with(own) ? error.pointer.substr(own.size() - 1) : "");
    }
  }

  RuleCollection list_;
};

http::Response whole_response(const StoredRules& rules) {
  json::object body = rules.body;
  body["version"] = rules.version();
  return json_response(std::move(body));
}

http::Response replace_whole(Call& call, db::Connection& db) {
  json::object body = call.body();
  const std::int64_t version = take_required_version(body);
  for (const RuleCollection& list : store::rule_collections) {
    // A list that was forgotten must not read as one that was emptied.
    json::array* items = body[list.key].if_array();
    if (items == nullptr) throw UsageError(fmt::format("{}: is required, as a list", list.key));
    for (json::value& item : *items) {
      if (item.is_object()) item.as_object().erase("version");
    }
  }
  const auto change = store::change_rule_base(db, call.caller.who(), [&](StoredRules& rules) {
    require_version(version, rules.version());
    store::refuse_to_strand(db, rules.body, body);
    rules.body = body;
  });
  return whole_response(change.rules);
}

json::object tree_node(const gate::RuleBase& base, const gate::DataType& type) {
  json::array type_rules;
  std::map<const gate::Field*, json::array> field_rules;
  for (const gate::Rule& rule : base.rules) {
    const auto bound = gate::bound_fields(rule, type);
    if (!bound.empty()) type_rules.emplace_back(rule.id);
    for (const gate::Field* field : bound) field_rules[field].emplace_back(rule.id);
  }
  json::array fields;
  for (const gate::Field& field : type.fields) {
    fields.push_back(json::object{{"name", field.name}, {"rules", field_rules[&field]}});
  }
  return {{"name", type.name}, {"label", type.label}, {"rules", type_rules}, {"fields", fields}};
}

http::Response tree(Call& /*call*/, db::Connection& db) {
  const gate::RuleBase base = store::load_rule_base(db);
  json::array items;
  for (const gate::DataType& type : base.types) items.push_back(tree_node(base, type));
  return list_response(std::move(items));
}

http::Response history_of_kind(Call& call, db::Connection& db) {
  const std::string kind = call.text("kind");
  if (std::ranges::count(store::rule_collections, kind, &RuleCollection::kind) == 0)
    throw wrong_value("kind", {Code::must_be_one_of, "type, rule, source, push_interface"});
  const store::PageRequest page = page_request(call);
  return page_response(store::audit_entries(db, {kind}, page), page);
}

http::Response time_zone(Shared& shared, Call& /*call*/, db::Connection& db) {
  const std::string name = shared.rules.gate(db).rule_base().time_zone;
  const std::int64_t now = records::now_ms() / 1'000;
  return json_response(json::object{
      {"name", name}, {"offset_minutes", (gate::TimeZone::named(name).value().wall_time(now) - now) / 60}});
}

void add_collection(Router& router, const std::string& path, const RuleCollection& list, Role reader,
                    Role writer) {
  const auto handler = [&](auto method) -> Handler { return std::bind_front(method, Collection(list)); };
  router.add("GET", path, reader, handler(&Collection::list));
  router.add("POST", path, writer, handler(&Collection::add));
  router.add("GET", path + "/{name}", reader, handler(&Collection::get));
  router.add("PUT", path + "/{name}", writer, handler(&Collection::replace));
  router.add("DELETE", path + "/{name}", writer, handler(&Collection::remove));
  router.add("GET", path + "/{name}/history", Role::operator_, handler(&Collection::history));
}

}  // namespace

void add_rule_routes(Router& router, Shared& shared) {
  const auto& [types, rules, sources, push_interfaces] = store::rule_collections;
  add_collection(router, "/api/v1/types", types, Role::collector, Role::operator_);
  add_collection(router, "/api/v1/rules", rules, Role::collector, Role::operator_);
  add_collection(router, "/api/v1/sources", sources, Role::operator_, Role::operator_);
  // Whoever sets a destination can have every record sent there.
  add_collection(router, "/api/v1/push-interfaces", push_interfaces, Role::operator_, Role::admin);
  router.add("GET", "/api/v1/rule-base", Role::operator_,
             [](Call&, db::Connection& db) { return whole_response(store::load_stored_rules(db)); });
  router.add("PUT", "/api/v1/rule-base", Role::admin, replace_whole);
  router.add("GET", "/api/v1/rule-base/history", Role::operator_, history_of_kind);
  router.add("GET", "/api/v1/time-zone", Role::collector, std::bind_front(time_zone, std::ref(shared)));
  router.add("GET", "/api/v1/rule-tree", Role::collector, tree);
  router.add_instant("GET", "/api/v1/checks", Role::collector,
                     [](Call&) { return list_response(gate::catalogue_json()); });
}

}  // namespace winnow::api
