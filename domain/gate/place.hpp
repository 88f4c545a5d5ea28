#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "domain/gate/rule_base.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::gate {

/// A place in a rule base, as people and as programs name it.
struct Place {
  std::string label;    ///< Such as `rule "ads": keywords`.
  std::string pointer;  ///< Such as "/rules/3/keywords".

  Place key(std::string_view name) const {
    return {fmt::format("{}{}{}", label, label.empty() ? "" : ": ", name),
            fmt::format("{}/{}", pointer, name)};
  }

  Place item(std::size_t index) const { return {label, fmt::format("{}/{}", pointer, index)}; }

  /// An entry of the list under `list`, which people know as a `noun` with a name.
  Place entry(std::string_view list, std::size_t index, std::string_view noun, std::string_view name) const {
    const std::string called =
        name.empty() ? fmt::format("{} {}", noun, index + 1) : fmt::format("{} \"{}\"", noun, name);
    return {key(called).label, fmt::format("{}/{}/{}", pointer, list, index)};
  }

  [[noreturn]] void fail(const Reason& why) const {
    throw RuleError(label.empty() ? why : Reason(Code::labelled, label, why), pointer);
  }

  void require(bool holds, const Reason& why) const {
    if (!holds) fail(why);
  }
};

}  // namespace winnow::gate
