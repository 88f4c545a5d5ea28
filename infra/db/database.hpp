#pragma once

#include <boost/pfr/core.hpp>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <tuple>
#include <type_traits>

#include "domain/lists.hpp"
#include "infra/db/error.hpp"
#include "infra/db/queries.hpp"
#include "infra/db/value.hpp"

namespace winnow::db {

class Session;

/// Where the database is and how to speak to it. Shared among threads; it opens nothing.
class Database {
 public:
  explicit Database(Url url, NameMap names = {})
      : url_(std::move(url)), queries_(url_.dialect, std::move(names)) {}

  const Url& url() const { return url_; }
  const Queries& queries() const { return queries_; }
  Queries& queries() { return queries_; }  ///< Only until it is shared.

 private:
  friend class Connection;

  Url url_;
  Queries queries_;
  std::mutex sqlite_writer_;  // SQLite's own wait for its one writer sleeps and polls.
};

/// The name of a query under sql/queries, or SQL that is ready to send.
struct Query {
  Query(const char* name) : text(name) {}
  Query(std::string name) : text(std::move(name)) {}

  static Query raw(std::string sql) {
    Query query(std::move(sql));
    query.is_raw = true;
    return query;
  }

  std::string text;
  bool is_raw = false;
};

inline Params with(Params params, const Params& more) {
  params.insert(params.end(), more.begin(), more.end());
  return params;
}

/// One thread's connection. It opens on first use, and again after it was lost. Every call blocks,
/// and throws db::Error.
class Connection {
 public:
  /// A `patient` connection has no time limit on replies or locks.
  explicit Connection(Database& database, bool patient = false);
  ~Connection();

  Dialect dialect() const { return database_.url().dialect; }
  const Queries& queries() const { return database_.queries(); }

  /// Commits what `body` does, or nothing. After a deadlock `body` runs again, so it must have no
  /// other effects. If an outage is thrown, the commit may have happened.
  template <class Body>
  auto transaction(Body&& body) {
    if constexpr (std::is_void_v<decltype(body())>) {
      run_transaction(body);
    } else {
      std::optional<decltype(body())> result;
      run_transaction([&] { result.emplace(body()); });
      return std::move(*result);
    }
  }

  /// Returns the number of rows matched.
  std::int64_t execute(const Query& query, const Params& params = {});

  /// Repeats the query's `VALUES (?, …)` for each row, in as few statements as the database takes.
  void insert(const Query& query, std::span<const Row> rows);

  /// `row_of` gives an item's Row.
  void insert(const Query& query, auto&& items, auto row_of) { insert(query, list_of(items, row_of)); }
  void insert_one(const Query& query, const Row& row) { insert(query, {&row, 1}); }

  /// For a table that numbers its own rows. The query ends in `{returning_id}`.
  std::vector<std::int64_t> insert_numbered(const Query& query, std::span<const Row> rows);

  void each_row(const Query& query, const Params& params, std::size_t columns,
                const std::function<void(std::span<Cell>)>& on_row);

  template <class... Columns>
  std::vector<std::tuple<Columns...>> rows(const Query& query, const Params& params = {}) {
    std::vector<std::tuple<Columns...>> result;
    each_row(query, params, sizeof...(Columns), [&](std::span<Cell> cells) {
      auto cell = cells.begin();
      result.push_back(std::tuple<Columns...>{read_cell<Columns>(*cell++)...});
    });
    return result;
  }

  /// Each row as a struct, whose members are the query's columns in their order.
  template <class Struct>
  std::vector<Struct> structs(const Query& query, const Params& params = {}) {
    std::vector<Struct> result;
    each_row(query, params, cell_count<Struct>(),
             [&](std::span<Cell> cells) { result.push_back(read_cells<Struct>(cells)); });
    return result;
  }

  /// By the first column. `T` is the second, or a struct of all the others. Of equal keys, the last counts.
  template <class Key, class T>
  std::map<Key, T> map(const Query& query, const Params& params = {}) {
    std::map<Key, T> result;
    each_row(query, params, 1 + cell_count<T>(), [&](std::span<Cell> cells) {
      result[read_cell<Key>(cells[0])] = read_cells<T>(cells.subspan(1));
    });
    return result;
  }

  template <class T>
  std::set<T> set(const Query& query, const Params& params = {}) {
    const auto values = column<T>(query, params);
    return {values.begin(), values.end()};
  }

  template <class T>
  std::vector<T> column(const Query& query, const Params& params = {}) {
    return structs<T>(query, params);
  }

  /// The first row's only column; `T{}` if there is no row.
  template <class T>
  T value(const Query& query, const Params& params = {}) {
    auto values = column<T>(query, params);
    return values.empty() ? T{} : T(std::move(values.front()));
  }

 private:
  template <class T>
  static constexpr std::size_t cell_count() {
    if constexpr (std::is_aggregate_v<T>) return boost::pfr::tuple_size_v<T>;
    return 1;
  }

  template <class T>
  static T read_cells(std::span<Cell> cells) {
    if constexpr (std::is_aggregate_v<T>) {
      T result{};
      boost::pfr::for_each_field(result, [&]<class Member>(Member& member, std::size_t index) {
        member = read_cell<Member>(cells[index]);
      });
      return result;
    } else {
      return read_cell<T>(cells[0]);
    }
  }

  const std::string& sql_of(const Query& query) const;
  void run_transaction(const std::function<void()>& body);
  void roll_back() noexcept;
  void use_session(bool repeatable, const std::function<void(Session&)>& action);
  std::vector<std::int64_t> insert_rows(const Query& query, std::span<const Row> rows, bool numbered);

  Database& database_;
  bool patient_;
  bool in_transaction_ = false;
  std::unique_ptr<Session> session_;
};

}  // namespace winnow::db
