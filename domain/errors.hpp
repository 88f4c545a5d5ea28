#pragma once

#include <stdexcept>

#include "domain/reasons/reason.hpp"

namespace winnow {

/// An error that a person is told of. `what()` is its reason in English.
struct CodedError : std::runtime_error {
  explicit CodedError(Reason why) : std::runtime_error(why.english()), reason(std::move(why)) {}

  Reason reason;
};

/// Wrong usage or settings: the command exits 2. Any other exception exits 1.
struct UsageError : CodedError {
  using CodedError::CodedError;
};

/// The error for a wrong value under `key`, which a form can show by that field's label.
UsageError wrong_value(std::string_view key, Reason why);

}  // namespace winnow
