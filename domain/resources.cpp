#include "domain/resources.hpp"

#include <stdexcept>
#include <string>

namespace winnow {

std::string_view resource(std::string_view path) {
  for (const Resource& each : resources()) {
    if (each.path == path) return each.text;
  }
  throw std::logic_error("no embedded file " + std::string(path));
}

}  // namespace winnow
