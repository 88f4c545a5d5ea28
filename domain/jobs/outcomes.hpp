#pragma once

#include "domain/jobs/companies/company.hpp"
#include "domain/jobs/postings/posting.hpp"
#include "domain/tasks/outcome.hpp"

// The products of postings, skill tags and companies.
namespace winnow {

namespace jobs {
struct Extras;
}

/// What a posting's outcome records of the row that it was made from.
struct Provenance {
  Decider engine = Decider::rules;
  std::string model;
  std::string raw_digest;
};

namespace outcome {

struct Extracted {
  Job job;
  Provenance from;
  /// Matches from the category's pool. Empty leaves them to a skills task.
  std::optional<std::vector<std::int64_t>> skill_ids;
  std::shared_ptr<const jobs::Extras> extras;  ///< Null if no fields are declared.
};

struct Discarded {
  Reason reason;
  Provenance from;
};

struct SkillsMatched {
  std::int64_t category_id = 0;         ///< Whose pool they are from.
  std::vector<std::int64_t> skill_ids;  ///< Distinct.
};

struct CompanyAnswered {
  std::string short_name;                 ///< As it was asked about.
  std::optional<CompanyProfile> profile;  ///< Empty if the model does not know it.
  std::string model;
};

}  // namespace outcome
}  // namespace winnow
