#pragma once

#include <stdexcept>
#include <string>

namespace winnow::db {

/// The message never holds a password or a statement's bound values.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    conflict,   ///< A deadlock or lock wait: the same transaction can succeed at once.
    duplicate,  ///< A unique key is taken.
    rejected,   ///< The data does not suit the table.
    outage,     ///< The server is away; it passes by itself.
    setup,      ///< A full disk, a missing table or right: a person must act.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  Kind kind() const { return kind_; }

  /// Whether some row of the statement, and not the database, may be at fault.
  bool blames_data() const { return kind_ == Kind::duplicate || kind_ == Kind::rejected; }

 private:
  Kind kind_;
};

}  // namespace winnow::db
