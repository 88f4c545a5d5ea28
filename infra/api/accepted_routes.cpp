#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/api/routes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/records/accepted.hpp"

namespace winnow::api {
namespace {

http::Response show_record(Call& call, db::Connection& db) {
  const json::value story = store::record_story(db, *call.number("id"));
  if (story.is_null()) throw store::NotFound(Reason(Code::no_such_record, call.text("id")));
  return json_response(story);
}

http::Response list_kept(Shared& shared, Call& /*call*/, db::Connection& db) {
  const gate::Gate gate = shared.rules.gate(db);
  json::array items;
  for (const gate::DataType& type : gate.rule_base().types) {
    if (type.push_interface.empty()) continue;
    if (const std::int64_t count = store::count_kept(db, type.name))
      items.push_back(
          json::object{{"type", type.name}, {"push_interface", type.push_interface}, {"count", count}});
  }
  return list_response(std::move(items));
}

http::Response send_kept_records(Shared& shared, Call& call, db::Connection& db) {
  const std::string name = http::Fields(call.body(), {"type"}).required_text("type");
  const gate::Gate gate = shared.rules.gate(db);
  const gate::DataType* type = gate::find_named(gate.rule_base().types, name);
  if (type == nullptr) throw store::NotFound(Reason(Code::unknown_data_type, name));
  if (type->push_interface.empty()) throw store::Conflict(Reason(Code::no_interface, name));
  store::audit_bulk(db, call.caller.who(), "push", "record", {{"type", name}});
  return json_response(to_json(store::send_kept(db, name)));
}

http::Response fates(Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"records", "postings"});
  return json_response(store::count_fates(db, {fields.numbers("records"), fields.numbers("postings")}));
}

}  // namespace

void add_accepted_routes(Router& router, Shared& shared) {
  constexpr Role role = Role::operator_;
  router.add("GET", "/api/v1/accepted", role, std::bind_front(search_response, store::search_records));
  router.add("GET", "/api/v1/accepted/{id}", role, show_record);
  router.add("POST", "/api/v1/fates", role, fates);
  router.add("GET", "/api/v1/pushes", role,
             [](Call&, db::Connection& db) { return list_response(store::unfinished_pushes(db)); });
  router.add("GET", "/api/v1/kept", role, std::bind_front(list_kept, std::ref(shared)), PoolName::bulk);
  router.add("POST", "/api/v1/kept/send", role, std::bind_front(send_kept_records, std::ref(shared)),
             PoolName::bulk);
}

}  // namespace winnow::api
