#pragma once

#include "infra/config/gate_settings.hpp"
#include "infra/db/database.hpp"

namespace winnow::store {

/// One pass over all that can grow old. It goes a page at a time, so that it holds no lock for long, and
/// reads past rows that must stay only once.
class RetentionPass {
 public:
  RetentionPass(const RetentionSettings& settings, std::int64_t now_ms)
      : settings_(settings), now_ms_(now_ms) {}

  /// Commits one page. Returns whether the pass is over.
  bool advance(db::Connection& db);

 private:
  // Each returns whether its table is done.
  bool anomalies(db::Connection& db, std::string_view state, std::optional<RetentionSettings::Time> kept);
  bool tallies(db::Connection& db) const;
  /// `page` gives ids and times. Of the old ones, `unused` selects those that may go; null lets all go.
  bool old_rows(db::Connection& db, const char* page, const char* unused,
                std::initializer_list<const char*> deletions);
  /// `page` gives keys, and when each expires. `remove` gets the expired ones as its parameters.
  template <class Key>
  bool expired_rows(db::Connection& db, const char* page, Key& after,
                    void (*remove)(db::Connection&, const db::Params&));

  std::int64_t before_ms(std::optional<RetentionSettings::Time> kept) const;
  db::Params ages_of(std::span<const std::int64_t> ids) const;

  const RetentionSettings& settings_;
  const std::int64_t now_ms_;
  std::size_t stage_ = 0;
  struct Cursor {
    std::int64_t id = 0;
    std::int64_t time_ms = 0;
    std::string key;
  } cursor_;
};

}  // namespace winnow::store
