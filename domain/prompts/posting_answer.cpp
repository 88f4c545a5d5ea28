#include "domain/prompts/posting_answer.hpp"

#include <algorithm>

#include "domain/postings/qualifications.hpp"
#include "domain/prompts/lists.hpp"
#include "domain/prompts/wording.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

/// In the order of `Section`.
constexpr std::string_view marks_of_sections = "-drb";

constexpr std::size_t most_cities = 50;

std::vector<std::size_t> lines_in(const ShownPosting& shown, const Fields& answer, std::string_view key) {
  return lines_named(joined(answer.list(key), ","), shown.first_number, shown.lines.size());
}

/// This verdict discards a row, so it must show which row it means.
bool calls_it_junk(const ShownPosting& shown, const Fields& answer, bool alone) {
  if (!answer.text("duties").empty() || !answer.text("requirements").empty()) return false;
  if (shown.lines.size() == 0) return true;
  const auto junk = answer.text("junk");
  if (junk.empty() || junk == "false") return false;
  const bool proven =
      junk == "true" ? alone : lines_in(shown, answer, "junk").size() * 2 >= shown.lines.size();
  if (!proven) throw BadAnswer("the posting is called junk without naming its lines");
  return true;
}

/// Lines that an answer leaves out are lost to the job. A model that is asked alone may still insist.
void check_coverage(const PreparedPosting& posting, std::string_view marks, bool alone) {
  std::size_t kept = 0;
  std::size_t likely = 0;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    if (posting.segments[index].is_heading) continue;
    if (marks[index] != '-') ++kept;
    if (posting.segments[index].likely_section != Section::other) ++likely;
  }
  if (kept == 0 && (!alone || likely > 0)) throw BadAnswer("the answer names none of the posting's lines");
  if (!alone && kept * 3 < likely) throw BadAnswer("the answer leaves out most of the posting's lines");
}

/// A short name only ever drops characters. Any other could file the job under a stranger.
bool is_short_for(std::string_view short_name, std::string_view full_name) {
  const auto wanted = folded(short_name);
  const auto full = folded(full_name);
  std::size_t found = 0;
  for (std::size_t offset = 0; offset < full.size() && found < wanted.size();) {
    auto next = found;
    if (text::next_char(full, offset) == text::next_char(wanted, next)) found = next;
  }
  return found == wanted.size() && text::char_count(wanted) >= 2;
}

std::optional<std::int64_t> up_to(std::optional<std::int64_t> number, std::int64_t highest) {
  return number && *number >= 0 && *number <= highest ? number : std::nullopt;
}

void put_unread(Fields& kept, const Fields& answer, const PreparedPosting::Unread& unread) {
  if (!unread.salary.empty()) kept.put("salary", one_line(answer.text("salary"), job_limits::salary));
  if (!unread.location.empty()) kept.set("cities", answer.terms("cities", most_cities, job_limits::tag));
  if (!unread.education.empty())
    kept.put("education", up_to(answer.number("education"), postings::max_education));
  if (!unread.experience.empty())
    kept.put("experience", up_to(answer.number("experience"), postings::max_experience_years));
}

std::vector<std::string> copy_of(std::span<const std::string> texts) {
  return {texts.begin(), texts.end()};
}

}  // namespace

PostingChecker::PostingChecker(std::vector<ShownPosting> pack, bool alone, const Dictionaries& dictionaries)
    : pack_(std::move(pack)), alone_(alone), dictionaries_(&dictionaries) {
  std::string text;
  for (const auto& shown : pack_) {
    text = shown.posting->title;
    for (const auto& segment : shown.posting->segments) text.append("\n").append(segment.text);
    folded_texts_.push_back(folded(text));
  }
}

