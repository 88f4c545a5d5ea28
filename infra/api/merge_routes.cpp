#include "domain/jobs/postings/columns.hpp"
#include "domain/jobs/postings/posting.hpp"
#include "infra/api/routes.hpp"
#include "infra/store/jobs/company_merges.hpp"
#include "infra/store/jobs/job_merges.hpp"
#include "infra/store/jobs/likely_duplicates.hpp"

// A person's word on which rows are one job, and which names one company.
namespace winnow::api {
namespace {

namespace json = boost::json;

http::Response list_likely(std::string_view kind, Call& call, db::Connection& db) {
  auto found = store::likely_duplicates(db, kind, page_request(call));
  return page_response(std::move(found.items), found.next ? std::to_string(*found.next) : "");
}

http::Response decide_likely(bool is_same, Call& call, db::Connection& db) {
  store::decide_likely_duplicate(db, call.caller.who(), *call.number("id"), is_same);
  return no_content();
}

http::Response merge_rows(Call& call, db::Connection& db) {
  const std::int64_t other = http::Fields(call.body(), {"with"}).required_number("with");
  const std::int64_t job = store::merge_jobs_of_rows(db, call.caller.who(), *call.number("id"), other);
  return json_response(json::object{{"job_id", std::to_string(job)}});
}

http::Response split_names(Call& call, db::Connection& db) {
  const http::Fields fields(call.body(), {"names", "short_name"});
  const std::string short_name =
      postings::column_value(fields.text("short_name").value_or(""), job_limits::company_name);
  return json_response(
      store::split_company(db, call.caller.who(), *call.number("id"), fields.texts("names"), short_name));
}

}  // namespace

void add_merge_routes(Router& router, Shared& /*shared*/) {
  constexpr Role role = Role::operator_;
  const std::string likely = "/api/v1/likely-duplicates";
  router.add("GET", likely + "/jobs", role, std::bind_front(list_likely, "job"));
  router.add("GET", likely + "/companies", role, std::bind_front(list_likely, "company"));
  router.add("POST", likely + "/{id}/merge", role, std::bind_front(decide_likely, true));
  router.add("POST", likely + "/{id}/keep-apart", role, std::bind_front(decide_likely, false));

  router.add("POST", "/api/v1/postings/{id}/merge", role, merge_rows);
  router.add("POST", "/api/v1/postings/{id}/split", role, [](Call& call, db::Connection& db) {
    return json_response(json::object{{"rows", store::split_job(db, call.caller.who(), *call.number("id"))}});
  });

  router.add("POST", "/api/v1/companies/{id}/merge", role, [](Call& call, db::Connection& db) {
    return json_response(store::merge_company(db, call.caller.who(), *call.number("id"), call.body()));
  });
  router.add("POST", "/api/v1/companies/{id}/unmerge", role, [](Call& call, db::Connection& db) {
    return json_response(store::unmerge_company(db, call.caller.who(), *call.number("id")));
  });
  router.add("POST", "/api/v1/companies/{id}/split", role, split_names);
}

}  // namespace winnow::api
