#pragma once

#include <functional>
#include <memory>
#include <span>

#include "infra/db/url.hpp"
#include "infra/db/value.hpp"

namespace soci {
class session;
}

namespace winnow::db {

using RowHandler = std::function<void(std::span<Cell>)>;

/// One open SOCI session. Only text is bound and fetched, which avoids every backend's own number
/// conversions. Each failure is thrown as a db::Error.
class Session {
 public:
  /// Stands for a text in a statement for MySQL. No SQL holds it.
  static constexpr char mysql_place = '\0';

  /// A `patient` session waits for as long as a statement takes, as a migration must.
  Session(const Url& url, bool patient);
  ~Session();

  /// Binds the non-NULL `texts` in order. Returns the rows matched, when no columns are fetched.
  std::int64_t run(const std::string& sql, std::span<const Value* const> texts = {}, std::size_t columns = 0,
                   const RowHandler& on_row = {});

  /// Prepares once and runs for each row. Returns the ids that SQLite gave them.
  std::vector<std::int64_t> run_each_on_sqlite(const std::string& sql, std::span<const Row> rows);

  std::int64_t last_mysql_id();

 private:
  std::unique_ptr<soci::session> session_;
};

}  // namespace winnow::db
