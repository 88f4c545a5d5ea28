
#include <algorithm>
#include <array>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/jobs/companies/company.hpp"
#include "domain/jobs/questions/lists.hpp"
#include "domain/jobs/questions/topics.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

constexpr std::size_t expected_profile_tokens = 220;

/// Every field at its limit.
constexpr std::size_t profile_cap = 900;

struct TextField {
  const char* key;
  std::string CompanyProfile::* member;
  std::size_t limit;
  bool is_prose;  ///< Prose can be cut short. Half a name or an address would be wrong.
};

constexpr std::array text_fields{
    TextField{"name", &CompanyProfile::name, company_limits::name, false},
    TextField{"type", &CompanyProfile::company_type, company_limits::label, false},
    TextField{"summary", &CompanyProfile::summary, company_limits::summary, true},
    TextField{"description", &CompanyProfile::description, company_limits::description, true},
    TextField{"address", &CompanyProfile::address, company_limits::name, false},
    TextField{"scale", &CompanyProfile::scale, company_limits::label, false},
    TextField{"website", &CompanyProfile::website, company_limits::name, false},
    TextField{"financing", &CompanyProfile::financing_stage, company_limits::label, false},
    TextField{"valuation", &CompanyProfile::latest_valuation, company_limits::label, false},
};

/// The answer's fields within their limits.
Fields within_limits(const Fields& answer, const Dictionaries& dictionaries) {
  Fields kept;
  for (const auto& field : text_fields) {
    const auto value = one_line(answer.text(field.key), field.is_prose ? field.limit : field.limit + 1);
    if (says_nothing(value) || text::char_count(value) > field.limit) continue;
    if (field.member != &CompanyProfile::website || is_web_address(value)) kept.put(field.key, value);
  }
  if (const auto city = one_line(answer.text("city"), company_limits::label); !says_nothing(city))
    kept.put("city", city);
  kept.put("industry", industry_meant(dictionaries, answer.text("industry")));
  kept.put("founded", year_in(answer.text("founded")));

  auto tags = answer.terms("tags", company_limits::tags, company_limits::label);
  if (!tags.empty()) kept.set("tags", std::move(tags));
  std::vector<std::string> news;
  for (const auto& given : answer.list("news")) {
    auto item = one_line(given, company_limits::news_item);
    if (news.size() < company_limits::news && !says_nothing(item) &&
        std::ranges::find(news, item) == news.end())
      news.push_back(std::move(item));
  }
  if (!news.empty()) kept.set("news", std::move(news));
  return kept;
}

}  // namespace

CompanyTopic::CompanyTopic(SharedDictionaries dictionaries, const Templates& templates)
    : Topic({"companies", kinds::company, {"valid", "asked"}, 0.5, kinds::posting}),
      dictionaries_(std::move(dictionaries)),
      with_list_(templates.prefix("companies.txt", industry_list(*dictionaries_))),
      no_list_(templates.prefix("companies.txt", industries_by_name)),
      digest_(text::digest_of({with_list_.text})) {}

Question CompanyTopic::question_with(const CompanyClues& clues) const {
  std::string text = one_line(clues.short_name, job_limits::company_name);
  if (!clues.registered_name.empty() || !clues.city.empty())
    text += fmt::format(" | {} | {}", one_line(clues.registered_name, company_limits::name),
                        one_line(clues.city, company_limits::label));
  return ask(clues.short_name, text::digest_of({digest_, text}), text);
}

Question CompanyTopic::canary(const Question& /*like*/, std::size_t variant) const {
  return question(sample_jobs.at(variant % sample_jobs.size()).company);
}

const Prefix& CompanyTopic::prefix(const Limits& limits) const {
  return with_margin(with_list_.tokens) + profile_cap * 3 / 2 <= limits.context_tokens ? with_list_
                                                                                       : no_list_;
}

Size CompanyTopic::size(Pack pack, const Limits& /*limits*/) const {
  return {estimate_tokens(pack.back().text()) + 4, expected_profile_tokens, profile_cap};
}

Topic::Judge CompanyTopic::judge(Pack pack, const Limits& /*limits*/, Origin origin) const {
  return [this, pack, origin](std::size_t member, const Fields& answer) -> Verdict {
    const auto is_asked = [&](std::string_view name) {
      return company_key(answer.text("asked")) == company_key(name);
    };
    if (!origin.alone && !is_asked(pack[member].text()) &&
        !is_asked(one_line(pack[member].subject<std::string>(), job_limits::company_name)))
      throw BadAnswer(answer.has("asked") ? "the answer is about another company"
                                          : "the answer does not repeat the company's name");
    const auto known = answer.flag("valid");
    if (!known) throw BadAnswer("the answer does not say whether the company is known");
    Fields checked = *known ? within_limits(answer, *dictionaries_) : Fields{};
    if (*known && checked.json() == "{}")
      throw BadAnswer("the company is called known, but nothing is said of it");
    checked.put("valid", *known ? "true" : "false");
    return Accepted{checked.json()};
  };
}

std::optional<Step> CompanyTopic::next(const Question& question, const Fields& checked,
                                       const std::string& model) const {
  const auto known = checked.flag("valid");
  if (!known) return std::nullopt;
  const auto& short_name = question.subject<std::string>();
  if (!*known) return outcome::Done{outcome::CompanyAnswered{short_name, std::nullopt, model}};

  const auto tags = checked.list("tags");
  const auto news = checked.list("news");
  CompanyProfile profile{.industry_id = industry_meant(*dictionaries_, checked.text("industry")),
                         .tags = {tags.begin(), tags.end()},
                         .founded_year = std::string(checked.text("founded")),
                         .news = {news.begin(), news.end()}};
  for (const auto& field : text_fields) profile.*field.member = checked.text(field.key);
  if (const auto cities = dictionaries_->cities_in(checked.text("city")); !cities.empty())
    profile.region_code = cities.front();
  return outcome::Done{outcome::CompanyAnswered{short_name, std::move(profile), model}};
}

}  // namespace winnow::prompts
