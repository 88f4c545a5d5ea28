#pragma once

#include <map>

#include "domain/jobs/postings/posting.hpp"
#include "infra/db/database.hpp"
#include "infra/store/ingest/crawl.hpp"

// app_job_data, the crawler's table.
namespace winnow::store {

enum class CleanStatus { waiting = 0, in_progress = 1, written = 2, discarded = 3, parked = 4 };

/// A row that waits, but that the crawler has marked invalid, is "invalid".
std::string_view name_of(CleanStatus status, bool is_valid);

/// winnow_posting.redo: why Winnow has set a finished row waiting.
enum class Redo { no = 0, read_again = 1, compare_again = 2 };

/// What winnow_posting has of a row. All is empty before the row has been finished.
struct PostingRecord {
  std::string raw_digest;
  std::int64_t vacancy_id = 0;
  std::int64_t seen_ms = 0;
  Redo redo = Redo::no;
};

struct StoredPosting {
  RawPosting raw;
  std::string source;       ///< The source named on import, if any.
  bool is_written = false;  ///< It has a job, and is not being reprocessed.
  bool is_known = false;    ///< Its id has a job or an anomaly, and is not being reprocessed.
  bool has_job = false;     ///< Made from this row, and not merged into another.
  std::int64_t created_ms = 0;
  Crawl crawl;
  PostingRecord record;
};

std::map<std::int64_t, StoredPosting> load_postings(db::Connection& db, std::span<const std::int64_t> ids);

void set_clean_status(db::Connection& db, std::span<const std::int64_t> ids, CleanStatus status);

/// Commits. Parks the waiting rows whose ids are too large to be claimed. Returns how many.
std::int64_t park_rows_past_max_id(db::Connection& db);

/// Tells whether a row has changed.
std::string digest_of(const RawPosting& raw);

}  // namespace winnow::store
