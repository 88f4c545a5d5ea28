#pragma once

#include <span>
#include <string_view>

namespace winnow {

/// A file under config/ or sql/, compiled into the binary.
struct Resource {
  std::string_view path;  ///< From the project's root, such as "config/winnow.example.yaml".
  std::string_view text;
};

/// Sorted by path.
std::span<const Resource> resources();

/// Throws std::logic_error for a path that is not embedded.
std::string_view resource(std::string_view path);

}  // namespace winnow
