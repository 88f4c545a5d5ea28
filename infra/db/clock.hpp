#pragma once

#include "infra/db/database.hpp"

namespace winnow::db {

/// The database's time, as read once.
class Clock {
 public:
  explicit Clock(Connection& db);

  std::int64_t now_ms() const { return now_ms_; }

  /// The moment in a time column, which is in the database's own zone. Empty for NULL or any other value.
  std::optional<std::int64_t> ms_of(const Cell& time) const;

 private:
  std::int64_t now_ms_ = 0;
  std::int64_t zone_seconds_ = 0;
};

}  // namespace winnow::db
