#include "actors/children.hpp"

namespace winnow {

std::vector<Child> ai_children(Context& /*context*/) {
  throw std::logic_error("this build has no ai-caller");
}

}  // namespace winnow
