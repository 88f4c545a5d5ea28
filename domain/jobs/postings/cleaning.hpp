#pragma once

#include <string_view>

#include "domain/jobs/dictionaries/dictionaries.hpp"
#include "domain/jobs/postings/posting.hpp"

// A posting is prepared by code, read by an engine, and assembled by code.
namespace winnow {

struct PostingOptions {
  std::optional<PayPeriod> bare_salary_period;  ///< What "4-6万" means at this source.
  bool strict_salary = false;                   ///< Keeps Salary::text to 10-20K, 20K or 面议; else empty.
  bool is_vouched_for = false;                  ///< A person says that the text is a posting.
};

PreparedPosting prepare_posting(const RawPosting& raw, const Dictionaries& dictionaries,
                                const PostingOptions& options);

/// The built-in extractor: dictionary matching in place of a model.
Reading read_builtin(const PreparedPosting& posting, const Dictionaries& dictionaries,
                     bool is_vouched_for = false);

/// Needs a valid reading. Enforces every limit; an unknown category becomes the "other" one, and
/// UsageError is thrown if there is none.
Job assemble_job(const PreparedPosting& posting, const Reading& reading, const Dictionaries& dictionaries,
                 const PostingOptions& options);

std::string_view name_of(PayPeriod period);

}  // namespace winnow
