#include "domain/tasks/outcome.hpp"

#include <algorithm>

namespace winnow {
namespace {

constexpr std::array<std::string_view, 4> decider_names{"rules", "builtin", "model", "person"};

}  // namespace

std::string_view name_of(Decider decider) {
  return decider_names.at(static_cast<std::size_t>(decider));
}

Decider decider_named(std::string_view name) {
  // Any other word was typed by a person.
  const auto* found = std::find(decider_names.begin(), decider_names.end() - 1, name);
  return static_cast<Decider>(found - decider_names.begin());
}

}  // namespace winnow
