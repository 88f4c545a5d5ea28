#include "infra/db/postgresql.hpp"

#include <fmt/core.h>
#include <openssl/ssl.h>
#include <poll.h>

#include <algorithm>
#include <cstdlib>

#include "domain/lists.hpp"
#include "domain/text/encoding.hpp"
#include "infra/db/error.hpp"
#include "infra/log.hpp"

namespace winnow::db::postgresql {
namespace {

using Kind = Error::Kind;
using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

Kind kind_of(std::string_view state) {
  const auto is_in = [&](std::initializer_list<std::string_view> groups) {
    return std::ranges::any_of(groups, [&](std::string_view group) { return state.starts_with(group); });
  };
  if (is_in({"40", "55P03"})) return Kind::conflict;
  if (is_in({"23505"})) return Kind::duplicate;
  if (is_in({"22", "23", "54", "P0"})) return Kind::rejected;
  if (is_in({"28", "3D", "3F", "42", "58", "53100"})) return Kind::setup;
  return Kind::outage;
}

[[noreturn]] void throw_lost(PGconn* handle) {
  const std::string_view message = PQerrorMessage(handle);
  throw Error(Kind::outage, log::redact(message.substr(0, message.find('\n'))));
}

/// Leaves out the details, which quote the statement or the row.
[[noreturn]] void throw_refusal(PGconn* handle, const PGresult* result) {
  const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const char* message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  if (state == nullptr || message == nullptr) throw_lost(handle);
  throw Error(kind_of(state), log::redact(message));
}

void send(PGconn* handle, const std::string& sql, std::span<const Value* const> texts = {}) {
  const auto values = list_of(texts, [](const Value* value) { return value->text()->c_str(); });
  if (PQsendQueryParams(handle, sql.c_str(), static_cast<int>(values.size()), nullptr, values.data(), nullptr,
                        nullptr, 0) == 0) {
    throw_lost(handle);
  }
}

/// Null between the results of two statements.
Result next_result(PGconn* handle, std::optional<std::chrono::seconds> timeout) {
  const int timeout_ms = timeout ? static_cast<int>(timeout->count() * 1'000) : -1;
  while (true) {
    const int unsent = PQflush(handle);
    if (unsent < 0 || PQstatus(handle) == CONNECTION_BAD) throw_lost(handle);
    if (unsent == 0 && PQisBusy(handle) == 0) return {PQgetResult(handle), PQclear};
    // The socket says nothing of bytes that TLS has already read from it.
    const auto* tls = static_cast<const SSL*>(PQsslStruct(handle, "OpenSSL"));
    pollfd socket{PQsocket(handle), static_cast<short>(unsent == 0 ? POLLIN : POLLIN | POLLOUT)};
    if ((tls == nullptr || SSL_pending(tls) == 0) && poll(&socket, 1, timeout_ms) == 0)
      throw Error(Kind::outage, fmt::format("the server has not answered for {} s", timeout->count()));
    if (PQconsumeInput(handle) == 0) throw_lost(handle);
  }
}

/// Of the last statement that was sent, or of the first that failed.
Result outcome(PGconn* handle, std::optional<std::chrono::seconds> timeout) {
  Result last(nullptr, PQclear);
  while (true) {
    Result result = next_result(handle, timeout);
    if (!result) continue;
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_PIPELINE_SYNC) return last;
    if (status != PGRES_PIPELINE_ABORTED) last = std::move(result);
  }
}

}  // namespace

std::string connect_string(const Url& url) {
  auto options = url.options;
  options.erase("read_timeout");
  // A patient session has no timeout of its own, so TCP is told to give up on a host that has gone.
  options.insert({{"host", url.host},
                  {"port", url.port},
                  {"user", url.user},
                  {"password", url.password},
                  {"dbname", url.name},
                  {"client_encoding", "UTF8"},
                  {"application_name", "winnow"},
                  {"connect_timeout", std::to_string(connect_timeout.count())},
                  {"keepalives_idle", "10"},
                  {"keepalives_interval", "5"},
                  {"tcp_user_timeout", "30000"}});
  // SOCI rewrites key=value strings, but passes on a URI that has parameters.
  std::string uri = "postgresql://?";
  for (const auto& [key, value] : options) {
    if (value.empty()) continue;
    uri += (uri.ends_with('?') ? "" : "&") + text::percent_encoded(key) + '=' + text::percent_encoded(value);
  }
  return uri;
}

std::int64_t run(PGconn* handle, std::span<const std::string> transaction_settings,
                 std::optional<std::chrono::seconds> timeout, const std::string& sql,
                 std::span<const Value* const> texts, std::size_t columns, const RowHandler& on_row) {
  const bool starts_transaction = PQtransactionStatus(handle) == PQTRANS_IDLE;
  // All before the sync takes one round trip and is one transaction, which a BEGIN among it keeps open.
  if (PQenterPipelineMode(handle) == 0) throw_lost(handle);
  if (starts_transaction) {
    for (const std::string& setting : transaction_settings) send(handle, setting);
  }
  send(handle, sql, texts);
  if (PQpipelineSync(handle) == 0) throw_lost(handle);
  const Result result = outcome(handle, timeout);
  if (PQexitPipelineMode(handle) == 0) throw_lost(handle);
  if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR) throw_refusal(handle, result.get());

  if (columns == 0) return std::strtoll(PQcmdTuples(result.get()), nullptr, 10);
  const int wanted = static_cast<int>(columns);
  if (PQnfields(result.get()) < wanted) throw std::logic_error("a query has too few columns");
  std::vector<Cell> cells(columns);
  for (int row = 0; row < PQntuples(result.get()); ++row) {
    for (int i = 0; i < wanted; ++i) {
      cells[i] =
          PQgetisnull(result.get(), row, i) != 0
              ? Cell()
              : Cell(std::in_place, PQgetvalue(result.get(), row, i), PQgetlength(result.get(), row, i));
    }
    on_row(cells);
  }
  return 0;
}

}  // namespace winnow::db::postgresql
