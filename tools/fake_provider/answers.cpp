#include "tools/fake_provider/answers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json.hpp>

#include "domain/postings/cleaning.hpp"
#include "domain/prompts/wording.hpp"
#include "domain/text/utf8.hpp"
#include "tools/fake_provider/request_text.hpp"

namespace winnow::fake {
namespace {

namespace json = boost::json;

/// FNV-1a, which unlike std::hash is the same everywhere.
std::uint32_t dice(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 16777619U;
  return hash >> 8U;
}

json::array array_of(const std::vector<std::string>& texts) {
  return json::array(texts.begin(), texts.end());
}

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
  return prompts::joined(ranges, ",");
}

std::int64_t category_of(const Member& member, const Reading& reading, const Dictionaries& dictionaries) {
  if (const auto options = options_in(member.label("options")); !options.empty()) return options.front().id;
  if (const auto id = reading.category_id ? reading.category_id : dictionaries.other_category()) return *id;
  const auto leaves = dictionaries.category_leaves();
  return leaves.empty() ? 0 : leaves[dice(member.label("title")) % leaves.size()]->id;
}

/// Models nearly always fill the list, where the extractor stops when it is unsure.
std::vector<std::string> filled_tags(std::vector<std::string> tags) {
  constexpr std::size_t usual_count = 4;
  for (const char* tag : {"团队协作", "沟通协调", "问题解决", "业务支持"})
    if (tags.size() < usual_count && std::ranges::find(tags, tag) == tags.end()) tags.emplace_back(tag);
  return tags;
}

void answer_posting(json::object& answer, const Member& member, const Dictionaries& dictionaries) {
  const auto posting = prepare_posting(raw_posting(member), dictionaries, {});
  const auto reading = read_builtin(posting, dictionaries);
  if (!reading.valid) {
    const auto lines = ranges_of(member, std::vector(member.lines.size(), Section::other), Section::other);
    answer["junk"] = lines.empty() ? "true" : lines;
    return;
  }
  auto sections = sections_of_lines(member, posting, reading);
  if (std::ranges::count(sections, Section::other) == std::ssize(sections))
    std::ranges::fill(sections, Section::duties);
  answer["category"] = category_of(member, reading, dictionaries);
  answer["duties"] = ranges_of(member, sections, Section::duties);
  answer["requirements"] = ranges_of(member, sections, Section::requirements);
  if (const auto bonus = ranges_of(member, sections, Section::bonus); !bonus.empty()) answer["bonus"] = bonus;
  answer["tags"] = array_of(filled_tags(reading.tags));
  answer["skills"] = array_of(reading.skill_tags);
  if (reading.industry_id) answer["industry"] = *reading.industry_id;
  if (reading.part_time) answer["parttime"] = true;
  if (member.label("title").empty()) answer["title"] = reading.title.empty() ? "岗位专员" : reading.title;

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

/// The pool's tags among the keywords, and those that share two pairs of characters with the job.
void answer_skills(json::object& answer, const Member& member) {
  const auto parts = text::split(member.rest, '|');
  const auto keywords = prompts::folded(fmt::format(",{},", parts.size() > 1 ? parts[1] : ""));
  const auto said = prompts::character_pairs(member.rest);
  json::array& skills = answer["skills"].emplace_array();
  for (const auto name : text::split(member.pool, ',')) {
    if (name.empty()) continue;
    const auto pairs = prompts::character_pairs(name);
    const auto shared =
        std::ranges::count_if(pairs, [&](auto pair) { return std::ranges::binary_search(said, pair); });
    if (shared >= 2 || text::contains(keywords, ',' + prompts::folded(name) + ',')) skills.emplace_back(name);
  }
}

void answer_company(json::object& answer, const Member& member, const Dictionaries& dictionaries) {
  const auto name = member.rest;
  const auto roll = dice(name);
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return choices.begin()[roll / 4 % choices.size()];
  };
  answer["asked"] = name;
  answer["valid"] = roll % 4 != 0;
  if (roll % 4 == 0) return;

  const auto industries = dictionaries.industry_leaves();
  const auto* industry = industries.empty() ? nullptr : industries[roll / 4 % industries.size()];
  const std::string trade = industry != nullptr ? industry->name : "企业服务";
  const auto* city = pick({"北京", "上海", "深圳", "杭州", "广州", "成都", "武汉"});
  const auto year = 1990 + roll % 30;
  answer["name"] = fmt::format("{}{}有限公司", city, name);
  answer["city"] = city;
  answer["type"] = pick({"民营企业", "上市企业", "国企", "外资企业", "独角兽"});
  if (industry != nullptr) answer["industry"] = industry->id;
  answer["tags"] = array_of({trade, "技术研发", "客户服务"});
  answer["summary"] = fmt::format("{}是一家总部位于{}、专注于{}的企业。", name, city, trade);
  answer["description"] = fmt::format(
      "{}成立于{}年，总部位于{}，长期深耕{}"
      "领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，"
      "并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业"
      "。",
      name, year, city, trade);
  answer["founded"] = std::to_string(year);
  answer["address"] = fmt::format("{}市示例路{}号", city, roll % 500 + 1);
  answer["scale"] = pick({"100-499人", "500-999人", "1000-5000人", "10000人以上"});
  answer["website"] = fmt::format("https://www.example.com/{}", roll % 1000);
  answer["financing"] = pick({"A轮", "B轮", "已上市", "不需要融资"});
  if (roll % 3 == 0) answer["valuation"] = fmt::format("{}亿元", roll % 90 + 10);
  answer["news"] =
      array_of({fmt::format("{}发布新一代{}产品", name, trade), fmt::format("{}在{}设立研发中心", name, city),
                fmt::format("{}与多家伙伴签署战略合作协议", name)});
}

}  // namespace

std::string answer(std::string_view system, std::string_view user) {
  // The first line counts the members and says what they are, whatever the prompt's wording.
  const auto first_line = user.substr(0, user.find('\n'));
  const auto kind = first_line.substr(first_line.find(' ') + 1);
  constexpr std::array<std::string_view, 4> kinds{"postings", "postings to sort", "jobs", "companies"};
  if (std::ranges::find(kinds, kind) == kinds.end()) return R"({"ok":true})";

  const auto dictionaries = kind == "postings" || kind == "companies" ? dictionaries_in(system) : nullptr;
  json::array answers;
  for (const auto& member : members_of(user)) {
    json::object answer{{"id", member.id}};
    if (kind == "postings")
      answer_posting(answer, member, *dictionaries);
    else if (kind == "companies")
      answer_company(answer, member, *dictionaries);
    else if (kind == "jobs")
      answer_skills(answer, member);
    else
      answer_category(answer, member);
    answers.push_back(std::move(answer));
  }
  json::object reply;
  reply["answers"] = std::move(answers);
  return json::serialize(reply);
}

}  // namespace winnow::fake
