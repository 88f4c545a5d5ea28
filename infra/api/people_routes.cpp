#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/api/routes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/admin/credentials.hpp"
#include "infra/store/admin/people.hpp"

namespace winnow::api {
namespace {

using people::Person;

std::string trimmed(const http::Fields& fields, std::string_view key) {
  return std::string(text::trim(fields.text(key).value_or("")));
}

/// Hashes the password once, before any lock is taken.
class PersonChange {
 public:
  explicit PersonChange(const Call& call)
      : fields(call.body(),
               {"name", "display_name", "role", "password", "email", "chat", "disabled", "version"}) {
    if (const auto password = fields.text("password")) hash_ = people::hash_password(*password);
  }

  void apply(Person& person) const {
    if (fields.mentions("name") && trimmed(fields, "name") != person.name)
      throw UsageError("name: cannot be changed, since records and data types refer to it");
    if (fields.number("version").value_or(person.version) != person.version)
      throw store::Conflict(Code::person_changed);
    if (fields.mentions("display_name")) person.display_name = trimmed(fields, "display_name");
    if (fields.mentions("role")) person.role = people::role_named(trimmed(fields, "role"));
    if (fields.mentions("email")) person.email = trimmed(fields, "email");
    if (fields.mentions("chat")) person.chat = chat(person.chat);
    if (!hash_.empty()) person.password_hash = hash_;
    person.disabled = fields.boolean("disabled").value_or(person.disabled);
  }

  const http::Fields fields;

 private:
  /// The URL and the secret are never shown, so one that is left out stays, within the same kind of chat.
  std::optional<people::Chat> chat(const std::optional<people::Chat>& before) const {
    const auto given = fields.object("chat");
    if (!given) return {};
    const http::Fields parts(*given, {"kind", "url", "secret"});
    people::Chat chat{trimmed(parts, "kind")};
    if (before && before->kind == chat.kind) chat = *before;
    if (parts.mentions("url")) chat.url = trimmed(parts, "url");
    if (parts.mentions("secret")) chat.secret = trimmed(parts, "secret");
    return chat;
  }

  std::string hash_;
};

http::Response list_people(Call& /*call*/, db::Connection& db) {
  return list_response(collect<json::array>(store::all_people(db), [](auto& one) { return to_json(one); }));
}

http::Response add_person(Call& call, db::Connection& db) {
  const PersonChange change(call);
  Person person{.name = trimmed(change.fields, "name"),
                .role = people::role_named(change.fields.required_text("role"))};
  change.apply(person);
  return json_response(to_json(store::add_person(db, call.caller.who(), person)), 201);
}

http::Response create_token(Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"role", "name", "owner", "source", "days"});
  const store::TokenRequest request{people::role_named(fields.required_text("role")), trimmed(fields, "name"),
                                    trimmed(fields, "owner"), trimmed(fields, "source"),
                                    fields.number("days")};
  return json_response(store::create_token(db, call.caller.who(), request), 201);
}

}  // namespace

void add_people_routes(Router& router, Shared& shared) {
  const auto forget_person = [&shared](const Call& call) {
    shared.callers.forget([&](const auto& known) { return known.person == call.text("name"); });
  };
  router.add("GET", "/api/v1/people", Role::operator_, list_people);
  router.add("POST", "/api/v1/people", Role::admin, add_person);
  router.add("GET", "/api/v1/people/{name}", Role::operator_, [](Call& call, db::Connection& db) {
    return json_response(to_json(store::person_named(db, call.text("name"))));
  });
  router.add("PATCH", "/api/v1/people/{name}", Role::admin, [forget_person](Call& call, db::Connection& db) {
    const Person person = store::change_person(db, call.caller.who(), call.text("name"),
                                               std::bind_front(&PersonChange::apply, PersonChange(call)));
    forget_person(call);
    return json_response(to_json(person));
  });
  router.add("DELETE", "/api/v1/people/{name}", Role::admin, [forget_person](Call& call, db::Connection& db) {
    store::remove_person(db, call.caller.who(), call.text("name"), call.number("version"));
    forget_person(call);
    return no_content();
  });

  router.add("GET", "/api/v1/tokens", Role::admin, [](Call& call, db::Connection& db) {
    const store::PageRequest page = page_request(call);
    return page_response(store::list_tokens(db, page), page);
  });
  router.add("POST", "/api/v1/tokens", Role::admin, create_token);
  router.add("DELETE", "/api/v1/tokens/{id}", Role::admin, [&shared](Call& call, db::Connection& db) {
    const std::int64_t id = *call.number("id");
    store::revoke_token(db, call.caller.who(), id);
    shared.callers.forget([&](const auto& known) { return known.credential_id == id; });
    return no_content();
  });

  router.add("GET", "/api/v1/audit", Role::admin, [](Call& call, db::Connection& db) {
    const store::PageRequest page = page_request(call);
    const store::AuditFilter filter{call.text("kind"), call.text("name"), call.text("who")};
    return page_response(store::audit_entries(db, filter, page), page);
  });
}

}  // namespace winnow::api
