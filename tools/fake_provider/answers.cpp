#include "tools/fake_provider/answers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json.hpp>

#include "domain/extraction/prompts/wording.hpp"
#include "domain/jobs/postings/cleaning.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"
#include "tools/fake_provider/documents.hpp"
#include "tools/fake_provider/plain_answers.hpp"
#include "tools/fake_provider/request_text.hpp"

namespace winnow::fake {
namespace {

namespace json = boost::json;

RawPosting raw_posting(const Member& member) {
  RawPosting raw{.job_title = std::string(member.label("title"))};
  int item = 0;
  for (const auto& [number, segment] : member.lines) {
    if (segment.is_heading) {
      raw.description += fmt::format("\n{}：", segment.text);
      item = 0;
    } else {
      raw.description += segment.continues ? segment.text : fmt::format("\n{}、{}", ++item, segment.text);
    }
  }
  return raw;
}

/// The extractor cuts the description anew, so its segments are looked up among the lines.
std::vector<Section> sections_of_lines(const Member& member, const PreparedPosting& posting,
                                       const Reading& reading) {
  const auto& segments = posting.segments;
  std::vector<Section> sections;
  Section section = Section::other;
  std::size_t next = 0;
  for (const auto& line : member.lines) {
    const auto start = text::first_chars(line.segment.text, 6);
    for (auto index = next; index < std::min({next + 6, segments.size(), reading.sections.size()}); ++index) {
      if (!text::contains(segments[index].text, start)) continue;
      if (!segments[index].is_heading) section = reading.sections[index];
      next = index + 1;
      break;
    }
    sections.push_back(line.segment.is_heading ? Section::other : section);
  }
  return sections;
}

std::string ranges_of(const Member& member, const std::vector<Section>& sections, Section wanted) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0; first < sections.size(); ++first) {
    if (sections[first] != wanted) continue;
    auto last = first;
    while (last + 1 < sections.size() && sections[last + 1] == wanted) ++last;
    ranges.push_back(std::to_string(member.lines[first].number));
    if (last > first) ranges.back() += fmt::format("-{}", member.lines[last].number);
    first = last;
  }
  return joined(ranges, ",");
}

std::vector<Section> halves_of(const Member& member) {
  std::vector<Section> sections;
  for (const auto& line : member.lines) {
    const auto half = sections.size() * 2 < member.lines.size() ? Section::duties : Section::requirements;
    sections.push_back(line.segment.is_heading ? Section::other : half);
  }
  return sections;
}

/// Keywords that its text lacks would get the answer rejected, and asked for again.
std::vector<std::string> opening_words(const Member& member) {
  std::vector<std::string> words;
  for (const auto& [number, segment] : member.lines) {
    if (!segment.is_heading && words.size() < hasty_skills)
      words.emplace_back(text::first_chars(segment.text, 4));
  }
  return words;
}

void answer_posting(json::object& answer, const Member& member, const Dictionaries& dictionaries, Care care) {
  const auto posting = care == Care::careful ? prepare_posting(raw_posting(member), dictionaries, {})
                                             : PreparedPosting{std::string(member.label("title"))};
  const auto reading = reading_of(posting, dictionaries, care);
  if (!reading.valid) {
    const auto lines = ranges_of(member, std::vector(member.lines.size(), Section::other), Section::other);
    answer["junk"] = lines.empty() ? "true" : lines;
    return;
  }
  auto sections = care == Care::careful ? sections_of_lines(member, posting, reading) : halves_of(member);
  if (std::ranges::count(sections, Section::other) == std::ssize(sections))
    std::ranges::fill(sections, Section::duties);
  const auto options = options_in(member.label("options"));
  answer["category"] = options.empty() ? reading.category_id.value_or(0) : options.front().id;
  answer["duties"] = ranges_of(member, sections, Section::duties);
  answer["requirements"] = ranges_of(member, sections, Section::requirements);
  if (const auto bonus = ranges_of(member, sections, Section::bonus); !bonus.empty()) answer["bonus"] = bonus;
  answer["tags"] = array_of(reading.tags);
  answer["skills"] = array_of(care == Care::careful ? reading.skill_tags : opening_words(member));
  if (reading.industry_id) answer["industry"] = *reading.industry_id;
  if (reading.part_time) answer["parttime"] = true;
  if (member.label("title").empty()) answer["title"] = reading.title;

  // A model has its own say on about one short name in four. Repeating the name costs the same tokens.
  const auto company = member.label("company");
  if (const auto arrow = company.rfind(" => "); arrow != std::string_view::npos && dice(company) % 4 == 0)
    answer["company"] = company.substr(arrow + 4);
}

void answer_category(json::object& answer, const Member& member) {
  const auto said = fmt::format("{} {}", member.label("title"), member.label("text"));
  const auto pairs = prompts::character_pairs(said);
  const auto options = options_in(member.label("options"));
  const auto best = std::ranges::max_element(options, {}, [&](const TreeEntry& option) {
    return std::ranges::count_if(prompts::character_pairs(option.name),
                                 [&](auto pair) { return std::ranges::binary_search(pairs, pair); });
  });
  if (best != options.end()) answer["category"] = best->id;
}

void answer_skills(json::object& answer, const Member& member, Care care) {
  const auto parts = text::split(member.rest, '|');
  auto pool = text::split(member.pool, ',');
  std::erase(pool, "");
  json::array& skills = answer["skills"].emplace_array();
  for (const auto place : matching_skills(pool, member.rest, parts.size() > 1 ? parts[1] : "", care))
    skills.emplace_back(pool[place]);
}

void answer_company(json::object& answer, const Member& member, const Dictionaries& dictionaries) {
  const auto short_name = member.rest.substr(0, member.rest.find(" | "));
  answer["asked"] = short_name;
  add_company_profile(answer, short_name, dictionaries);
}

}  // namespace

std::string answer(std::string_view system, std::string_view user, Care care) {
  // The first line counts the members and says what they are, whatever the prompt's wording.
  const auto first_line = user.substr(0, user.find('\n'));
  const auto kind = first_line.substr(first_line.find(' ') + 1);
  if (kind == "documents") return answer_documents(system, user);
  constexpr std::array<std::string_view, 4> kinds{"postings", "postings to sort", "jobs", "companies"};
  if (std::ranges::find(kinds, kind) == kinds.end())
    return plain_answer(system, user, care).value_or(R"({"ok":true})");

  const auto dictionaries = kind == "postings" || kind == "companies" ? dictionaries_in(system) : nullptr;
  json::array answers;
  for (const auto& member : members_of(user)) {
    json::object answer{{"id", member.id}};
    if (kind == "postings")
      answer_posting(answer, member, *dictionaries, care);
    else if (kind == "companies")
      answer_company(answer, member, *dictionaries);
    else if (kind == "jobs")
      answer_skills(answer, member, care);
    else
      answer_category(answer, member);
    if (kind == "postings" && text::contains(system, "\nFIELDS\n"))
      answer["extra"] = declared_values(system, member_text(user, member.id));
    answers.push_back(std::move(answer));
  }
  json::object reply;
  reply["answers"] = std::move(answers);
  return json::serialize(reply);
}

}  // namespace winnow::fake
