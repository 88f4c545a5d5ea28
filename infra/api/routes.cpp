#include "infra/api/routes.hpp"

#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::api {

gate::Gate SavedRules::gate(db::Connection& db) {
  const std::int64_t version = store::read_counter(db, store::rule_base_counter);
  const std::lock_guard lock(mutex_);
  if (!gate_ || version != version_) gate_ = gate::Gate(store::load_rule_base(db));
  version_ = version;
  return *gate_;
}

const gate::DataType& type_in_path(const Call& call, const gate::Gate& gate) {
  if (const auto* type = gate::find_named(gate.rule_base().types, call.text("name"))) return *type;
  throw store::NotFound(Reason(Code::no_such_entry, "type", call.text("name")));
}

json::object filter_parameters(const Call& call) {
  json::object given;
  for (const auto& [name, value] : call.parameters) {
    if (name != "cursor" && name != "limit" && name != "format" && name != "language") given[name] = value;
  }
  return given;
}

std::int64_t page_size(const Call& call) {
  const std::int64_t count = call.number("limit").value_or(store::PageRequest().count);
  if (count < 1 || count > 500) throw Refusal(400, Code::limit_out_of_range);
  return count;
}

store::PageRequest page_request(const Call& call) {
  return {call.number("cursor").value_or(store::PageRequest().before), page_size(call)};
}

http::Response list_response(json::array items) {
  json::object body;
  body["items"] = std::move(items);
  return json_response(std::move(body));
}

http::Response page_response(json::array items, const std::string& next) {
  json::object body;
  body["items"] = std::move(items);
  body["next"] = next.empty() ? json::value() : json::value(next);
  return json_response(std::move(body));
}

http::Response page_response(json::array items, const store::PageRequest& page) {
  const std::string next(std::ssize(items) < page.count ? "" : items.back().at("id").as_string().c_str());
  return page_response(std::move(items), next);
}

http::Response search_response(decltype(&store::search_postings) find, Call& call, db::Connection& db) {
  auto found = find(db, {call.text("q"), call.text("state"), call.number("company_id"), call.text("type")},
                    page_request(call));
  return page_response(std::move(found.items), found.next ? std::to_string(*found.next) : "");
}

}  // namespace winnow::api
