#include "domain/http/message.hpp"

#include <strings.h>

#include <algorithm>

namespace winnow::http {

std::string_view header(const Headers& headers, std::string_view name) {
  for (const auto& [key, value] : headers) {
    if (key.size() == name.size() && strncasecmp(key.data(), name.data(), name.size()) == 0) return value;
  }
  return {};
}

bool are_sendable(const Headers& headers) {
  constexpr std::string_view breaks("\r\n\0", 3);
  return std::ranges::all_of(headers, [&](const auto& field) {
    return field.first.find_first_of(breaks) == std::string::npos &&
           field.second.find_first_of(breaks) == std::string::npos;
  });
}

}  // namespace winnow::http
