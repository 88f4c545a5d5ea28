#include "domain/gate/url.hpp"

#include <unicode/uidna.h>

#include <algorithm>
#include <array>

#include "domain/gate/span.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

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

bool is_placeholder(std::string_view url) {
  constexpr std::size_t longest = 32;
  // A host in Chinese has no ASCII letter either.
  if (url.size() > longest || (text::contains(url, "//") && text::contains(url, "."))) return false;
  std::string word = text::ascii_lower(url);
  if (word.starts_with("javascript:") || word.starts_with("about:")) return true;
  std::erase_if(word, [](char byte) { return !text::is_ascii_letter(byte) && !text::is_ascii_digit(byte); });
  if (word.starts_with("http")) word.erase(0, word.starts_with("https") ? 5 : 4);
  constexpr auto words =
      std::to_array<std::string_view>({"", "0", "empty", "false", "missing", "n", "na", "nan", "nil", "none",
                                       "nourl", "null", "objectobject", "undefined", "unknown", "url"});
  return std::ranges::count(words, word) > 0;
}

/// Names that some sites use for the page itself, such as `from` and `source`, count only with these values.
bool is_tracking(std::string_view parameter) {
  constexpr auto starts = std::to_array<std::string_view>({"utm_",
                                                           "spm=",
                                                           "spm_id_from=",
                                                           "vd_source=",
                                                           "share_token=",
                                                           "share_source=",
                                                           "share_medium=",
                                                           "sharer_",
                                                           "isappinstalled=",
                                                           "wfr=",
                                                           "fbclid=",
                                                           "gclid=",
                                                           "dclid=",
                                                           "gbraid=",
                                                           "wbraid=",
                                                           "msclkid=",
                                                           "yclid=",
                                                           "igshid=",
                                                           "mc_cid=",
                                                           "mc_eid=",
                                                           "_hsenc=",
                                                           "_hsmi=",
                                                           "_ga=",
                                                           "from=timeline",
                                                           "from=singlemessage",
                                                           "from=groupmessage"});
  const std::string lower = text::ascii_lower(parameter);
  return std::ranges::any_of(starts, [&](std::string_view start) { return lower.starts_with(start); });
}

std::string without_tracking(std::string_view url) {
  const std::size_t fragment = std::min(url.find('#'), url.size());
  const std::size_t query = url.find('?');
  if (query >= fragment) return std::string(url);
  std::string kept(url.substr(0, query));
  for (const std::string_view parameter : text::split(url.substr(query + 1, fragment - query - 1), '&')) {
    if (!is_tracking(parameter)) kept.append(kept.size() == query ? "?" : "&").append(parameter);
  }
  return kept.append(url.substr(fragment));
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
  url = text::trim(url);
  if (is_placeholder(url)) return {};
  const std::size_t path = span_of(authority_of(url), url).end;
  if (!text::contains(url.substr(0, path), "//")) return without_tracking(url);
  return text::ascii_lower(url.substr(0, path)).append(without_tracking(url.substr(path)));
}

std::optional<std::size_t> DomainIndex::find(std::string_view host) const {
  while (!host.empty()) {
    if (const auto found = values_.find(host); found != values_.end()) return found->second;
    const std::size_t dot = host.find('.');
    if (dot == std::string_view::npos) break;
    host.remove_prefix(dot + 1);
  }
  return std::nullopt;
}

}  // namespace winnow::gate
