#pragma once

#include "domain/http/fields.hpp"
#include "infra/db/database.hpp"

// What correcting a job and a company have in common.
namespace winnow::store {

/// A column that people may set.
struct Editable {
  enum Type { text, required_text, link, year, list, number, optional_id, id };

  std::string_view name;
  Type type;
  std::size_t most = 0;          ///< Characters, entries, or the highest number.
  const char* exists = nullptr;  ///< A query that finds the value, as :id.
  std::size_t entry_chars = 0;
};

/// One row's changes, as a person sent them. A wrong value is a UsageError.
class Correction {
 public:
  /// `other_keys` are those that the caller applies itself.
  Correction(const boost::json::object& changes, std::span<const Editable> columns,
             std::vector<std::string_view> other_keys);

  const http::Fields& fields() const { return fields_; }

  /// Throws Conflict if the row no longer has the values under "expected".
  void require_expected(const boost::json::object& row) const;

  void write_columns(db::Connection& db, std::string_view table, std::int64_t id) const;

 private:
  std::span<const Editable> columns_;
  http::Fields fields_;
};

void write_column(db::Connection& db, std::string_view table, std::int64_t id, std::string_view column,
                  const db::Value& value);

/// Throws UsageError, naming `key`, unless the query `exists` finds the value.
void require_known(db::Connection& db, std::string_view key, const char* exists, const db::Value& value);

/// Writes the keys whose values differ to the audit log, if there are any.
void audit_differences(db::Connection& db, const std::string& who, const std::string& kind,
                       const boost::json::object& before, const boost::json::object& after);

}  // namespace winnow::store
