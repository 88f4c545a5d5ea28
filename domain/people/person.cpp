#include "domain/people/person.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "domain/errors.hpp"
#include "domain/http/place.hpp"
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::people {
namespace {

void validate(const Chat& chat) {
  static const RE2 kind("dingtalk|wecom|feishu|slack|webhook");
  static const RE2 url(R"(https?://[^/?#\x00-\x20][^\x00-\x20]*)");
  if (!RE2::FullMatch(chat.kind, kind))
    throw UsageError("chat.kind: must be dingtalk, wecom, feishu, slack or webhook");
  if (chat.url.size() > 2'000 || !RE2::FullMatch(chat.url, url))
    throw wrong_value("chat.url", Code::bad_webhook);
  if (!http::has_valid_port(chat.url)) throw UsageError(fmt::format("chat.url: {}", http::port_rule));
  if (chat.secret.size() > 500) throw UsageError("chat.secret: must be at most 500 bytes");
}

}  // namespace

void check_name(std::string_view key, std::string_view name) {
  static const RE2 printable(R"([^\pC\p{Zl}\p{Zp}]+)");
  if (!RE2::FullMatch(name, printable) || text::trim(name) != name ||
      text::char_count(name) > max_name_chars) {
    throw wrong_value(key, {Code::bad_name, max_name_chars});
  }
}

void validate(const Person& person) {
  static const RE2 address(R"([^\pC\pZ@<>,;:"()\\]+@[^\pC\pZ@<>,;:"()\\]+)");
  check_name("name", person.name);
  // The audit log writes programs as "token:NAME" and "cli:USER".
  if (text::contains(person.name, ":")) throw wrong_value("name", Code::holds_colon);
  if (!person.display_name.empty()) check_name("display_name", person.display_name);
  if (person.role < Role::collector) throw UsageError("role: a person is an admin, operator or collector");
  if (!person.email.empty() && (person.email.size() > 254 || !RE2::FullMatch(person.email, address)))
    throw wrong_value("email", Code::bad_email);
  if (person.chat) validate(*person.chat);
}

json::object to_json(const Person& person) {
  json::value chat;
  if (person.chat) {
    chat = json::object{{"kind", person.chat->kind}, {"signed", !person.chat->secret.empty()}};
  }
  return {{"name", person.name},          {"display_name", person.display_name},
          {"role", name_of(person.role)}, {"email", person.email},
          {"chat", std::move(chat)},      {"has_password", !person.password_hash.empty()},
          {"disabled", person.disabled},  {"version", person.version}};
}

}  // namespace winnow::people
