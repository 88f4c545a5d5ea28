#pragma once

#include <chrono>

#include "infra/db/database.hpp"
#include "infra/store/chunks.hpp"

// What happens to a job when its posting changes, turns invalid or is no longer seen.
namespace winnow::store {

std::string url_digest(std::string_view url);

/// Commits. Makes finished rows whose text has changed wait again. Returns how many.
std::int64_t reopen_changed_rows(db::Connection& db);

/// Commits. Unlists a job once all its rows have turned invalid, and lists it again if one turns valid.
/// Returns how many it changed.
std::int64_t follow_validity(db::Connection& db);

/// Commits. Unlists the jobs that no crawl has seen for that long. Returns how many.
std::int64_t unlist_unseen(db::Connection& db, std::chrono::milliseconds age);

/// How many finished rows with after < id <= last have the URL of an earlier one, and were never compared.
std::int64_t count_recrawled(db::Connection& db, std::int64_t after, std::int64_t last);

/// How many of them have other text than when they were cleaned.
std::int64_t count_changed(db::Connection& db, std::int64_t after, std::int64_t last);

}  // namespace winnow::store
