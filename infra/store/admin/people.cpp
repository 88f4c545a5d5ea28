#include "infra/store/admin/people.hpp"

#include "domain/reasons/codes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {
namespace {

using people::Person;

/// Raising it puts changes to people in order, and gives each its version.
constexpr std::string_view people_counter = "people";

std::vector<Person> read_people(db::Connection& db, const char* query, const db::Params& params = {}) {
  using Text = std::string;
  std::vector<Person> found;
  for (auto& [name, display_name, role, hash, email, kind, url, secret, disabled, version] :
       db.rows<Text, Text, Text, Text, Text, Text, Text, Text, bool, std::int64_t>(query, params)) {
    found.push_back({name, display_name, people::role_named(role), hash, email, {}, disabled, version});
    if (!kind.empty()) found.back().chat = people::Chat{kind, url, secret};
  }
  return found;
}

void insert(db::Connection& db, const Person& person) {
  using db::null_if_empty;
  people::validate(person);
  const people::Chat chat = person.chat.value_or(people::Chat{});
  db.insert_one("person_insert",
                {person.name, null_if_empty(person.display_name), name_of(person.role),
                 null_if_empty(person.password_hash), null_if_empty(person.email), null_if_empty(chat.kind),
                 null_if_empty(chat.url), null_if_empty(chat.secret), int{person.disabled}, person.version});
}

void require_an_admin(db::Connection& db, const Person& before) {
  if (before.role == people::Role::admin && before.can_log_in() && !has_admin(db))
    throw Conflict(Reason(Code::last_admin, before.name));
}

}  // namespace

std::vector<Person> all_people(db::Connection& db) {
  return read_people(db, "person_all");
}

std::optional<Person> find_person(db::Connection& db, std::string_view name) {
  // MySQL ignores trailing spaces, which would give each name many spellings to guess under.
  for (Person& person : read_people(db, "person_find", {{"name", name}})) {
    if (person.name == name) return std::move(person);
  }
  return {};
}

Person person_named(db::Connection& db, std::string_view name) {
  if (auto person = find_person(db, name)) return std::move(*person);
  throw NotFound(Reason(Code::no_such_person, name));
}

bool has_admin(db::Connection& db) {
  return db.value<int>("person_admin_count") > 0;
}

Person add_person(db::Connection& db, const std::string& who, Person person) {
  db.transaction([&] {
    person.version = raise_counter(db, people_counter);
    if (find_person(db, person.name)) throw Conflict(Reason(Code::person_exists, person.name));
    insert(db, person);
    audit(db, who, {"add", "person", person.name, nullptr, to_json(person)});
  });
  return person;
}

Person add_first_person(db::Connection& db, const Person& person) {
  people::validate(person);
  return db.transaction([&] {
    lock_counter(db, people_counter);
    if (has_admin(db)) throw Conflict(Code::already_set_up);
    return add_person(db, person.name, person);
  });
}

Person change_person(db::Connection& db, const std::string& who, std::string_view name,
                     const std::function<void(Person&)>& change) {
  return db.transaction([&] {
    const std::int64_t version = raise_counter(db, people_counter);
    const Person before = person_named(db, name);
    Person after = before;
    change(after);
    after.version = version;
    db.execute("person_delete", {{"name", name}});
    insert(db, after);
    require_an_admin(db, before);
    const bool has_new_password = after.password_hash != before.password_hash;
    if (has_new_password || after.disabled) db.execute("session_delete_of_person", {{"name", name}});
    boost::json::object shown = to_json(after);
    if (has_new_password) shown["password_changed"] = true;
    if (after.chat != before.chat) shown["chat_changed"] = true;
    audit(db, who, {"edit", "person", before.name, to_json(before), std::move(shown)});
    return after;
  });
}

void remove_person(db::Connection& db, const std::string& who, std::string_view name,
                   std::optional<std::int64_t> version) {
  db.transaction([&] {
    raise_counter(db, people_counter);
    const Person before = person_named(db, name);
    if (version.value_or(before.version) != before.version) throw Conflict(Code::person_changed);
    db.execute("person_delete", {{"name", name}});
    db.execute("credential_delete_of_person", {{"name", name}});
    require_an_admin(db, before);
    audit(db, who, {"delete", "person", before.name, to_json(before), nullptr});
  });
}

}  // namespace winnow::store