Fields PostingChecker::believed(std::size_t member, const Fields& answer) const {
  const auto& shown = pack_[member];
  const auto& posting = *shown.posting;
  Fields kept;

  if (calls_it_junk(shown, answer, alone_)) {
    kept.put("junk", "true");
    return kept;
  }

  kept.put("sections", section_marks(shown, answer));
  kept.set("skills", own_skills(member, answer));
  kept.set("tags", answer.terms("tags", job_limits::tags, job_limits::tag));
  if (answer.flag("parttime").value_or(false)) kept.put("parttime", "true");
  if (posting.title.empty()) {
    kept.put("title", one_line(answer.text("title"), job_limits::title));
    if (!kept.has("title")) throw BadAnswer("the answer gives no title for a posting that has none");
  }

  const auto industry = answer.text("industry");
  kept.put("industry", industry_meant(*dictionaries_, industry));
  // Asked alone, a posting is not held up by a field that may be unknown.
  if (!alone_ && !kept.has("industry") && whole_number(industry).value_or(0) != 0)
    throw BadAnswer("the industry is not in the list");

  const auto company = one_line(answer.text("company"), job_limits::company_name);
  if (!posting.company.anonymous && is_short_for(company, posting.company.raw)) kept.put("company", company);
  put_unread(kept, answer, posting.unread);
  return kept;
}

std::string PostingChecker::section_marks(const ShownPosting& shown, const Fields& answer) const {
  std::string marks(shown.lines.size(), '-');
  for (const auto line : lines_in(shown, answer, "duties")) marks[line] = 'd';
  std::size_t in_both = 0;
  for (const auto line : lines_in(shown, answer, "requirements")) {
    if (marks[line] == 'd') ++in_both;
    marks[line] = 'r';
  }
  // One line can really be both, or be the heading between the two.
  if (in_both > 1) throw BadAnswer("the duties and the requirements overlap");
  for (const auto line : lines_in(shown, answer, "bonus")) marks[line] = 'b';

  if (!answer.has("duties") && !answer.has("requirements"))
    throw BadAnswer("the answer has neither duties nor requirements");
  marks = shown.lines.spread(marks);
  check_coverage(*shown.posting, marks, alone_);
  return marks;
}

std::vector<std::string> PostingChecker::own_skills(std::size_t member, const Fields& answer) const {
  const auto given = answer.terms("skills", job_limits::skill_tags * 2, job_limits::tag);
  const auto found_in = [&](const std::string& text) {
    auto found = given;
    std::erase_if(found, [&](const std::string& skill) { return !mentions(text, skill); });
    return found;
  };
  auto own = found_in(folded_texts_[member]);
  if (given.size() >= 2 && own.size() * 2 < given.size()) {
    for (const auto& text : folded_texts_)
      if (found_in(text).size() * 2 > given.size())
        throw BadAnswer("the skills are those of another posting");
  }
  own.resize(std::min(own.size(), job_limits::skill_tags));
  return own;
}

bool is_junk(const Fields& believed) {
  return believed.has("junk");
}

std::optional<Reading> reading_of(const Fields& believed, const PreparedPosting& posting,
                                  const Dictionaries& dictionaries) {
  if (is_junk(believed))
    return Reading{.valid = false, .sections = std::vector<Section>(posting.segments.size())};

  Reading reading{.title = std::string(believed.text("title")),
                  .category_id = believed.number("category"),
                  .industry_id = industry_meant(dictionaries, believed.text("industry")),
                  .part_time = believed.has("parttime"),
                  .tags = copy_of(believed.list("tags")),
                  .skill_tags = copy_of(believed.list("skills")),
                  .company_short_name = std::string(believed.text("company")),
                  .salary = std::string(believed.text("salary")),
                  .cities = copy_of(believed.list("cities")),
                  .education = believed.number("education"),
                  .min_experience = believed.number("experience")};
  for (const char mark : believed.text("sections")) {
    const auto section = marks_of_sections.find(mark);
    if (section == std::string_view::npos) return std::nullopt;
    reading.sections.push_back(static_cast<Section>(section));
  }
  if (reading.sections.size() != posting.segments.size()) return std::nullopt;
  if (!reading.category_id || !dictionaries.is_category_leaf(*reading.category_id)) return std::nullopt;
  return reading;
}

}  // namespace winnow::prompts
