#include <re2/re2.h>

#include <algorithm>

#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/cleaning.hpp"
#include "domain/jobs/postings/lexicon.hpp"
#include "domain/jobs/postings/sections.hpp"
#include "domain/jobs/postings/title.hpp"

namespace winnow {
namespace {

using namespace postings;

template <class Wanted>
std::string joined(std::span<const Segment> segments, Wanted wanted) {
  std::string text;
  for (const Segment& segment : segments) {
    if (!segment.is_heading && wanted(segment.likely_section)) text.append(segment.text).append("\n");
  }
  return in_simplified(text);
}

/// A site's menu is a row of its usual links, with no sentence.
bool is_menu(std::string_view text) {
  static const Lexicon<int> links("columns.txt", {{"menu", 0}});
  constexpr std::size_t fewest_links = 3;
  if (text::contains(text, "，") || text::contains(text, "。")) return false;
  const auto found = links.find(text);
  std::size_t bytes = 0;
  for (const auto& link : found) bytes += link.end - link.begin;
  return found.size() >= fewest_links && 4 * bytes >= text.size();
}

/// Only what is plainly something else is refused: a wrong discard loses a job for good.
bool is_posting(const PreparedPosting& posting, std::string_view title, std::string_view text) {
  static const WordList notices("columns.txt", "not a posting");
  constexpr std::size_t longest_notice = 200;
  const auto is_about_the_job = [](const Segment& segment) {
    return !segment.is_heading && segment.likely_section != Section::other;
  };
  if (std::ranges::none_of(posting.segments, is_about_the_job)) return false;
  if (is_menu(text)) return false;
  const bool has_section_heading = std::ranges::any_of(posting.segments, &Segment::is_heading);
  if (has_section_heading) return true;
  if (text::char_count(text) <= longest_notice && notices.occurs_in(text::ascii_lower(text))) {
    return std::ranges::any_of(posting.segments, opens_like_an_item, &Segment::text);
  }
  return !title.empty() || std::ranges::any_of(posting.segments, has_posting_wording, &Segment::text);
}

/// Managing part-timers, or refusing them, does not make a job part time.
bool is_part_time(std::string_view title, std::string_view text) {
  static const RE2 mention("(?i)兼职|小时工|钟点工|part[ -]?time");
  static const RE2 denial(
      "(?i)全职|全/兼|全兼|专/?兼职|full[ -]?time|(?:非|不是|不招|不接受|不考虑|不要|谢绝|拒绝)兼职|"
      "兼职(?:勿|免|不|者勿|招聘专员|管理|运营|频道|业务|平台)|(?:可|也可)[^，。\\n]{0,2}兼职|兼职(?:亦可|"
      "也可|均可)");
  static const RE2 label(
      R"((?i)(?:性质|类型|形式|方式|周期|type)[】：: ]+(?:[线远长短][上程期])?(?:兼职|part[ -]?time)[^/、或])");
  static const RE2 statement(
      "(?im)(?:[为是属]|招聘?|招募|周末|长期|短期|线上|远程|居家)兼职(?:[^人团员]|$)|兼职(?:岗位|职位)|"
      "(?:^|[，。！])兼职(?:工作|时间|薪资|待遇|内容|要求|[，。！：]|$)|(?:is a|this) part[ -]?time");
  if (RE2::PartialMatch(title, mention)) return !RE2::PartialMatch(title, denial);
  if (!RE2::PartialMatch(text, mention)) return false;
  if (RE2::PartialMatch(text, label)) return true;
  return RE2::PartialMatch(text, statement) && !RE2::PartialMatch(text, denial) &&
         !text::contains(title, "全职");
}

}  // namespace

Reading read_builtin(const PreparedPosting& posting, const Dictionaries& dictionaries, bool is_vouched_for) {
  Reading reading;
  if (posting.title.empty()) reading.title = title_in(posting.segments);
  const std::string title = in_simplified(posting.title.empty() ? reading.title : posting.title);
  const std::string everything = joined(posting.segments, [](Section) { return true; });
  reading.valid = is_vouched_for || is_posting(posting, title, everything);
  for (const Segment& segment : posting.segments) reading.sections.push_back(segment.likely_section);
  if (!reading.valid) return reading;

  const std::string wanted = joined(posting.segments, [](Section s) { return s >= Section::requirements; });
  const std::string body = joined(posting.segments, [](Section s) { return s == Section::duties; }) + wanted;
  const std::vector<std::int64_t> categories = dictionaries.likely_categories(title, body, 1);
  if (!categories.empty()) reading.category_id = categories.front();
  reading.industry_id = dictionaries.required_industry(wanted);
  reading.part_time = is_part_time(title, everything);
  reading.tags = dictionaries.function_tags_in(title, body, job_limits::tags);
  reading.skill_tags = dictionaries.skill_keywords_in(title + '\n' + body, job_limits::skill_tags);
  return reading;
}

}  // namespace winnow
