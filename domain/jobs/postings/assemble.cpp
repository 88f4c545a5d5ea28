#include <algorithm>

#include "domain/jobs/companies/short_name.hpp"
#include "domain/jobs/dictionaries/vocabulary.hpp"
#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/cleaning.hpp"
#include "domain/jobs/postings/columns.hpp"
#include "domain/jobs/postings/grounding.hpp"
#include "domain/jobs/postings/section_text.hpp"
#include "domain/jobs/postings/segmenter.hpp"
#include "domain/jobs/postings/title.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow {
namespace {

using namespace postings;

void flag_unread(Job& job, const char* field, const std::string& value) {
  job.flags.push_back({field, {Code::unreadable_value, value}});
}

/// A tag that is too long is a sentence, and half a sentence is no tag.
std::vector<std::string> clean_tags(std::span<const std::string> tags, std::size_t limit) {
  std::vector<std::string> kept;
  std::vector<std::string> keys;
  for (const std::string& tag : tags) {
    if (kept.size() == limit) break;
    std::string clean = column_value(tag);
    std::string key = text::ascii_lower(clean);
    std::erase(key, ' ');
    if (!has_words(clean) || text::char_count(clean) > job_limits::tag || std::ranges::count(keys, key) > 0)
      continue;
    kept.push_back(std::move(clean));
    keys.push_back(std::move(key));
  }
  return kept;
}

/// Photoshop for ps, whichever engine found it.
std::vector<std::string> in_usual_spelling(std::vector<std::string> skills) {
  for (std::string& skill : skills) {
    const auto spellings = dictionaries::Vocabulary::skills().spellings_of(skill);
    if (!spellings.empty()) skill = spellings.front().text;
  }
  return skills;
}

/// However faint the lead. A job must have a category, and the tree may have none for "other".
const TreeEntry& nearest_category(const PreparedPosting& posting, const Dictionaries& dictionaries) {
  constexpr std::size_t with_faint_leads = 10;
  std::string body;
  for (const Segment& segment : posting.segments) body.append(segment.text).append("\n");
  const auto leads = dictionaries.likely_categories(posting.title, body, with_faint_leads);
  return *(leads.empty() ? dictionaries.category_leaves().back() : dictionaries.category(leads.front()));
}

void set_category(const PreparedPosting& posting, const Reading& reading, const Dictionaries& dictionaries,
                  Job& job) {
  const std::optional<std::int64_t> other = dictionaries.other_category();
  const bool known = reading.category_id && dictionaries.is_category_leaf(*reading.category_id);
  job.category_is_fallback = !known || reading.category_id == other;
  if (known || other) {
    job.category_id = known ? *reading.category_id : *other;
    return;
  }
  const TreeEntry& nearest = nearest_category(posting, dictionaries);
  job.category_id = nearest.id;
  job.flags.push_back({"category", {Code::category_guessed, nearest.name}});
}

std::string choose_title(const PreparedPosting& posting, const Reading& reading,
                         const Dictionaries& dictionaries, const Job& job) {
  if (!posting.title.empty()) return posting.title;
  const std::string category = column_value(dictionaries.category(job.category_id)->name, job_limits::title);
  std::string title = grounded_title(reading.title, posting, category);
  if (title.empty()) title = title_in(posting.segments);
  if (title.empty() && job.category_is_fallback) title = opening_words(posting.segments);
  return title.empty() ? category : title;
}

void set_sections(const PreparedPosting& posting, const Reading& reading, Job& job) {
  // Segments that the reading does not reach go where code would put them, so no text is lost.
  std::vector<Section> sections = reading.sections;
  for (std::size_t index = sections.size(); index < posting.segments.size(); ++index) {
    sections.push_back(posting.segments[index].likely_section);
  }
  job.description = section_text(posting.segments, sections, Section::duties);
  job.requirement = section_text(posting.segments, sections, Section::requirements);
  job.bonus = section_text(posting.segments, sections, Section::bonus);
  if (posting.description_cut) {
    job.flags.push_back({"description", {Code::read_in_part, max_description_chars, max_segments}});
  }
}

CompanyName choose_company(const PreparedPosting& posting, const Reading& reading) {
  CompanyName company = posting.company;
  if (company.anonymous || reading.company_short_name.empty()) return company;
  const std::string offered = accepted_short_name(column_value(reading.company_short_name));
  if (is_short_name_for(offered, company.raw)) company.short_name = offered;
  return company;
}

void set_salary(const PreparedPosting& posting, const Reading& reading, const PostingOptions& options,
                Job& job) {
  job.salary = posting.salary;
  const std::string& unread = posting.unread.salary;
  if (unread.empty()) return;
  job.salary = grounded_salary(reading.salary, posting, options);
  if (!job.salary) flag_unread(job, "salary", unread);
}

void set_regions(const PreparedPosting& posting, const Reading& reading, const Dictionaries& dictionaries,
                 Job& job) {
  job.region_codes = posting.region_codes;
  if (posting.unread.location.empty()) return;
  job.region_codes = grounded_cities(reading.cities, posting, dictionaries);
  if (job.region_codes.empty()) flag_unread(job, "location", posting.unread.location);
}

void set_minimums(const PreparedPosting& posting, const Reading& reading, Job& job) {
  const Minimums grounded = grounded_minimums({reading.education, reading.min_experience}, posting);
  const auto choose = [&](int by_code, std::optional<int> by_engine, const char* field,
                          const std::string& unread) {
    if (unread.empty()) return by_code;
    if (!by_engine) flag_unread(job, field, unread);
    return by_engine.value_or(by_code);
  };
  job.education = choose(posting.education, grounded.education, "education", posting.unread.education);
  job.min_experience =
      choose(posting.min_experience, grounded.experience, "experience", posting.unread.experience);
}

/// Half a URL leads nowhere, and a page that links to "javascript:" would run it.
void set_source_url(const std::string& url, Job& job) {
  const std::string scheme = text::ascii_lower(url.substr(0, url.find(':')));
  const bool has_control = std::ranges::any_of(url, [](char byte) { return byte >= 0 && byte < ' '; });
  if (text::char_count(url) > job_limits::source_url) {
    job.flags.push_back({"detail_url", {Code::value_too_long, job_limits::source_url}});
  } else if (has_control || scheme == "javascript" || scheme == "data" || scheme == "vbscript") {
    flag_unread(job, "detail_url", column_value(url, job_limits::title));
  } else {
    job.source_url = url;
  }
}

}  // namespace

Job assemble_job(const PreparedPosting& posting, const Reading& reading, const Dictionaries& dictionaries,
                 const PostingOptions& options) {
  Job job;
  set_category(posting, reading, dictionaries, job);
  job.title = choose_title(posting, reading, dictionaries, job);
  job.company = choose_company(posting, reading);
  if (reading.industry_id && dictionaries.is_industry_leaf(*reading.industry_id)) {
    job.industry_id = reading.industry_id;
  }
  job.employment_type = reading.part_time ? 1 : 0;
  job.tags = clean_tags(reading.tags, job_limits::tags);
  job.skill_tags = clean_tags(in_usual_spelling(reading.skill_tags), job_limits::skill_tags);
  set_sections(posting, reading, job);
  set_salary(posting, reading, options, job);
  set_regions(posting, reading, dictionaries, job);
  set_minimums(posting, reading, job);
  set_source_url(posting.source_url, job);
  return job;
}

}  // namespace winnow
