#include "infra/store/jobs/job_skills.hpp"

#include "infra/store/chunks.hpp"
#include "infra/store/jobs/edits.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/json_lists.hpp"

namespace winnow::store {

std::map<std::int64_t, Job> load_skill_subjects(db::Connection& db,
                                                std::span<const std::int64_t> source_ids) {
  using Text = std::string;
  std::map<std::int64_t, Job> subjects;
  for (auto& [id, category, title, description, requirement, bonus, tags] :
       db.rows<std::int64_t, std::int64_t, Text, Text, Text, Text, Text>("skills_load",
                                                                         {{"ids", source_ids}})) {
    subjects[id] = {.title = std::move(title),
                    .category_id = category,
                    .description = std::move(description),
                    .requirement = std::move(requirement),
                    .bonus = std::move(bonus),
                    .skill_tags = from_json_list(tags)};
  }
  return subjects;
}

std::string add_skill_rows(std::vector<db::Row>& rows, IdBlock& ids, std::int64_t job_id,
                           std::span<const std::int64_t> skill_ids) {
  std::vector<std::string> members;
  for (const std::int64_t skill_id : skill_ids) {
    rows.push_back({ids.take(), job_id, skill_id});
    members.push_back(std::to_string(skill_id));
  }
  return edit_digest(as_one_value(std::move(members)));
}

std::map<std::int64_t, std::string> current_skill_digests(db::Connection& db,
                                                          std::span<const std::int64_t> job_ids) {
  std::map<std::int64_t, std::vector<std::string>> skills;
  for (auto& [job_id, skill_id] : db.rows<std::int64_t, std::string>("skill_of_jobs", {{"ids", job_ids}})) {
    skills[job_id].push_back(std::move(skill_id));
  }
  std::map<std::int64_t, std::string> digests;
  for (const std::int64_t job_id : job_ids) digests[job_id] = edit_digest(as_one_value(skills[job_id]));
  return digests;
}

void replace_skills(db::Connection& db, IdBlock& ids,
                    const std::map<std::int64_t, outcome::SkillsMatched>& matches) {
  if (matches.empty()) return;
  const auto targets = db.rows<std::int64_t, std::int64_t, std::int64_t, std::string>(
      "skill_targets", {{"ids", std::views::keys(matches)}});
  const auto job_ids = std::views::elements<1>(targets);
  const auto current = current_skill_digests(db, Ids(job_ids.begin(), job_ids.end()));
  static const std::string no_skills = edit_digest("");
  Ids replaced;
  Ids changed;
  std::vector<db::Row> relations;
  std::vector<db::Row> digests;
  for (const auto& [source_id, job_id, category_id, written] : targets) {
    const outcome::SkillsMatched& match = matches.at(source_id);
    if (category_id != match.category_id || current.at(job_id) != written) continue;
    if (written != no_skills) replaced.push_back(job_id);
    changed.push_back(job_id);
    digests.push_back({source_id, add_skill_rows(relations, ids, job_id, match.skill_ids)});
  }
  if (!replaced.empty()) db.execute("skill_delete", {{"ids", replaced}});
  db.insert("skill_insert", relations);
  db.insert("skill_record", digests);
  push_jobs(db, changed);
}

}  // namespace winnow::store
