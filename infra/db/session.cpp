#include "infra/db/session.hpp"

#include <fmt/core.h>
#include <soci/mysql/soci-mysql.h>
#include <soci/postgresql/soci-postgresql.h>
#include <soci/soci.h>
#include <soci/sqlite3/soci-sqlite3.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "domain/errors.hpp"
#include "domain/text/utf8.hpp"
#include "infra/db/error.hpp"
#include "infra/log.hpp"

namespace winnow::db {
namespace {

using Kind = Error::Kind;

constexpr unsigned connect_timeout_seconds = 10;
constexpr unsigned reply_timeout_seconds = 60;

template <class T>
bool one_of(const T& value, std::initializer_list<T> values) {
  return std::ranges::find(values, value) != values.end();
}

Kind mysql_kind(unsigned code) {
  if (one_of(code, {1205U, 1213U})) return Kind::conflict;
  if (code == 1062) return Kind::duplicate;
  if (one_of(code, {1040U, 1053U, 1152U, 1158U, 1159U, 1160U, 1161U, 1290U, 1317U, 1927U, 2002U, 2003U, 2005U,
                    2006U, 2013U, 2055U, 4031U})) {
    return Kind::outage;
  }
  if (one_of(code, {3U,    28U,   1021U, 1026U, 1030U, 1036U, 1044U, 1045U, 1049U, 1054U,
                    1064U, 1114U, 1130U, 1142U, 1143U, 1146U, 1180U, 1364U, 1698U, 2026U})) {
    return Kind::setup;
  }
  return Kind::rejected;
}

Kind postgresql_kind(const std::string& state) {
  const std::string group = state.substr(0, 2);
  if (group == "40" || state == "55P03") return Kind::conflict;
  if (state == "23505") return Kind::duplicate;
  if (one_of<std::string>(group, {"22", "23", "54", "P0"})) return Kind::rejected;
  if (one_of<std::string>(group, {"28", "3D", "3F", "42", "58"}) || state == "53100") return Kind::setup;
  return Kind::outage;
}

Kind sqlite_kind(int code, std::string_view message) {
  switch (code & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      return Kind::conflict;
    case SQLITE_CONSTRAINT:
      return text::contains(message, "UNIQUE") ? Kind::duplicate : Kind::rejected;
    case SQLITE_TOOBIG:
    case SQLITE_MISMATCH:
      return Kind::rejected;
    default:
      return Kind::setup;
  }
}

/// PostgreSQL gives no code for a failed connection, only its words.
Kind uncoded_kind(std::string_view message) {
  const bool refused = text::contains(message, "authentication failed") ||
                       text::contains(message, "does not exist") || text::contains(message, "pg_hba.conf");
  return refused ? Kind::setup : Kind::outage;
}

Kind kind_of(const soci::soci_error& error, std::string_view message) {
  if (const auto* mysql = dynamic_cast<const soci::mysql_soci_error*>(&error))
    return mysql_kind(mysql->err_num_);
  if (const auto* postgresql = dynamic_cast<const soci::postgresql_soci_error*>(&error))
    return postgresql_kind(postgresql->sqlstate());
  if (const auto* sqlite = dynamic_cast<const soci::sqlite3_soci_error*>(&error))
    return sqlite_kind(sqlite->result(), message);
  return uncoded_kind(message);
}

/// Secrets are masked last, since one can be a word that is looked for here.
Error error_from(const soci::soci_error& error) {
  std::string message = error.get_error_message();
  // What follows these quotes the statement or the row.
  for (const char* start : {"\nDETAIL", "\nLINE", " while executing"})
    message.resize(std::min(message.find(start), message.size()));
  // SOCI puts the name of its own function first.
  if (message.starts_with("sqlite3_")) message.erase(0, message.find(' ') + 1);
  return {kind_of(error, message), log::redact(text::trim(message))};
}

/// `key='value'` pairs, as both libpq and SOCI's MySQL backend read them.
std::string connect_string(const std::map<std::string, std::string>& options) {
  std::string result;
  for (const auto& [key, value] : options) {
    if (value.empty()) continue;
    result += key + "='";
    for (const char byte : value) result.append(byte == '\'' || byte == '\\' ? "\\" : "").push_back(byte);
    result += "' ";
  }
  return std::string(text::trim(result));
}

MYSQL* mysql_handle(soci::session& session) {
  return static_cast<soci::mysql_session_backend*>(session.get_backend())->conn_;
}

/// SOCI too puts escaped texts into the statement, but takes several times as long over it, and takes a
/// connection that is lost in the middle of a result for a result with no rows.
std::int64_t run_on_mysql(MYSQL* handle, std::string_view sql, std::span<const Value* const> texts,
                          std::size_t columns, const RowHandler& on_row) {
  std::size_t most_bytes = sql.size();
  for (const Value* value : texts) most_bytes += 2 * value->text()->size() + 2;
  const auto statement = std::make_unique_for_overwrite<char[]>(most_bytes);
  char* end = statement.get();
  for (const Value* value : texts) {
    const std::size_t place = sql.find(Session::mysql_place);
    end = std::ranges::copy(sql.substr(0, place), end).out;
    sql.remove_prefix(place + 1);
    *end++ = '\'';
    end += mysql_real_escape_string(handle, end, value->text()->data(), value->text()->size());
    *end++ = '\'';
  }
  end = std::ranges::copy(sql, end).out;

  const bool sent = mysql_real_query(handle, statement.get(), end - statement.get()) == 0;
  const std::unique_ptr<MYSQL_RES, decltype(&mysql_free_result)> result(
      sent ? mysql_store_result(handle) : nullptr, mysql_free_result);
  if (!sent || mysql_errno(handle) != 0)
    throw Error(mysql_kind(mysql_errno(handle)), log::redact(mysql_error(handle)));
  if (columns == 0) return static_cast<std::int64_t>(mysql_affected_rows(handle));
  if (mysql_field_count(handle) < columns) throw std::logic_error("a query has too few columns");
  std::vector<Cell> cells(columns);
  while (const auto* row = mysql_fetch_row(result.get())) {
    const auto* lengths = mysql_fetch_lengths(result.get());
    for (std::size_t i = 0; i < columns; ++i)
      cells[i] = row[i] == nullptr ? Cell() : Cell(std::in_place, row[i], lengths[i]);
    on_row(cells);
  }
  return 0;
}

/// SOCI cannot have a certificate checked, but Connector/C takes options in place of a host. Its own default
/// differs between versions.
std::string mysql_host(const Url& url) {
  return fmt::format("ssl-verify-server-cert={:d};host={}", url.options.contains("sslca"), url.host);
}

std::unique_ptr<soci::session> open_mysql(const Url& url, bool patient) {
  static const bool ready = mysql_library_init(0, nullptr, nullptr) == 0;
  if (!ready) throw Error(Kind::setup, "the MySQL client library did not start");
  auto options = url.options;
  for (const auto& [key, value] : options) {
    if (key != "sslca" && key != "unix_socket") {
      throw UsageError("a mysql:// URL takes the options sslca and unix_socket, not " + key);
    }
  }
  const unsigned reply_timeout = patient ? 7 * 24 * 3600 : reply_timeout_seconds;
  options.insert({{"host", mysql_host(url)},
                  {"port", url.port},
                  {"user", url.user},
                  {"password", url.password},
                  {"db", url.name},
                  {"charset", "utf8mb4"},
                  {"connect_timeout", std::to_string(connect_timeout_seconds)},
                  {"read_timeout", std::to_string(reply_timeout)},
                  {"write_timeout", std::to_string(reply_timeout)}});
  auto session = std::make_unique<soci::session>(soci::mysql, connect_string(options));
  if (options.contains("sslca") && mysql_get_ssl_cipher(mysql_handle(*session)) == nullptr)
    throw Error(Kind::setup, "the server offers no TLS");
  return session;
}

std::unique_ptr<soci::session> open_postgresql(const Url& url) {
  auto options = url.options;
  // libpq has no read timeout, so TCP is told to give up on a silent server.
  options.insert({{"host", url.host},
                  {"port", url.port},
                  {"user", url.user},
                  {"password", url.password},
                  {"dbname", url.name},
                  {"client_encoding", "UTF8"},
                  {"application_name", "winnow"},
                  {"connect_timeout", std::to_string(connect_timeout_seconds)},
                  {"keepalives_idle", "10"},
                  {"keepalives_interval", "5"},
                  {"tcp_user_timeout", "30000"}});
  // SOCI rewrites key=value strings, but passes on a URI that has parameters.
  const auto escaped = [](const std::string& value) {
    std::string result;
    for (const unsigned char byte : value) result += fmt::format("%{:02X}", byte);
    return result;
  };
  std::string uri = "postgresql://?";
  for (const auto& [key, value] : options) {
    if (!value.empty()) uri += (uri.ends_with('?') ? "" : "&") + escaped(key) + '=' + escaped(value);
  }
  return std::make_unique<soci::session>(soci::postgresql, uri);
}

std::unique_ptr<soci::session> open_sqlite(const Url& url) {
  if (text::contains(url.name, "\"")) throw UsageError("SQLite's path cannot hold a double quote");
  // It will hold webhook secrets, and SQLite would let everyone read it. Any failure shows on opening.
  mknod(url.name.c_str(), S_IFREG | 0660, 0);
  return std::make_unique<soci::session>(soci::sqlite3, fmt::format("db=\"{}\" timeout=10", url.name));
}

}  // namespace

Session::Session(const Url& url, bool patient) try {
  if (url.dialect == Dialect::sqlite) session_ = open_sqlite(url);
  if (url.dialect == Dialect::mysql) session_ = open_mysql(url, patient);
  if (url.dialect == Dialect::postgresql) session_ = open_postgresql(url);
} catch (const soci::soci_error& error) {
  const Error cause = error_from(error);
  throw Error(cause.blames_data() ? Kind::setup : cause.kind(),
              fmt::format("cannot open {}: {}", url.display(), cause.what()));
}

Session::~Session() = default;

std::int64_t Session::run(const std::string& sql, std::span<const Value* const> texts, std::size_t columns,
                          const RowHandler& on_row) try {
  if (session_->get_backend_name() == "mysql")
    return run_on_mysql(mysql_handle(*session_), sql, texts, columns, on_row);
  std::vector<std::string> fetched(columns);
  std::vector<soci::indicator> states(columns);
  soci::statement statement(*session_);
  for (const Value* value : texts) statement.exchange(soci::use(*value->text()));
  for (std::size_t i = 0; i < columns; ++i) statement.exchange(soci::into(fetched[i], states[i]));
  statement.alloc();
  statement.prepare(sql, soci::details::st_one_time_query);
  statement.define_and_bind();
  bool has_row = statement.execute(true);
  if (columns == 0) return statement.get_affected_rows();
  for (std::vector<Cell> cells(columns); has_row; has_row = statement.fetch()) {
    for (std::size_t i = 0; i < columns; ++i) {
      cells[i] = states[i] == soci::i_null ? Cell() : Cell(std::move(fetched[i]));
    }
    on_row(cells);
  }
  return 0;
} catch (const soci::soci_error& error) {
  throw error_from(error);
}

std::vector<std::int64_t> Session::run_each_on_sqlite(const std::string& sql, std::span<const Row> rows) try {
  std::vector<std::string> bound(rows.front().size());
  std::vector<soci::indicator> states(bound.size());
  soci::statement statement(*session_);
  for (std::size_t i = 0; i < bound.size(); ++i) statement.exchange(soci::use(bound[i], states[i]));
  statement.alloc();
  statement.prepare(sql);
  statement.define_and_bind();
  auto* handle = static_cast<soci::sqlite3_session_backend*>(session_->get_backend())->conn_;
  std::vector<std::int64_t> ids;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < bound.size(); ++i) {
      states[i] = row.at(i).text() ? soci::i_ok : soci::i_null;
      if (row[i].text()) bound[i] = *row[i].text();
    }
    statement.execute(true);
    ids.push_back(sqlite_api::sqlite3_last_insert_rowid(handle));
  }
  return ids;
} catch (const soci::soci_error& error) {
  throw error_from(error);
}

std::int64_t Session::last_mysql_id() {
  return mysql_insert_id(mysql_handle(*session_));
}

}  // namespace winnow::db
