#include "domain/gate/url.hpp"

#include <unicode/uidna.h>

#include <algorithm>
#include <array>

#include "domain/gate/span.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t longest_host = 253;

/// The size if there is none.
std::size_t first_delimiter(std::string_view url) {
  const auto is_delimiter = [](char byte) {
    return byte == '/' || byte == '\\' || byte == '?' || byte == '#';
  };
  return std::ranges::find_if(url, is_delimiter) - url.begin();
}

bool suits_host(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '.' || byte == '-' ||
         byte == '_';
}

/// "user@host:port", as a view into `url`.
std::string_view authority_of(std::string_view url) {
  const std::size_t slash = first_delimiter(url);
  if (slash < url.size() && (slash == 0 ? url.starts_with("//") : url[slash - 1] == ':')) {
    url.remove_prefix(std::min(url.find_first_not_of("/\\", slash), url.size()));
  }
  return url.substr(0, first_delimiter(url));
}

std::string to_ascii(std::string_view host) {
  if (std::ranges::all_of(host, [](unsigned char byte) { return byte < 0x80; }))
    return text::ascii_lower(host);
  UErrorCode status = U_ZERO_ERROR;
  static const UIDNA* const idna = uidna_openUTS46(UIDNA_NONTRANSITIONAL_TO_ASCII, &status);
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  std::array<char, longest_host + 2> ascii{};
  const int length =
      uidna_nameToASCII_UTF8(idna, host.data(), host.size(), ascii.data(), ascii.size(), &info, &status);
  return U_SUCCESS(status) ? std::string(ascii.data(), length) : std::string();
}

}  // namespace

std::string host_of(std::string_view url) {
  std::string_view written = authority_of(text::trim(url));
  written.remove_prefix(written.rfind('@') + 1);
  if (written.size() > longest_host * 4) return {};
  if (written.starts_with('[')) return text::ascii_lower(written.substr(0, written.find(']') + 1));
  std::string host = to_ascii(written.substr(0, written.find(':')));
  if (host.ends_with('.')) host.pop_back();
  if (host.size() > longest_host || !std::ranges::all_of(host, suits_host)) host.clear();
  return host;
}

std::string domain_of_entry(std::string_view entry) {
  entry = text::trim(entry);
  if (entry.starts_with('*')) entry.remove_prefix(1);
  if (entry.starts_with('.')) entry.remove_prefix(1);
  const std::string_view path = entry.substr(span_of(authority_of(entry), entry).end);
  return path.empty() || path == "/" ? host_of(entry) : std::string();
}

std::string comparable_url(std::string_view url) {
  const std::size_t path = span_of(authority_of(url), url).end;
  if (!text::contains(url.substr(0, path), "//")) return std::string(url);
  return text::ascii_lower(url.substr(0, path)).append(url.substr(path));
}

std::optional<std::size_t> DomainIndex::find(std::string_view host) const {
  while (!host.empty()) {
    if (const auto found = values_.find(host); found != values_.end()) return found->second;
    const std::size_t dot = host.find('.');
    if (dot == npos) break;
    host.remove_prefix(dot + 1);
  }
  return std::nullopt;
}

}  // namespace winnow::gate
