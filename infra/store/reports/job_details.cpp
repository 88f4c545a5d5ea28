#include "infra/store/reports/job_details.hpp"

#include <boost/json/value.hpp>

#include "domain/extraction/declared/result.hpp"
#include "domain/gate/time_zone.hpp"
#include "domain/jobs/comparable.hpp"
#include "domain/jobs/sightings/vacancy.hpp"
#include "infra/db/clock.hpp"
#include "infra/store/admin/rule_bases.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;
using JobsById = std::map<Id, json::object*>;

json::value text_or_null(std::string_view text) {
  return text.empty() ? json::value() : json::value(text);
}

void add_once(json::value& list, const std::string& item) {
  json::array& items = list.as_array();
  if (!item.empty() && std::count(items.begin(), items.end(), json::value(item)) == 0)
    items.emplace_back(item);
}

void add_dates(db::Connection& db, std::span<const Id> ids, const JobsById& jobs) {
  const db::Clock clock(db);
  const gate::TimeZone zone = gate::TimeZone::named(load_rule_base(db).time_zone).value();
  const auto shown = [&](std::int64_t ms) {
    return text_or_null(ms == 0 ? "" : gate::format_wall_time(zone.wall_time(ms / 1000)));
  };
  for (const auto& [id, updated, taker, unlisted, first, last, posted] :
       db.rows<Id, db::Cell, Id, int, Id, Id, Id>("job_dates", {{"ids", ids}})) {
    if (!jobs.contains(id)) continue;
    json::object& job = *jobs.at(id);
    job["first_seen"] = shown(first);
    job["last_seen"] = shown(std::max(first, last));
    job["posted_at"] = shown(posted);
    job["updated_at"] = shown(clock.ms_of(updated).value_or(0));
    if (job.at("status") != 0)
      job["unlisted_because"] = text_or_null(name_of(static_cast<sightings::Unlisted>(unlisted)));
    if (taker != 0 && taker != id) job["merged_into"] = std::to_string(taker);
  }
}

void add_links(db::Connection& db, std::span<const Id> ids, const JobsById& jobs) {
  for (const auto& [id, site, link, count] : db.rows<Id, Text, Text, Id>("job_links", {{"ids", ids}})) {
    if (!jobs.contains(id)) continue;
    json::object& job = *jobs.at(id);
    add_once(job["sites"], site);
    add_once(job["links"], link);
    job["sightings"].as_int64() += count;
  }
  // Rows that were cleaned before links were kept have only this.
  for (const auto& [id, job] : jobs) {
    if (const auto* url = job->at("source_url").if_string();
        url != nullptr && job->at("links").as_array().empty())
      add_once(job->at("links"), sightings::link_of(*url));
  }
}

void add_parent_categories(db::Connection& db, const JobsById& jobs) {
  constexpr int levels = 3;
  struct Category {
    Text name;
    Id parent = 0;
  };
  const auto leaf_of = [](const json::object& job) {
    return job.at("category_id").is_int64() ? job.at("category_id").as_int64() : 0;
  };
  std::set<Id> wanted;
  for (const auto& [id, job] : jobs) wanted.insert(leaf_of(*job));
  std::map<Id, Category> tree;
  for (int level = 0; level < levels; ++level) {
    auto found = db.map<Id, Category>("categories_with_parents", {{"ids", std::exchange(wanted, {})}});
    for (const auto& [id, category] : found) wanted.insert(category.parent);
    tree.merge(found);
  }
  for (const auto& [id, job] : jobs) {
    json::array& names = job->at("parent_categories").as_array();
    for (Id parent = tree[leaf_of(*job)].parent; names.size() + 1 < levels && !tree[parent].name.empty();
         parent = tree[parent].parent) {
      names.emplace(names.begin(), tree[parent].name);
    }
  }
}

void add_provinces(db::Connection& db, const JobsById& jobs) {
  const auto province_of = [](const json::value& code) {
    return std::string(code.as_string().subview(0, 2)) + "0000";
  };
  std::set<Text> codes;
  for (const auto& [id, job] : jobs) {
    for (const json::value& code : job->at("regions").as_array()) codes.insert(province_of(code));
  }
  auto names = db.map<Text, Text>("region_names", {{"codes", codes}});
  for (const auto& [id, job] : jobs) {
    for (const json::value& code : job->at("regions").as_array())
      add_once(job->at("provinces"), names[province_of(code)]);
  }
}

/// Of the row that was read last.
void add_declared_fields(db::Connection& db, std::span<const Id> ids, const JobsById& jobs) {
  for (const auto& [id, result] : db.rows<Id, Text>("job_extras", {{"ids", ids}})) {
    if (jobs.contains(id)) jobs.at(id)->at("fields") = declared::Result::read(result, {}).fields;
  }
}

void add_comparables(json::object& job) {
  const auto number = [&](const char* key) {
    return job.at(key).is_number() ? std::optional(job.at(key).to_number<double>()) : std::nullopt;
  };
  job["education_name"] =
      text_or_null(jobs::education_name(static_cast<int>(number("education").value_or(-1))));
  job["is_internship"] = job.at("title").is_string() && jobs::is_internship(job.at("title").as_string());
  const auto* period = job.at("salary_period").if_string();
  const auto months = number("salary_months");
  for (const auto& [from, to] : {std::pair{"salary_min", "monthly_min"}, {"salary_max", "monthly_max"}}) {
    if (period == nullptr || !number(from)) continue;
    if (const auto yuan =
            jobs::monthly_yuan(*number(from), *period, months ? std::optional<int>(*months) : std::nullopt))
      job[to] = *yuan;
  }
}

}  // namespace

std::vector<std::string> job_detail_keys() {
  return {
      "first_seen",    "last_seen",        "posted_at",   "updated_at",     "sightings",         "sites",
      "links",         "unlisted_because", "merged_into", "education_name", "parent_categories", "provinces",
      "is_internship", "monthly_min",      "monthly_max", "fields"};
}

void add_job_details(db::Connection& db, std::span<const Id> ids, json::array& jobs) {
  if (jobs.empty()) return;
  const std::vector<std::string> keys = job_detail_keys();
  JobsById by_id;
  for (json::value& each : jobs) {
    json::object& job = each.as_object();
    for (const std::string& key : keys) job[key];
    for (const char* list : {"sites", "links", "parent_categories", "provinces"}) job[list].emplace_array();
    job["sightings"] = 0;
    add_comparables(job);
    by_id[std::stoll(std::string(job.at("id").as_string()))] = &job;
  }
  add_dates(db, ids, by_id);
  add_links(db, ids, by_id);
  add_parent_categories(db, by_id);
  add_provinces(db, by_id);
  add_declared_fields(db, ids, by_id);
}

Ids jobs_changed_since(db::Connection& db, std::span<const Id> ids, std::int64_t since_ms) {
  const db::Clock clock(db);
  Ids changed;
  for (const auto& [id, updated] : db.rows<Id, db::Cell>("job_update_times", {{"ids", ids}})) {
    if (clock.ms_of(updated).value_or(since_ms) >= since_ms) changed.push_back(id);
  }
  return changed;
}

}  // namespace winnow::store
