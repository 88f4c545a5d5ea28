#pragma once

#include "domain/errors.hpp"
#include "domain/postings/posting.hpp"
#include "infra/store/tasks.hpp"

// Arrivals are known by position, so that a repeated file or request adds nothing.
namespace winnow::store {

struct Origin {
  std::string digest;  ///< 32 characters.
  std::string name;    ///< A file's name, for messages.
  std::string source;
};

/// Commits. The same digest always gives the same id.
std::int64_t find_or_create_origin(db::Connection& db, const Origin& origin);

struct PostingArrival {
  std::int64_t place = 0;  ///< Unique in its origin.
  std::int64_t line = 0;
  RawPosting raw;
  bool is_valid = true;
};

/// Commits. Appends to app_job_data the arrivals that are new, and returns how many. They are in order of
/// place.
std::size_t append_postings(db::Connection& db, std::int64_t origin,
                            std::span<const PostingArrival> arrivals);

struct ArrivalReport {
  struct Problem {
    std::int64_t line = 0;
    std::string cause;
  };

  std::int64_t origin = 0;
  std::int64_t added = 0;  ///< New records and postings, without those that have a problem.
  std::int64_t known = 0;  ///< Stored by an earlier try.
  std::vector<Problem> problems;
};

/// The same Idempotency-Key came before with another body.
struct KeyReused : UsageError {
  using UsageError::UsageError;
};

Scope scope_of(db::Connection& db, Ids origins);

}  // namespace winnow::store
