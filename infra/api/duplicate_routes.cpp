
#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/api/routes.hpp"
#include "infra/store/records/duplicates.hpp"

namespace winnow::api {
namespace {

using DuplicateStep = store::DuplicateChange::Step;

store::DuplicateFilter duplicate_filter(json::object given) {
  const http::Fields fields(std::move(given), {"type", "site", "person", "since_ms", "until_ms"});
  return {fields.text("type"), fields.text("site"), fields.text("person"), fields.number("since_ms"),
          fields.number("until_ms")};
}

http::Response list_duplicates(Call& call, db::Connection& db) {
  const store::PageRequest page = page_request(call);
  return page_response(store::list_duplicates(db, duplicate_filter(filter_parameters(call)), page), page);
}

http::Response count_duplicates(Call& call, db::Connection& db) {
  constexpr std::int64_t most = 10'000;
  const std::int64_t seen_ms = records::now_ms();
  const std::int64_t count = store::count_duplicates(db, duplicate_filter(filter_parameters(call)), most);
  return json_response(json::object{{"count", count}, {"is_whole", count < most}, {"seen_ms", seen_ms}});
}

http::Response show_duplicate(Call& call, db::Connection& db) {
  const std::int64_t id = *call.number("id");
  const json::value duplicate = store::find_duplicate(db, id);
  if (duplicate.is_null()) throw store::NotFound(Reason(Code::no_such_duplicate, id));
  return json_response(duplicate);
}

http::Response change_duplicates(DuplicateStep step, Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"ids", "filter"});
  const auto filter = fields.object("filter");
  if (filter.has_value() == fields.mentions("ids")) throw UsageError("give either `ids` or `filter`");
  store::DuplicateChange wanted{.step = step, .filter = duplicate_filter(filter.value_or(json::object()))};
  if (!filter) wanted.ids = fields.numbers("ids");
  return json_response(to_json(store::change_duplicates(db, call.caller.who(), wanted)));
}

}  // namespace

void add_duplicate_routes(Router& router, Shared& /*shared*/) {
  const std::string all = "/api/v1/duplicates";
  router.add("GET", all, Role::operator_, list_duplicates);
  router.add("GET", all + "/count", Role::operator_, count_duplicates);
  router.add("POST", all + "/check", Role::operator_,
             std::bind_front(change_duplicates, DuplicateStep::check), PoolName::bulk);
  router.add("POST", all + "/send", Role::operator_, std::bind_front(change_duplicates, DuplicateStep::send),
             PoolName::bulk);
  router.add("GET", all + "/{id}", Role::operator_, show_duplicate);
}

}  // namespace winnow::api
