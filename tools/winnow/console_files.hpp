#pragma once

#include "domain/resources.hpp"
#include "infra/api/router.hpp"

namespace winnow {

/// The bundle of tools/console, by file name.
std::span<const Resource> console_resources();

/// The console's file at a path such as "/" or "/app.js".
inline std::optional<api::StaticFile> console_file(std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : path.substr(path.starts_with('/') ? 1 : 0);
  const char* type = name.ends_with(".js")    ? "text/javascript; charset=utf-8"
                     : name.ends_with(".css") ? "text/css; charset=utf-8"
                     : name.ends_with(".svg") ? "image/svg+xml"
                                              : "text/html; charset=utf-8";
  for (const Resource& file : console_resources()) {
    if (file.path == name) return api::StaticFile{type, file.text};
  }
  return {};
}

}  // namespace winnow
