#include "domain/gate/place_names.hpp"

#include <unicode/locid.h>
#include <unicode/strenum.h>
#include <unicode/timezone.h>
#include <unicode/tznames.h>

#include <memory>
#include <unordered_set>

#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

void add_place_names(std::unordered_set<std::string>& names, const icu::Locale& language) {
  const auto add = [&](const icu::UnicodeString& name) {
    std::string written;
    name.toUTF8String(written);
    if (text::char_count(written) > 1) names.insert(text::ascii_lower(text::split(written, ' ').back()));
  };
  icu::UnicodeString name;
  for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code)
    add(icu::Locale("", *code).getDisplayCountry(language, name));
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::TimeZoneNames> cities(icu::TimeZoneNames::createInstance(language, status));
  const std::unique_ptr<icu::StringEnumeration> zones(icu::TimeZone::createTimeZoneIDEnumeration(
      UCAL_ZONE_TYPE_CANONICAL_LOCATION, nullptr, nullptr, status));
  if (U_FAILURE(status)) return;
  while (const icu::UnicodeString* zone = zones->snext(status))
    add(cities->getExemplarLocationName(*zone, name));
}

}  // namespace

bool is_place_name(const std::string& name) {
  static const auto names = [] {
    std::unordered_set<std::string> all;
    for (const char* language : {"zh", "zh_Hant", "en"}) add_place_names(all, icu::Locale(language));
    return all;
  }();
  return names.contains(name);
}

}  // namespace winnow::gate
