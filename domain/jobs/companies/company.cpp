#include "domain/jobs/companies/company.hpp"

#include <re2/re2.h>

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <stdexcept>

#include "domain/jobs/postings/lexicon.hpp"
#include "domain/text/utf8.hpp"

namespace winnow {

std::string company_key(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (U_FAILURE(status)) throw std::runtime_error("ICU has no normalisation data");
  std::string folded;
  folding->normalize(icu::UnicodeString::fromUTF8(name), status).toUTF8String(folded);
  std::string key;
  for (std::size_t offset = 0; offset < folded.size();) {
    const char32_t character = text::next_char(folded, offset);
    if (character != 0 && !text::is_space(character)) text::append_char(key, character);
  }
  return key;
}

bool is_anonymous_company(std::string_view name) {
  constexpr std::string_view words = "companies.txt";
  static const postings::WordList hidden(words, "hides a name");
  static const postings::WordList praise(words, "praise");
  static const postings::WordList kinds(words, "kinds of employer");
  static const postings::WordList undisclosed(words, "undisclosed");
  const std::string key = company_key(name);
  if (hidden.occurs_in(key) || undisclosed.has(key)) return true;
  // 知名互联网公司 is a description; 知名科技有限公司 is a registered name.
  return praise.prefix_of(key) > 0 && kinds.suffix_of(key) > 0 && !text::contains(key, "有限");
}

bool is_web_address(std::string_view value) {
  static const RE2 address(
      R"((?i)https?://[\pL\pN-]+(?:\.[\pL\pN-]+)+(?::\d{1,5})?(?:[/?#][^\s\pZ<>"'\\]*)?)");
  return RE2::FullMatch(value, address);
}

std::string year_in(std::string_view value) {
  static const RE2 year(R"((1\d\d\d|20\d\d)(?:[年./-].*)?)");
  std::string digits;
  return RE2::FullMatch(value, year, &digits) ? digits : "";
}

}  // namespace winnow
