#include "domain/errors.hpp"

#include "domain/reasons/codes.hpp"

namespace winnow {

UsageError wrong_value(std::string_view key, Reason why) {
  return UsageError(Reason(Code::labelled, key, std::move(why)));
}

}  // namespace winnow
