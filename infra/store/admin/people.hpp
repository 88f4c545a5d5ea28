#pragma once

#include "domain/people/person.hpp"
#include "infra/db/database.hpp"

// Each change commits with its audit entry, in which `who` made it. It throws UsageError for a wrong value,
// NotFound, or Conflict: no change may leave Winnow without an admin who can log in, once it has one.
namespace winnow::store {

/// By name, with their secrets.
std::vector<people::Person> all_people(db::Connection& db);
std::optional<people::Person> find_person(db::Connection& db, std::string_view name);

/// Throws NotFound.
people::Person person_named(db::Connection& db, std::string_view name);

/// One who can log in.
bool has_admin(db::Connection& db);

people::Person add_person(db::Connection& db, const std::string& who, people::Person person);

/// The same, but only while there is no admin.
people::Person add_first_person(db::Connection& db, const people::Person& person);

/// A new password, or being disabled, ends the person's sessions.
people::Person change_person(db::Connection& db, const std::string& who, std::string_view name,
                             const std::function<void(people::Person&)>& change);

/// Their sessions and tokens go too. Throws Conflict for a stale `version`.
void remove_person(db::Connection& db, const std::string& who, std::string_view name,
                   std::optional<std::int64_t> version = {});

}  // namespace winnow::store
