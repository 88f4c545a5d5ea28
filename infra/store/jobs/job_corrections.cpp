#include "infra/store/jobs/job_corrections.hpp"

#include <boost/json/serialize.hpp>

#include "domain/jobs/dictionaries/chinese.hpp"
#include "domain/jobs/postings/columns.hpp"
#include "domain/jobs/postings/salary.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/records/inspection.hpp"
#include "infra/store/anomalies/anomalies.hpp"
#include "infra/store/jobs/correction.hpp"
#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/jobs/dictionary_check.hpp"
#include "infra/store/jobs/job_fields.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/jobs/job_skills.hpp"
#include "infra/store/reports/count_cache.hpp"
#include "infra/store/reports/reports.hpp"
#include "infra/store/requests.hpp"
#include "infra/store/tasks/counters.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;

constexpr Editable editable_job_columns[] = {
    {"status", Editable::number, 1},
    {"title", Editable::required_text, job_limits::title},
    {"company_id", Editable::optional_id, 0, "exists_company"},
    {"category_id", Editable::id, 0, "exists_category"},
    {"industry_id", Editable::optional_id, 0, "exists_industry"},
    {"employment_type", Editable::number, 1},
    {"description", Editable::text, job_limits::section},
    {"requirement", Editable::text, job_limits::section},
    {"bonus", Editable::text, job_limits::section},
    {"tags", Editable::list, job_limits::tags, nullptr, job_limits::tag},
    {"skill_tags", Editable::list, job_limits::skill_tags, nullptr, job_limits::tag},
    {"education", Editable::number, 4},
    {"min_experience", Editable::number, 50},
    {"source_url", Editable::link, job_limits::source_url}};

json::object job_with_id(db::Connection& db, std::int64_t id) {
  return job_report().rows(db, {&id, 1}).at(0).as_object();
}

/// `relation` is how its queries are named.
template <class Member>
void replace_relation(db::Connection& db, IdBlock& ids, std::int64_t job_id, std::string_view key,
                      const std::string& relation, const std::vector<Member>& members) {
  std::vector<db::Row> rows;
  std::set<Member> seen;
  for (const Member& member : members) {
    require_known(db, key, ("exists_" + relation).c_str(), member);
    if (seen.insert(member).second) rows.push_back({ids.take(), job_id, member});
  }
  db.execute(relation + "_delete", {{"ids", job_id}});
  db.insert(relation + "_insert", rows);
}

/// Reads it as a crawled one is read.
void write_salary(db::Connection& db, std::int64_t id, std::int64_t source_id, std::string_view typed,
                  const PostingOptions& options) {
  const std::string column = postings::column_value(typed);
  const auto salary = postings::parse_salary(dictionaries::in_simplified(column), options);
  if (!column.empty() && (!salary || salary->text.empty()))
    throw wrong_value("salary", {Code::no_salary, column});
  write_column(db, "bg_job", id, "salary", salary ? db::Value(salary->text) : db::Value());
  const db::Row facts = salary_facts(salary);
  db.execute("correction_salary", {{"id", source_id},
                                   {"least", facts[0]},
                                   {"most", facts[1]},
                                   {"period", facts[2]},
                                   {"months", facts[3]}});
}

/// Keeps the skills that the new category's pool has too. Unless a person chose them, they are matched again.
void match_skills_again(db::Connection& db, std::int64_t id, std::int64_t source_id,
                        const json::object& before, const Dictionaries& dictionaries, IdBlock& ids) {
  const Job job = load_skill_subjects(db, {&source_id, 1}).at(source_id);
  Ids kept;
  for (const SkillEntry& skill : dictionaries.skill_pool(job.category_id)) {
    if (std::ranges::count(before.at("pool_skills").as_array(), json::value(skill.name)) > 0)
      kept.push_back(skill.id);
  }
  const StoredJob stored = lock_jobs(db, {&source_id, 1}).at(source_id);
  if (current_skill_digests(db, {&id, 1}).at(id) != stored.skill_digest)
    return replace_relation(db, ids, id, "skill_tag_ids", "skill", kept);
  std::set skills(kept.begin(), kept.end());
  for (const Id skill : dictionaries.pool_skills_in(
           job.category_id, job.title + '\n' + job.description + '\n' + job.requirement + '\n' + job.bonus))
    skills.insert(skill);
  replace_skills(db, ids, {{source_id, {job.category_id, {skills.begin(), skills.end()}}}});
  if (before.at("engine") == "model" && !dictionaries.skill_pool(job.category_id).empty())
    enqueue_tasks(db, kinds::skills, {&source_id, 1});
}

