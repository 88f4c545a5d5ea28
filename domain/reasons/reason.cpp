#include "domain/reasons/reason.hpp"

#include <fmt/args.h>

#include <algorithm>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/resources.hpp"

namespace winnow {
namespace {

/// In the order of Code.
const json::object& catalogue() {
  static const json::value entries = json::parse(resource("config/reasons.json"));
  return entries.as_object();
}

const json::key_value_pair& entry_of(Code code) {
  return catalogue().begin()[static_cast<std::size_t>(code)];
}

}  // namespace

std::string Reason::in(std::string_view wording) const {
  if (code == Code::verbatim) return text;
  const json::value* pattern = entry_of(code).value().as_object().if_contains(wording);
  if (pattern == nullptr) return {};
  fmt::dynamic_format_arg_store<fmt::format_context> filling;
  for (const Reason& value : values) filling.push_back(value.in(wording));
  return fmt::vformat(std::string_view(pattern->as_string()), filling);
}

Reason Reason::filtered(std::string (*filter)(std::string_view)) const {
  Reason result = text.empty() ? Reason(code) : Reason(filter(text));
  for (const Reason& value : values) result.values.push_back(value.filtered(filter));
  return result;
}

bool Reason::is_like(const Reason& other) const {
  return code == other.code && std::ranges::equal(values, other.values, &Reason::is_like) &&
         (code == Code::verbatim || in("alert") == other.in("alert"));
}

std::vector<Reason> Reason::parts() const {
  if (code != Code::list && code != Code::sentences) return std::vector<Reason>(empty() ? 0 : 1, *this);
  std::vector<Reason> all;
  for (const Reason& value : values) std::ranges::move(value.parts(), std::back_inserter(all));
  return all;
}

bool Reason::has_part(Code wanted) const {
  return std::ranges::count(parts(), wanted, &Reason::code) > 0;
}

void Reason::append(Code joint, Reason next) {
  *this = empty() ? std::move(next) : Reason(joint, std::move(*this), std::move(next));
}

void add_to(json::object& object, const Reason& reason, std::string_view key) {
  object[key] = reason.english();
  if (reason.code != Code::verbatim) object["code"] = entry_of(reason.code).key();
  if (!reason.values.empty()) object["values"] = json::value_from(reason.values);
}

void tag_invoke(const json::value_from_tag& /*tag*/, json::value& json, const Reason& reason) {
  if (reason.code != Code::verbatim) return add_to(json.emplace_object(), reason);
  json = reason.text;
}

Reason tag_invoke(const json::value_to_tag<Reason>& /*tag*/, const json::value& json) {
  if (json.is_string()) return std::string_view(json.as_string());
  const json::value* code = json.as_object().if_contains("code");
  const auto* const entry = code != nullptr ? catalogue().find(code->as_string()) : catalogue().end();
  if (entry == catalogue().end()) return std::string_view(json.at("message").as_string());
  Reason reason(static_cast<Code>(entry - catalogue().begin()));
  if (const json::value* values = json.as_object().if_contains("values"))
    reason.values = json::value_to<std::vector<Reason>>(*values);
  return reason;
}

}  // namespace winnow
