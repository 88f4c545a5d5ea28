#include "domain/jobs/questions/posting_answer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/extraction/prompts/line_ranges.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/qualifications.hpp"
#include "domain/jobs/questions/lists.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

/// In the order of `Section`.
constexpr std::string_view marks_of_sections = "-drb";

constexpr std::size_t most_cities = 50;

/// The field's entries, less the ways of saying that there are none.
std::vector<std::string> entries_in(const Fields& answer, std::string_view key) {
  std::vector<std::string> entries;
  for (const auto& entry : answer.list(key))
    if (!says_nothing(entry) && entry != "0" && entry != "false") entries.push_back(entry);
  return entries;
}

std::vector<std::size_t> lines_in(const ShownPosting& shown, const Fields& answer, std::string_view key) {
  if (answer.is_damaged(key)) throw BadAnswer(fmt::format("the \"{}\" field is no range of lines", key));
  return lines_named(joined(entries_in(answer, key), ","), shown.first_number, shown.lines.size());
}

/// A plus is optional, so an odd one rejects nothing: it is read as the lines' own text, or left out.
void mark_bonus(const ShownPosting& shown, const Fields& answer, std::string& marks) {
  try {
    for (const auto line : lines_in(shown, answer, "bonus")) marks[line] = 'b';
  } catch (const BadAnswer&) {
    const auto given = folded(joined(answer.list("bonus"), "\n"));
    const auto& segments = shown.posting->segments;
    for (std::size_t index = 0; index < segments.size(); ++index) {
      const auto own = folded(postings::strip_back(segments[index].text, U"。；;，,.！!"));
      if (!segments[index].is_heading && !own.empty() && text::contains(given, own))
        marks[shown.lines.line_of(index)] = 'b';
    }
  }
}

/// This verdict discards a row, so it must show which row it means.
bool calls_it_junk(const ShownPosting& shown, const Fields& answer, bool alone) {
  if (!entries_in(answer, "duties").empty() || !entries_in(answer, "requirements").empty()) return false;
  if (shown.lines.size() == 0) return true;
  if (entries_in(answer, "junk").empty()) return false;
  const bool proven = answer.text("junk") == "true"
                          ? alone
                          : lines_in(shown, answer, "junk").size() * 2 >= shown.lines.size();
  if (!proven) throw BadAnswer("the posting is called junk without naming its lines");
  return true;
}

/// Lines that an answer leaves out are lost to the job. A model that is asked alone may still insist, and
/// if it names no line at all, asking again would change nothing: then code places them.
std::string with_enough_lines(const PreparedPosting& posting, std::string marks, bool alone) {
  std::size_t kept = 0;
  std::size_t likely = 0;
  std::string by_code(marks.size(), '-');
  for (std::size_t index = 0; index < marks.size(); ++index) {
    if (posting.segments[index].is_heading) continue;
    by_code[index] = marks_of_sections.at(static_cast<std::size_t>(posting.segments[index].likely_section));
    if (marks[index] != '-') ++kept;
    if (by_code[index] != '-') ++likely;
  }
  if (alone) return kept == 0 ? by_code : marks;
  if (kept == 0) throw BadAnswer("the answer names none of the posting's lines");
  if (kept * 3 < likely) throw BadAnswer("the answer leaves out most of the posting's lines");
  return marks;
}

/// A number up to `highest`, or words as a column would have them.
std::optional<std::int64_t> minimum_in(std::string_view given, int highest,
                                       postings::Stated (&read)(std::string_view)) {
  if (const auto number = whole_number(given))
    return *number >= 0 && *number <= highest ? number : std::nullopt;
  const postings::Stated stated = read(given);
  return stated.understood ? std::optional(stated.minimum.value_or(0)) : std::nullopt;
}

void put_unread(Fields& kept, const Fields& answer, const PreparedPosting::Unread& unread) {
  if (!unread.salary.empty()) kept.put("salary", one_line(answer.text("salary"), job_limits::salary));
  if (!unread.location.empty()) kept.set("cities", answer.terms("cities", most_cities, job_limits::tag));
  if (!unread.education.empty())
    kept.put("education",
             minimum_in(answer.text("education"), postings::max_education, postings::education_in_column));
  if (!unread.experience.empty())
    kept.put("experience", minimum_in(answer.text("experience"), postings::max_experience_years,
                                      postings::experience_in_column));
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

Fields PostingChecker::checked(std::size_t member, const Fields& answer) const {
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
  if (posting.title.empty()) kept.put("title", one_line(answer.text("title"), job_limits::title));
  kept.put("industry", industry_meant(*dictionaries_, answer.text("industry")));
  kept.put("company", one_line(answer.text("company"), job_limits::company_name));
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
  mark_bonus(shown, answer, marks);

  return with_enough_lines(*shown.posting, shown.lines.spread(marks), alone_);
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

bool is_junk(const Fields& checked) {
  return checked.has("junk");
}

std::optional<Reading> reading_of(const Fields& checked, const PreparedPosting& posting,
                                  const Dictionaries& dictionaries) {
  if (is_junk(checked))
    return Reading{.valid = false, .sections = std::vector<Section>(posting.segments.size())};

  Reading reading{.title = std::string(checked.text("title")),
                  .category_id = checked.number("category"),
                  .industry_id = industry_meant(dictionaries, checked.text("industry")),
                  .part_time = checked.has("parttime"),
                  .tags = copy_of(checked.list("tags")),
                  .skill_tags = copy_of(checked.list("skills")),
                  .company_short_name = std::string(checked.text("company")),
                  .salary = std::string(checked.text("salary")),
                  .cities = copy_of(checked.list("cities")),
                  .education = checked.number("education"),
                  .min_experience = checked.number("experience")};
  for (const char mark : checked.text("sections")) {
    const auto section = marks_of_sections.find(mark);
    if (section == std::string_view::npos) return std::nullopt;
    reading.sections.push_back(static_cast<Section>(section));
  }
  if (reading.sections.size() != posting.segments.size()) return std::nullopt;
  if (!reading.category_id || !dictionaries.is_category_leaf(*reading.category_id)) return std::nullopt;
  return reading;
}

}  // namespace winnow::prompts
