#include "infra/http/place.hpp"

#include <boost/url/parse.hpp>

#include "domain/text/utf8.hpp"

namespace winnow::http {

std::string Place::text() const {
  return (text::contains(host, ":") ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

std::optional<Place> parse_place(std::string_view text) {
  const auto address = boost::urls::parse_authority(text);
  if (!address || address->encoded_host().empty() || (address->port_number() == 0 && address->port() != "0"))
    return std::nullopt;
  return Place{address->host_address(), address->port_number()};
}

}  // namespace winnow::http
