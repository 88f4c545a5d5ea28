#include "domain/jobs/steps.hpp"

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::jobs {

prompts::Step read_posting(PreparedPosting posting, const PostingOptions& options, std::string raw_digest,
                           const Dictionaries& dictionaries, const prompts::Topics* topics,
                           std::shared_ptr<const OpenExtras> extras) {
  if (topics != nullptr)
    return topics->postings->question(std::move(posting), options, std::move(raw_digest), std::move(extras));
  Outcome::Result result = result_of(posting, read_builtin(posting, dictionaries),
                                     {Decider::builtin, "", std::move(raw_digest)}, dictionaries, options);
  if (!extras) return result;
  return with_extras(std::move(result), *extras,
                     [](Outcome::Result whole) -> prompts::Step { return whole; });
}

prompts::Step read_posting(const RawPosting& raw, const PostingOptions& options, std::string raw_digest,
                           const Dictionaries& dictionaries, const prompts::Topics* topics) {
  return read_posting(prepare_posting(raw, dictionaries, options), options, std::move(raw_digest),
                      dictionaries, topics);
}

Outcome::Result result_of(const PreparedPosting& posting, const Reading& reading, Provenance from,
                          const Dictionaries& dictionaries, const PostingOptions& options) try {
  if (!reading.valid && options.is_vouched_for) {
    return result_of(posting, read_builtin(posting, dictionaries, true),
                     {Decider::builtin, "", std::move(from.raw_digest)}, dictionaries, options);
  }
  if (!reading.valid) return outcome::Done{outcome::Discarded{Code::no_posting, std::move(from)}};
  outcome::Extracted extracted{assemble_job(posting, reading, dictionaries, options), std::move(from)};
  const Job& job = extracted.job;
  if (dictionaries.skill_pool(job.category_id).empty()) {
    extracted.skill_ids.emplace();
  } else if (extracted.from.engine == Decider::builtin) {
    extracted.skill_ids = dictionaries.pool_skills_in(
        job.category_id, job.title + '\n' + job.description + '\n' + job.requirement + '\n' + job.bonus);
  }
  return outcome::Done{std::move(extracted)};
} catch (const UsageError& no_category) {
  return outcome::Failed{no_category.what()};
}

prompts::Step enrich(const CompanyClues& company, const prompts::Topics& topics) {
  // A model would describe some real company that merely fits the description.
  if (company_key(company.short_name).empty() || is_anonymous_company(company.short_name))
    return outcome::Deferred{std::nullopt, std::string(waits_on::name)};
  return topics.companies->question_with(company);
}

}  // namespace winnow::jobs
