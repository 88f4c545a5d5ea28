#pragma once

#include <map>
#include <string>
#include <string_view>

namespace winnow::db {

enum class Dialect { sqlite, mysql, postgresql };

std::string_view name_of(Dialect dialect);

struct Url {
  Dialect dialect = Dialect::sqlite;
  std::string name;  ///< The database, or SQLite's path.
  std::string host;
  std::string port;
  std::string user;
  std::string password;
  std::map<std::string, std::string> options;

  /// Without the password.
  std::string display() const;
};

/// Throws UsageError. The password is hidden from the log from then on.
Url parse_url(std::string_view text);

}  // namespace winnow::db
