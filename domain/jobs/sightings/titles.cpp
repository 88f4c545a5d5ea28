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

}  // namespace

std::string plain_title(std::string_view title) {
  static const RE2 decoration(
      "急招|急聘|诚聘|高薪|直招|热招|(?:周末)?双休|[五六七]险[一二]金|包吃住|包[吃住]|不加班|朝九晚[五六]|"
      "已(?:下线|下架|关闭|过期|失效|结束)|停止招聘|(?:m?j|a)\\d{4,}");
  std::string folded = postings::in_simplified(company_key(title));
  RE2::GlobalReplace(&folded, decoration, "");
  std::string plain;
  for (std::size_t offset = 0; offset < folded.size();) {
    const char32_t c = text::next_char(folded, offset);
    const bool ends_a_name = (c == '+' || c == '#') && (plain.ends_with('c') || plain.ends_with("c+"));
    if (is_word_letter(c) || postings::is_digit(c) || ends_a_name) text::append_char(plain, c);
  }
  return plain;
}

bool is_refinement(std::string_view one, std::string_view other) {
  static const RE2 other_job(
      R"(\d|[初中高]级|资深|首席|副|总|长|专家|经理|主管|负责人|助理|架构|学徒|储备|管培|实习|校招|应届|兼职|临时|博士|)"
      "senior|junior|lead|intern|staff|sr|jr|ii|[队组部店厂区班线站仓东西南北]");
  std::u32string shorter = telling_letters(std::string(one));
  std::u32string longer = telling_letters(std::string(other));
  if (longer.size() < shorter.size()) shorter.swap(longer);
  if (shorter.size() < 2) return false;
  // In any order, but the added letters stay in theirs.
  for (const char32_t letter : shorter) {
    const std::size_t at = longer.find(letter);
    if (at == std::u32string::npos) return false;
    longer.erase(at, 1);
  }
  std::string added;
  for (const char32_t letter : longer) text::append_char(added, letter);
  return !RE2::PartialMatch(added, other_job);
}

}  // namespace winnow::sightings
