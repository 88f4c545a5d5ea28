#include "infra/db/database.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "infra/db/session.hpp"

namespace winnow::db {
namespace {

constexpr int max_conflicts = 5;
// Well under MySQL's smallest usual packet size, and every database's parameter limit.
constexpr std::size_t max_statement_bytes = 1 << 18;
constexpr std::size_t max_statement_texts = 20'000;

/// SQL with its values: numbers and NULL are spelled out, which lets planners use partial indexes.
struct Statement {
  Dialect dialect;
  std::string sql;
  std::vector<const Value*> texts;
  std::size_t text_bytes = 0;

  void add(const Value& value) {
    if (!value.text() || value.is_number()) {
      sql += value.text() ? std::string_view(*value.text()) : "NULL";
      return;
    }
    texts.push_back(&value);
    text_bytes += value.text()->size();
    if (dialect == Dialect::postgresql) {
      sql.append("$").append(std::to_string(texts.size()));
    } else {
      sql += dialect == Dialect::mysql ? Session::mysql_place : '?';
    }
  }

  void add_tuple(std::string_view pattern, const Row& row) {
    std::size_t next = 0;
    for (const char character : pattern) {
      if (character == '?') {
        add(row.at(next++));
      } else {
        sql += character;
      }
    }
  }

  bool is_full() const {
    return sql.size() + text_bytes > max_statement_bytes || texts.size() > max_statement_texts;
  }
};

Statement bound(Dialect dialect, std::string_view sql, const Params& params) {
  Statement statement{dialect};
  bool quoted = false;
  for (std::size_t at = 0; at < sql.size();) {
    quoted ^= sql[at] == '\'';
    if (quoted || sql[at] != ':') {
      statement.sql += sql[at++];
      continue;
    }
    const bool as_text = sql.substr(++at).starts_with(as_text_mark);
    if (as_text) ++at;
    const std::size_t begin = at;
    while (at < sql.size() && (std::isalnum(sql[at]) != 0 || sql[at] == '_')) ++at;
    const auto param = std::ranges::find(params, sql.substr(begin, at - begin), &Param::name);
    if (param == params.end()) throw std::logic_error("a parameter is missing for: " + std::string(sql));
    if (param->values.empty()) statement.sql += "NULL";
    for (const Value& value : param->values) {
      if (&value != &param->values.front()) statement.sql += ',';
      if (as_text && value.is_number()) {
        statement.sql += '\'' + *value.text() + '\'';
      } else {
        statement.add(value);
      }
    }
  }
  return statement;
}

void apply_session_settings(Session& session, const Database& database, bool patient) {
  const Queries& queries = database.queries();
  std::string script = queries.get("session_settings");
  if (!patient) script += queries.get("session_limits");
  for (const std::string& statement : statements_of(script)) {
    // Some pragmas answer with a row, which must be read.
    const bool answers = statement.starts_with("PRAGMA");
    session.run(statement, {}, answers ? 1 : 0, [](std::span<Cell>) {});
  }
  if (patient || !queries.has("transaction_settings")) return;
  const Params params{{"timeout_ms", read_timeout(database.url()).count() * 1'000}};
  session.run(bound(database.url().dialect, queries.get("transaction_settings"), params).sql, {}, 1,
              [&](std::span<Cell> cells) { session.add_transaction_setting(*cells[0]); });
}

}  // namespace

Connection::Connection(Database& database, bool patient) : database_(database), patient_(patient) {}

Connection::~Connection() = default;

const std::string& Connection::sql_of(const Query& query) const {
  return query.is_raw ? query.text : queries().get(query.text);
}

void Connection::use_session(bool repeatable, const std::function<void(Session&)>& action) {
  // A server may have closed a connection that sat idle, which is no outage.
  bool may_repeat = repeatable && session_ && !in_transaction_;
  while (true) {
    try {
      if (!session_) {
        if (in_transaction_) throw Error(Error::Kind::outage, "the connection was lost in a transaction");
        auto opened = std::make_unique<Session>(database_.url(), patient_);
        apply_session_settings(*opened, database_, patient_);
        session_ = std::move(opened);
      }
      action(*session_);
      return;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::outage) throw;
      session_.reset();
      if (!std::exchange(may_repeat, false)) throw;
    }
  }
}

void Connection::run_transaction(const std::function<void()>& body) {
  if (in_transaction_) return body();
  std::unique_lock writer(database_.sqlite_writer_, std::defer_lock);
  if (dialect() == Dialect::sqlite) writer.lock();
  for (int conflicts = 1;; ++conflicts) {
    try {
      use_session(true, [&](Session& session) { session.run(queries().get("begin")); });
      in_transaction_ = true;
      body();
      use_session(false, [](Session& session) { session.run("COMMIT"); });
      in_transaction_ = false;
      return;
    } catch (const Error& error) {
      roll_back();
      if (error.kind() != Error::Kind::conflict || conflicts == max_conflicts) throw;
    } catch (...) {
      roll_back();
      throw;
    }
  }
}

void Connection::roll_back() noexcept {
  if (!std::exchange(in_transaction_, false) || !session_) return;
  try {
    session_->run("ROLLBACK");
  } catch (const Error&) {
    session_.reset();
  }
}

std::int64_t Connection::execute(const Query& query, const Params& params) {
  const std::string& sql = sql_of(query);
  const TableRules* rules = queries().rules_of_target(sql);
  const Params fitted = rules != nullptr ? fitted_assignments(*rules, sql, params) : Params();
  const Statement statement = bound(dialect(), sql, rules != nullptr ? fitted : params);
  std::int64_t matched = 0;
  use_session(false, [&](Session& session) { matched = session.run(statement.sql, statement.texts); });
  return matched;
}

void Connection::each_row(const Query& query, const Params& params, std::size_t columns,
                          const std::function<void(std::span<Cell>)>& on_row) {
  const Statement statement = bound(dialect(), sql_of(query), params);
  use_session(true, [&](Session& session) { session.run(statement.sql, statement.texts, columns, on_row); });
}

void Connection::insert(const Query& query, std::span<const Row> rows) {
  insert_rows(query, rows, false);
}

std::vector<std::int64_t> Connection::insert_numbered(const Query& query, std::span<const Row> rows) {
  return insert_rows(query, rows, true);
}

std::vector<std::int64_t> Connection::insert_rows(const Query& query, std::span<const Row> rows,
                                                  bool numbered) {
  std::vector<std::int64_t> ids;
  if (rows.empty()) return ids;
  const std::string& plain = sql_of(query);
  std::optional<Insertion> fitted;
  if (const TableRules* rules = queries().rules_of_target(plain)) {
    fitted = fitted_insertion(*rules, dialect(), queries().get("now"), plain, rows);
    rows = fitted->rows;
  }
  const std::string& sql = fitted ? fitted->sql : plain;
  if (dialect() == Dialect::sqlite) {
    use_session(false, [&](Session& session) { ids = session.run_each_on_sqlite(sql, rows); });
    return ids;
  }
  const std::string_view tuple = bracketed(sql, sql.find(" VALUES "));
  const std::size_t tuple_begin = tuple.data() - sql.data();
  // MySQL tells only a statement's first id, and the rest need not follow it.
  const bool singly = numbered && dialect() == Dialect::mysql;
  const auto add_id = [&](std::span<Cell> cells) { ids.push_back(read_cell<std::int64_t>(cells[0])); };
  for (auto row = rows.begin(); row != rows.end();) {
    Statement statement{dialect(), sql.substr(0, tuple_begin)};
    statement.add_tuple(tuple, *row++);
    while (row != rows.end() && !singly && !statement.is_full()) {
      statement.sql += ',';
      statement.add_tuple(tuple, *row++);
    }
    statement.sql.append(sql, tuple_begin + tuple.size());
    use_session(false, [&](Session& session) {
      session.run(statement.sql, statement.texts, numbered && !singly ? 1 : 0, add_id);
      if (singly) ids.push_back(session.last_mysql_id());
    });
  }
  return ids;
}

}  // namespace winnow::db