/// A value that could not be read needs nobody once a person has given it.
void settle_flags(db::Connection& db, const std::string& who, std::int64_t source_id,
                  const json::object& before, const http::Fields& changed) {
  if (!before.at("flags").is_array()) return;
  json::array flags;
  for (const json::value& flag : before.at("flags").as_array()) {
    if (!changed.mentions(field_read_from(flag.at("field").as_string()))) flags.push_back(flag);
  }
  db.execute("correction_flags",
             {{"id", source_id}, {"flags", flags.empty() ? db::Value() : db::Value(json::serialize(flags))}});
  if (!flags.empty()) return;
  for (const auto& [anomaly, findings] : db.rows<Id, Text>("anomaly_of_posting", {{"id", source_id}})) {
    // Reprocessing would open a resolved one again.
    if (records::objecting_rules(records::findings_in(findings)) ==
        std::set{std::string(records::unreadable_rule)})
      change_anomaly(db, {who}, anomaly, std::nullopt, {AnomalyChange::Step::dismiss});
  }
}

}  // namespace

json::object correct_job(db::Connection& db, const std::string& who, std::int64_t row,
                         const json::object& changes, const Settings& settings) {
  const Correction correction(changes, editable_job_columns, {"salary", "regions", "skill_tag_ids"});
  const http::Fields& fields = correction.fields();
  const auto regions = fields.texts("regions");
  const auto skills = fields.numbers("skill_tag_ids");
  const auto category = fields.number("category_id");
  std::optional<Dictionaries> dictionaries;
  if (category && !fields.mentions("skill_tag_ids"))
    dictionaries.emplace(load_dictionaries(db), settings.postings.other_category);
  IdBlock reserved;
  reserved.reserve(
      db, regions.size() + (dictionaries ? dictionaries->skill_pool(*category).size() : skills.size()));
  return db.transaction([&] {
    IdBlock ids = reserved;
    hold_dictionaries(db);
    const Id source_id = row_that_made_job(db, row);
    const auto id = db.value<std::optional<std::int64_t>>("correction_lock_job", {{"id", source_id}});
    if (!id) throw NotFound(Reason(Code::no_such_job, source_id));
    const json::object before = job_with_id(db, *id);
    correction.require_expected(before);
    correction.write_columns(db, "bg_job", *id);
    if (category) {
      db.execute("correction_category", {{"id", source_id}});
      note_changed_rows(db, {&source_id, 1});
      if (dictionaries && before.at("category_id") != *category)
        match_skills_again(db, *id, source_id, before, *dictionaries, ids);
    }
    if (fields.mentions("salary") && before.at("salary") != changes.at("salary"))
      write_salary(db, *id, source_id, fields.text("salary").value_or(""), settings.postings.options);
    if (fields.mentions("regions")) replace_relation(db, ids, *id, "regions", "region", regions);
    if (fields.mentions("skill_tag_ids")) replace_relation(db, ids, *id, "skill_tag_ids", "skill", skills);
    settle_flags(db, who, source_id, before, fields);
    db.execute("correction_touch_job", {{"id", *id}});
    push_jobs(db, {&*id, 1});
    json::object after = job_with_id(db, *id);
    audit_differences(db, who, "job", before, after);
    return after;
  });
}

}  // namespace winnow::store
