#pragma once

#include "domain/jobs/outcomes.hpp"
#include "domain/records/extraction.hpp"

// The fields that a user declares for the type `job`.
namespace winnow::jobs {

/// Before they are read.
struct OpenExtras {
  declared::Extraction extraction;
  records::ExtractionContext context;
};

struct Extras {
  records::ExtractedFields fields;
  std::vector<gate::Finding> objections;

  /// Columns of bg_job, with their values as text.
  std::map<std::string, std::optional<std::string>> columns;
};

/// Null if the type declares none. `unused` has those columns of its file that app_job_data has no place for.
std::shared_ptr<const OpenExtras> open_extras(const records::Inspection& inspection, std::string_view unused,
                                              const std::string& edits, const records::StoredResult& earlier,
                                              const records::ExtractionContext& context);

/// If the result is a job, it asks for those of its extras that are still open, and gives `then` the job with
/// them. Any other result goes there as it is.
prompts::Step with_extras(Outcome::Result result, OpenExtras extras,
                          std::function<prompts::Step(Outcome::Result)> then);

}  // namespace winnow::jobs
