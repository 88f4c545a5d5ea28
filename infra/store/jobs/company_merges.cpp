#include "infra/store/jobs/company_merges.hpp"

#include "domain/jobs/companies/identity.hpp"
#include "domain/jobs/companies/short_name.hpp"
#include "domain/jobs/postings/columns.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/jobs/company_corrections.hpp"
#include "infra/store/jobs/company_names.hpp"
#include "infra/store/jobs/correction.hpp"
#include "infra/store/jobs/job_fields.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/reports/search.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;

void move_jobs(db::Connection& db, const Ids& jobs, Id from, Id into) {
  for_each_chunk(jobs, [&](std::span<const Id> chunk) {
    db.execute("merge_move_jobs", {{"ids", chunk}, {"id", from}, {"into", into}});
    const Ids sources = db.column<Id>("job_sources", {{"ids", chunk}});
    note_replaced_value(db, sources, job_field("company_id"), from, into);
    push_jobs(db, chunk);
  });
}

/// Moves the names, and the jobs that were crawled under them or are in `also`. Returns how many jobs.
std::size_t move_names(db::Connection& db, const std::set<Text>& digests, Id from, Id into,
                       const std::set<Id>& also) {
  db.execute("company_names_move", {{"digests", digests}, {"into", into}});
  Ids jobs;
  for (const auto& [job, crawled] : db.rows<Id, Text>("crawled_names_of_jobs", {{"id", from}})) {
    const std::string name = postings::column_value(crawled, job_limits::company_name);
    if (also.contains(job) || digests.contains(crawled_name_digest(name))) jobs.push_back(job);
  }
  move_jobs(db, jobs, from, into);
  return jobs.size();
}

bool is_taken(db::Connection& db, const std::string& short_name) {
  return std::ranges::any_of(db.rows<Id, Text>("company_by_short_name", {{"names", short_name}}),
                             [&](const auto& company) { return std::get<1>(company) == short_name; });
}

std::string free_short_name(db::Connection& db, const std::string& crawled) {
  const CompanyName name = read_company_name(crawled);
  for (const std::string& choice : {name.short_name, distinct_short_name(name)}) {
    if (!is_taken(db, choice)) return choice;
  }
  return crawled;
}

}  // namespace

json::object company_with_names(db::Connection& db, Id id) {
  json::object company = company_with_id(db, id);
  std::set<Text> crawled;
  std::set<Id> formers;
  for (const StoredCompanyName& name : names_of_companies(db, {id})) {
    if (name.is_crawled()) crawled.insert(name.name);
    if (name.former_company_id != 0) formers.insert(name.former_company_id);
  }
  company["crawled_names"] = json::array(crawled.begin(), crawled.end());
  json::array& merged = company["merged"].emplace_array();
  for (const auto& [former, short_name] : db.rows<Text, Text>("company_short_names", {{"ids", formers}}))
    merged.push_back({{"id", former}, {"short_name", short_name}});
  return company;
}

json::object merge_company(db::Connection& db, const std::string& who, Id id, const json::object& request) {
  const Correction merging(request, {}, {"into"});
  const Id into = merging.fields().required_number("into");
  if (id == into) throw wrong_value("into", Code::merge_into_itself);
  return db.transaction([&] {
    db.column<Id>("correction_lock_companies", {{"ids", Ids{id, into}}});
    const json::object merged = company_with_id(db, id);
    merging.require_expected(merged);
    if (company_with_id(db, into).at("state") == "disabled") throw Conflict(Code::company_disabled);
    // Otherwise it would be found by its short name again, if another program made it or a person renamed it.
    name_company(db, id, std::string(merged.at("short_name").as_string()));
    db.execute("merge_move_names", {{"id", id}, {"into", into}});
    const Ids jobs = db.column<Id>("merge_jobs_of", {{"id", id}});
    std::vector<db::Row> moved;
    for (const Id job : jobs) moved.push_back({id, job});
    db.insert("moved_job_put", moved);
    move_jobs(db, jobs, id, into);
    move_profile(db, merged, id, into);
    set_company_disabled(db, id, true);
    const json::object result{{"into", std::to_string(into)}, {"jobs", jobs.size()}};
    audit(db, who, {"merge", "company", std::to_string(id), merged, result});
    return company_with_names(db, into);
  });
}

json::object unmerge_company(db::Connection& db, const std::string& who, Id id) {
  return db.transaction([&] {
    const json::object before = company_with_id(db, id);
    const std::string digest = short_name_digest(before.at("short_name").as_string());
    const Id holder = db.value<Id>("company_holding_names_of", {{"digests", digest}, {"id", id}});
    if (holder == 0) throw Conflict(Reason(Code::company_not_merged, id));
    db.column<Id>("correction_lock_companies", {{"ids", Ids{id, holder}}});
    std::set<Text> digests;
    for (const StoredCompanyName& name : names_of_companies(db, {holder})) {
      if (name.former_company_id == id) digests.insert(name.digest);
    }
    const std::size_t jobs = move_names(db, digests, holder, id, db.set<Id>("moved_jobs", {{"id", id}}));
    db.execute("moved_jobs_forget", {{"id", id}});
    set_company_disabled(db, id, false);
    const json::object result{{"from", std::to_string(holder)}, {"jobs", jobs}};
    audit(db, who, {"unmerge", "company", std::to_string(id), before, result});
    return company_with_names(db, id);
  });
}

json::object split_company(db::Connection& db, const std::string& who, Id id,
                           const std::vector<std::string>& names, const std::string& short_name) {
  IdBlock ids;
  ids.reserve(db, 1);
  const Id new_id = ids.take();
  return db.transaction([&] {
    db.column<Id>("correction_lock_companies", {{"ids", id}});
    const json::object before = company_with_names(db, id);
    const json::array& crawled = before.at("crawled_names").as_array();
    std::set<Text> digests;
    for (const std::string& name : names) {
      if (std::count(crawled.begin(), crawled.end(), json::value(name)) == 0)
        throw Conflict(Reason(Code::no_such_crawled_name, name));
      digests.insert(crawled_name_digest(name));
    }
    if (digests.empty() || digests.size() == crawled.size()) throw Conflict(Code::split_needs_some_names);
    const std::string chosen = short_name.empty() ? free_short_name(db, names.front()) : short_name;
    if (is_taken(db, chosen))
      throw Conflict(
          Reason(Code::short_name_taken,
                 std::get<0>(db.rows<Id, Text>("company_by_short_name", {{"names", chosen}}).front())));
    db.insert("company_insert", std::vector<db::Row>{{new_id, chosen}});
    name_company(db, new_id, chosen);
    const std::size_t jobs = move_names(db, digests, id, new_id, {});
    const json::object result{
        {"into", std::to_string(new_id)}, {"names", json::array(names.begin(), names.end())}, {"jobs", jobs}};
    audit(db, who, {"split", "company", std::to_string(id), before, result});
    return company_with_names(db, new_id);
  });
}

}  // namespace winnow::store
