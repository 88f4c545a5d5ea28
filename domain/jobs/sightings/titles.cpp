#include "domain/jobs/sightings/titles.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "domain/jobs/companies/company.hpp"

namespace winnow::sightings {
namespace {

std::u32string telling_letters(std::string title) {
  static const RE2 ending("工程师|工程技术岗|岗位?|方向");
  RE2::GlobalReplace(&title, ending, "");
  std::u32string letters;
  for (std::size_t offset = 0; offset < title.size();) letters += text::next_char(title, offset);
  return letters;
}

std::string plain_title(std::string_view title, const std::vector<std::string>& cities) {
  static const RE2 decoration(
      "招聘$|急招|急聘|诚聘|高薪|直招|热招|(?:周末)?双休|[五六七]险[一二]金|包吃住|包[吃住]|不加班|朝九晚["
      "五六]|"
      "已(?:下线|下架|关闭|过期|失效|结束|招满)|停止招聘|(?:m?j|a)\\d{4,}|"
      R"((?:[月年底]薪)?\d+(?:\.\d+)?[kw千万]?[-~]\d+(?:\.\d+)?[kw千万]|招?\d+[名人]|(?:职位|岗位)?编号:[a-z]*\d+)");
  static const RE2 development("研发");
  std::string folded = postings::in_simplified(company_key(title));
  RE2::GlobalReplace(&folded, decoration, "");
  RE2::GlobalReplace(&folded, development, "开发");
  for (const std::string& city : cities) {
    if (const std::size_t at = folded.find(city); at != std::string::npos) folded.erase(at, city.size());
  }
  std::string plain;
  for (std::size_t offset = 0; offset < folded.size();) {
    const char32_t c = text::next_char(folded, offset);
    const bool ends_a_name = (c == '+' || c == '#') && (plain.ends_with('c') || plain.ends_with("c+"));
    if (is_word_letter(c) || postings::is_digit(c) || ends_a_name) text::append_char(plain, c);
  }
  return plain;
}

}  // namespace

Title title_of(const PreparedPosting& posting, const Dictionaries& dictionaries) {
  std::vector<std::string> cities;
  for (const std::string& code : posting.region_codes) {
    if (const RegionEntry* city = dictionaries.region(code))
      cities.insert(cities.end(), {city->name, std::string(postings::strip_back(city->name, U"市"))});
  }
  Title title{plain_title(posting.title, cities)};
  std::string description;
  for (const Segment& segment : posting.segments) description.append(segment.text).append(" ");
  const std::u32string letters = telling_letters(title.plain);
  bool ends_a_word = false;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    std::string word;
    for (const char32_t letter : letters.substr(index, 2)) text::append_char(word, letter);
    const bool is_chinese = postings::is_han(letters[index]);
    const bool opens_a_word = is_chinese && index + 1 < letters.size() && text::contains(description, word);
    if (!std::exchange(ends_a_word, opens_a_word) && !opens_a_word && is_chinese)
      text::append_char(title.own_letters, letters[index]);
  }
  return title;
}

bool is_refinement(const Title& one, const Title& other) {
  static const RE2 other_job(
      R"([^\p{Han}]|[初中高]级|资深|首席|副|总|长|主[任治管]|专家|经理|负责人|助理|架构|学徒|储备|管培|[实见]习|校招|应届|)"
      "兼职|临时|外包|派[驻遣]|博士|小学|[初高]中|[队组部店厂区班线站仓东西南北]");
  std::u32string shorter = telling_letters(one.plain);
  std::u32string longer = telling_letters(other.plain);
  const std::string& unsupported = longer.size() < shorter.size() ? one.own_letters : other.own_letters;
  if (longer.size() < shorter.size()) shorter.swap(longer);
  std::string added;
  std::size_t matched = 0;
  for (const char32_t letter : longer) {
    if (matched < shorter.size() && shorter[matched] == letter) {
      ++matched;
      continue;
    }
    const std::size_t end = added.size();
    text::append_char(added, letter);
    if (text::contains(unsupported, std::string_view(added).substr(end))) return false;
  }
  return matched == shorter.size() && matched >= 2 && !RE2::PartialMatch(added, other_job);
}

}  // namespace winnow::sightings
