#pragma once

#include "domain/jobs/questions/topics.hpp"

// What becomes of a posting or a company before any model has answered. `run`, `estimate` and `eval` share
// it.
namespace winnow::jobs {

/// The question about a posting that has passed the gate. With no topics, the built-in extractor reads it.
prompts::Step read_posting(PreparedPosting posting, const PostingOptions& options, std::string raw_digest,
                           const Dictionaries& dictionaries, const prompts::Topics* topics,
                           std::shared_ptr<const OpenExtras> extras = {});
prompts::Step read_posting(const RawPosting& raw, const PostingOptions& options, std::string raw_digest,
                           const Dictionaries& dictionaries, const prompts::Topics* topics);

/// Ends a posting that an engine has read. Only the built-in extractor also matches the skill pool.
Outcome::Result result_of(const PreparedPosting& posting, const Reading& reading, Provenance from,
                          const Dictionaries& dictionaries, const PostingOptions& options);

/// The question about a company, or a wait until it has a name that a model could know.
prompts::Step enrich(const CompanyClues& company, const prompts::Topics& topics);

}  // namespace winnow::jobs
