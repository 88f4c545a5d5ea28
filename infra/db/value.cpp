#include "infra/db/value.hpp"

#include <fmt/core.h>

#include <cmath>

#include "domain/text/utf8.hpp"

namespace winnow::db {

Value::Value(std::string_view text) : text_(text::storable(text)) {}

Value::Value(double number) : is_number_(true) {
  if (std::isfinite(number)) text_ = fmt::format("{}", number);
}

}  // namespace winnow::db
