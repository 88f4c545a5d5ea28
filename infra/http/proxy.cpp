#include <cstdlib>

#include "domain/text/utf8.hpp"
#include "infra/http/client.hpp"

namespace winnow::http {
namespace {

std::string first_set(const char* name, const char* other_name) {
  for (const char* candidate : {name, other_name}) {
    if (const char* value = std::getenv(candidate); value != nullptr && *value != '\0') return value;
  }
  return {};
}

}  // namespace

Proxy Proxy::from_environment() {
  return {first_set("https_proxy", "HTTPS_PROXY"), first_set("no_proxy", "NO_PROXY")};
}

bool Proxy::applies_to(std::string_view host) const {
  const std::string name = text::ascii_lower(host);
  for (const std::string_view part : text::split(exceptions, ',')) {
    std::string domain = text::ascii_lower(text::trim(part));
    if (domain == "*") return false;
    domain.erase(0, domain.find_first_not_of("*."));
    if (!domain.empty() && (name == domain || name.ends_with('.' + domain))) return false;
  }
  return !url.empty();
}

}  // namespace winnow::http
