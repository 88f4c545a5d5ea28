#include "domain/eval/trial.hpp"

#include <fmt/core.h>

namespace winnow::eval {
namespace {

/// Questions of one group, and the subjects that they are about.
struct Queue {
  std::vector<prompts::Question> questions;
  std::vector<std::size_t> subjects;
};

/// By group, and by whether they must go alone.
using Queues = std::map<std::pair<std::string_view, bool>, Queue>;

void enqueue(Queues& queues, const prompts::Question& question, std::size_t subject, bool alone) {
  Queue& queue = queues[{question.group(), alone}];
  queue.questions.push_back(question);
  queue.subjects.push_back(subject);
}

std::vector<std::optional<Answer>> answers_to(std::vector<Subject> subjects, const Dictionaries& dictionaries,
                                              Asker* asker) {
  if (asker != nullptr) return asker->ask(std::move(subjects));
  std::vector<std::optional<Answer>> answers;
  for (const auto& subject : subjects) {
    if (const auto* job = std::get_if<SkillSubject>(&subject)) {
      const auto text =
          fmt::format("{}\n{}\n{}\n{}", job->title, job->description, job->requirement, job->bonus);
      answers.emplace_back(SkillAnswer{dictionaries.pool_skills_in(job->category_id, text)});
    } else {
      answers.emplace_back(read_builtin(std::get<PreparedPosting>(subject), dictionaries));
    }
  }
  return answers;
}

}  // namespace

std::vector<std::optional<Answer>> Asker::ask(std::vector<Subject> subjects) {
  std::vector<std::optional<Answer>> answers(subjects.size());
  Queues queues;
  for (std::size_t index = 0; index < subjects.size(); ++index)
    enqueue(queues, prompts_->question(std::move(subjects[index])), index, false);

  while (!queues.empty()) {
    const auto taken = queues.extract(queues.begin());
    const Queue& queue = taken.mapped();
    std::vector<std::span<const prompts::Question>> packs;
    std::vector<prompts::Request> requests;
    for (std::span rest(queue.questions); !rest.empty(); rest = rest.subspan(packs.back().size())) {
      packs.push_back(rest.first(taken.key().second ? 1 : prompts_->fit(rest, limits_)));
      requests.push_back(prompts_->request(packs.back(), limits_));
    }

    const auto results = caller_(requests);
    std::size_t next = 0;
    for (std::size_t call = 0; call < packs.size(); ++call) {
      const auto pack = packs[call];
      const auto* content = std::get_if<std::string>(&results.at(call));
      const auto verdicts = content != nullptr ? prompts_->split(pack, limits_, *content)
                                               : std::vector<prompts::Verdict>(
                                                     pack.size(), std::get<prompts::Rejected>(results[call]));
      for (const auto& verdict : verdicts) {
        const auto& question = queue.questions[next];
        const auto subject = queue.subjects[next++];
        if (const auto* accepted = std::get_if<prompts::Accepted>(&verdict)) {
          answers[subject] = prompts_->read(question, accepted->text);
        } else if (const auto* follow_up = std::get_if<prompts::FollowUp>(&verdict)) {
          enqueue(queues, follow_up->question, subject, false);
        } else {
          ++rejections_[std::get<prompts::Rejected>(verdict).reason];
          if (pack.size() > 1) enqueue(queues, question, subject, true);
        }
      }
    }
  }
  return answers;
}

std::optional<SkillSubject> skill_subject(const Job& job, const Dictionaries& dictionaries) {
  if (dictionaries.skill_pool(job.category_id).empty()) return std::nullopt;
  return SkillSubject{job.category_id, job.title, job.description,
                      job.requirement, job.bonus, job.skill_tags};
}

std::vector<Labels> run_trial(std::span<const RawPosting> postings, const Dictionaries& dictionaries,
                              const Screen& screen, Asker* asker) {
  std::vector<Labels> results(postings.size(), labels_of_junk());
  std::vector<std::size_t> rows;
  std::vector<Subject> prepared;
  std::vector<PostingOptions> options;
  for (std::size_t row = 0; row < postings.size(); ++row) {
    const auto admitted = screen(postings[row], {});
    if (!admitted) continue;
    options.push_back(admitted->options);
    rows.push_back(row);
    prepared.emplace_back(prepare_posting(admitted->raw, dictionaries, admitted->options));
  }

  const auto readings = answers_to(prepared, dictionaries, asker);
  std::vector<std::pair<std::size_t, Job>> jobs_with_pools;
  std::vector<Subject> skill_subjects;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!readings[index]) results[rows[index]] = {};
    if (!readings[index] || !std::get<Reading>(*readings[index]).valid) continue;
    Job job = assemble_job(std::get<PreparedPosting>(prepared[index]), std::get<Reading>(*readings[index]),
                           dictionaries, options[index]);
    results[rows[index]] = labels_of(job, {}, dictionaries);
    if (auto subject = skill_subject(job, dictionaries)) {
      skill_subjects.emplace_back(std::move(*subject));
      jobs_with_pools.emplace_back(rows[index], std::move(job));
    }
  }

  const auto skills = answers_to(std::move(skill_subjects), dictionaries, asker);
  for (std::size_t index = 0; index < skills.size(); ++index) {
    const auto& [row, job] = jobs_with_pools[index];
    if (skills[index])
      results[row] = labels_of(job, std::get<SkillAnswer>(*skills[index]).skill_ids, dictionaries);
  }
  return results;
}

}  // namespace winnow::eval
