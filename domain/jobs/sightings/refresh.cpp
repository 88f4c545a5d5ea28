#include "domain/jobs/sightings/refresh.hpp"

#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/columns.hpp"
#include "domain/jobs/postings/section_text.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::sightings {
namespace {

Section section_in(const Job& job, const Segment& segment) {
  const std::string_view words = postings::strip_back(segment.text, U"；;。，,、. ");
  const std::array<const std::string*, 4> texts{nullptr, &job.description, &job.requirement, &job.bonus};
  for (const Section section :
       {segment.likely_section, Section::duties, Section::requirements, Section::bonus}) {
    const std::string* stored = texts.at(static_cast<std::size_t>(section));
    if (stored != nullptr && text::contains(*stored, words)) return section;
  }
  return segment.likely_section;
}

/// Unless it is a teaser, or another site's copy that lacks a section.
void take_text(const std::vector<Segment>& segments, Job& job) {
  const auto sections = list_of(segments, [&](const Segment& segment) { return section_in(job, segment); });
  std::string duties = postings::section_text(segments, sections, Section::duties);
  std::string requirements = postings::section_text(segments, sections, Section::requirements);
  const bool lacks_one =
      (duties.empty() && !job.description.empty()) || (requirements.empty() && !job.requirement.empty());
  if (lacks_one ||
      3 * (duties.size() + requirements.size()) < 2 * (job.description.size() + job.requirement.size()))
    return;
  job.bonus = postings::section_text(segments, sections, Section::bonus);
  job.description = std::move(duties);
  job.requirement = std::move(requirements);
}

}  // namespace

Job refreshed(Job job, const Sighting& sighting, bool has_other_text, const Dictionaries& dictionaries) {
  const RawPosting& raw = sighting.posting;
  PreparedPosting posting = prepare_posting(raw, dictionaries, sighting.options);
  if (has_other_text) take_text(posting.segments, job);
  for (const auto& [field, unread] : {std::pair{"salary", &posting.unread.salary},
                                      {"education", &posting.unread.education},
                                      {"experience", &posting.unread.experience}}) {
    if (!unread->empty()) job.flags.push_back({field, {Code::unreadable_value, *unread}});
  }
  const auto take = [](int& minimum, int read, const std::string& column, const std::string& unread) {
    if (unread.empty() && (read > 0 || !postings::column_value(column).empty())) minimum = read;
  };
  take(job.education, posting.education, raw.education, posting.unread.education);
  take(job.min_experience, posting.min_experience, raw.experience, posting.unread.experience);
  if (!posting.title.empty()) job.title = std::move(posting.title);
  if (!sighting.link.empty() && posting.source_url.find_first_of("\t\r\n") == std::string::npos)
    job.source_url = std::move(posting.source_url);
  job.salary = std::move(posting.salary);
  job.company = std::move(posting.company);
  return job;
}

}  // namespace winnow::sightings
