#include "domain/jobs/dictionaries/names.hpp"

#include <algorithm>
#include <cmath>

#include "domain/jobs/dictionaries/lexicon.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::dictionaries {
namespace {

std::string_view without_catch_all(std::string_view name) {
  constexpr std::string_view kOther = "其他";
  if (!name.starts_with(kOther)) return name;
  name.remove_prefix(kOther.size());
  for (const std::string_view ending : {"职位", "岗位", "行业", "类"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  return name;
}

bool is_rank(std::string_view word) {
  constexpr std::string_view kRanks[] = {"经理", "主管", "专员", "助理", "总监",
                                         "顾问", "组长", "主任", "VP"};
  return std::ranges::find(kRanks, word) != std::end(kRanks);
}

std::vector<std::uint64_t> pairs_of(std::string_view text) {
  std::vector<std::uint64_t> pairs;
  char32_t previous = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t character = fold(text::next_char(text, offset));
    if (is_latin(character)) {
      if (!is_latin(previous)) pairs.push_back(0);
      pairs.back() = pairs.back() * 131 + character;
    } else if (is_han(character) && is_han(previous)) {
      pairs.push_back((std::uint64_t{previous} << 32U) | character);
    }
    previous = character;
  }
  return sorted_distinct(std::move(pairs));
}

}  // namespace

std::vector<std::string> name_forms(std::string_view name) {
  name = text::trim(name);
  name = without_catch_all(text::trim(name.substr(0, std::min(name.find('('), name.find("（")))));
  std::vector<std::string> parts(1);
  for (std::size_t offset = 0; offset < name.size();) {
    const char32_t character = text::next_char(name, offset);
    if (is_one_of(character, U"/、|")) {
      parts.emplace_back();
    } else {
      text::append_char(parts.back(), character);
    }
  }
  std::vector<std::string> forms;
  if (parts.size() > 1) forms.emplace_back(name);
  const std::size_t first_length = text::char_count(parts.front());
  for (const std::string& written : parts) {
    const std::string_view part = text::trim(written);
    if (text::char_count(part) < 2 && parts.size() > 1) continue;
    // The last word of a long first part is what the short ones replace.
    const bool replaces = &written != &parts.front() && first_length >= 4 && is_rank(part);
    const std::string_view stem = replaces ? text::first_chars(parts.front(), first_length - 2) : "";
    if (!part.empty()) forms.push_back(std::string(stem).append(part));
    if (part.ends_with("教师")) forms.push_back(std::string(part.substr(0, part.rfind("教师"))) + "老师");
  }
  return forms;
}

SimilarNames::SimilarNames(const std::vector<std::string_view>& names) {
  for (std::size_t name = 0; name < names.size(); ++name) {
    for (const std::uint64_t pair : pairs_of(without_catch_all(names[name]))) {
      names_with_[pair].push_back({name, 0});
    }
  }
  std::vector<float> totals(names.size());
  for (auto& [pair, holders] : names_with_) {
    const float rarity = 1 / std::sqrt(static_cast<float>(holders.size()));
    for (Likeness& holder : holders) totals[holder.name] += holder.share = rarity;
  }
  for (auto& [pair, holders] : names_with_) {
    for (Likeness& holder : holders) holder.share /= totals[holder.name];
  }
}

std::vector<SimilarNames::Likeness> SimilarNames::like(std::string_view text) const {
  std::vector<Likeness> shares;
  for (const std::uint64_t pair : pairs_of(text)) {
    const auto found = names_with_.find(pair);
    if (found == names_with_.end()) continue;
    const auto added = shares.insert(shares.end(), found->second.begin(), found->second.end());
    std::ranges::inplace_merge(shares, added, {}, &Likeness::name);
  }
  std::vector<Likeness> sums;
  for (const Likeness& share : shares) {
    if (sums.empty() || sums.back().name != share.name) sums.push_back({share.name, 0});
    sums.back().share += share.share;
  }
  return sums;
}

}  // namespace winnow::dictionaries
