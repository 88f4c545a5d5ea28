
#include "domain/jobs/companies/short_name.hpp"
#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/cleaning.hpp"
#include "domain/jobs/postings/columns.hpp"
#include "domain/jobs/postings/lexicon.hpp"
#include "domain/jobs/postings/normalise.hpp"
#include "domain/jobs/postings/qualifications.hpp"
#include "domain/jobs/postings/salary.hpp"
#include "domain/jobs/postings/segmenter.hpp"

namespace winnow {
namespace {

using namespace postings;

constexpr std::size_t max_unread_chars = 100;

std::string unread(std::string_view column) {
  return std::string(text::first_chars(column, max_unread_chars));
}

void read_salary(const RawPosting& raw, const PostingOptions& options, PreparedPosting& posting) {
  const std::string column = column_value(raw.salary);
  if (column.empty()) return;
  if (!has_private_glyphs(raw.salary)) posting.salary = parse_salary(in_simplified(column), options);
  if (!posting.salary) posting.unread.salary = unread(column);
}

/// What follows "工作地点：" in the description.
std::string_view stated_workplace(std::span<const Segment> segments) {
  static const WordList labels("columns.txt", "workplace labels");
  for (const Segment& segment : segments) {
    const std::string_view text = strip_front(segment.text, U"【[");
    const std::string_view rest = text.substr(labels.prefix_of(text));
    if (rest.size() < text.size() && !is_word_char(char_at(rest, 0))) {
      return text::first_chars(strip_front(rest, U"】]：: "), max_unread_chars);
    }
  }
  return {};
}

void read_location(const RawPosting& raw, const Dictionaries& dictionaries, PreparedPosting& posting) {
  static const WordList no_city("columns.txt", "no particular city");
  const std::string column = column_value(raw.location);
  posting.region_codes =
      dictionaries.cities_in(in_simplified(column.empty() ? stated_workplace(posting.segments) : column));
  if (posting.region_codes.empty() && !no_city.occurs_in(text::ascii_lower(column))) {
    posting.unread.location = unread(column);
  }
}

/// Some sites put both facts in one column, so each is also looked for in the other's.
void read_qualifications(const RawPosting& raw, PreparedPosting& posting) {
  const std::string education_column = in_simplified(column_value(raw.education));
  const std::string experience_column = in_simplified(column_value(raw.experience));
  Stated education = education_in_column(education_column);
  Stated experience = experience_in_column(experience_column);
  bool education_read = education.understood;
  bool experience_read = experience.understood;
  if (!education.understood) {
    education = education_in_column(experience_column);
    experience_read |= education.understood;
  }
  if (!experience.understood && text::contains(education_column, "年")) {
    experience = experience_in_column(education_column);
    education_read |= experience.understood;
  }
  if (!education_read) posting.unread.education = unread(education_column);
  if (!experience_read) posting.unread.experience = unread(experience_column);
  const Minimums stated =
      education.minimum && experience.minimum ? Minimums{} : minimums_in(posting.segments);
  posting.education = education.minimum.value_or(stated.education.value_or(0));
  posting.min_experience = experience.minimum.value_or(stated.experience.value_or(0));
}

}  // namespace

PreparedPosting prepare_posting(const RawPosting& raw, const Dictionaries& dictionaries,
                                const PostingOptions& options) {
  PreparedPosting posting;
  posting.title = column_value(raw.job_title, job_limits::title);
  posting.source_url = text::storable(text::trim(raw.detail_url));
  Segmented description = segment_description(raw.description, posting.source_url);
  posting.segments = std::move(description.segments);
  if (posting.segments.size() > 1 && posting.segments.front().text == posting.title)
    posting.segments.front().likely_section = Section::other;
  posting.description_cut = description.cut;
  posting.company = read_company_name(column_value(raw.company, job_limits::company_name));
  read_salary(raw, options, posting);
  read_location(raw, dictionaries, posting);
  read_qualifications(raw, posting);
  return posting;
}

}  // namespace winnow
