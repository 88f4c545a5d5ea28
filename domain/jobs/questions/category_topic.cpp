#include <fmt/core.h>

#include <algorithm>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/jobs/questions/lists.hpp"
#include "domain/jobs/questions/topics.hpp"
#include "domain/lists.hpp"

namespace winnow::prompts {
namespace {

/// A branch with more leaves is asked about by its children first.
constexpr std::size_t most_leaves_shown = 100;
constexpr std::size_t examples_of_a_branch = 4;
constexpr std::size_t duty_excerpt_chars = 200;

struct CategorySubject {
  Question posting;
  Fields so_far;  ///< The posting's answer, which lacks only its category.
  std::vector<const TreeEntry*> options;
};

std::string excerpt(const PreparedPosting& posting, std::string_view section_marks) {
  const char wanted = section_marks.find('d') == std::string_view::npos ? 'r' : 'd';
  std::string text;
  for (std::size_t index = 0; index < section_marks.size(); ++index)
    if (section_marks[index] == wanted && !posting.segments[index].is_heading)
      text.append(posting.segments[index].text).append(" ");
  return one_line(text, duty_excerpt_chars);
}

}  // namespace

CategoryTopic::CategoryTopic(SharedDictionaries dictionaries, const Templates& templates)
    : Topic({"categories", kinds::posting, {"category"}}),
      dictionaries_(std::move(dictionaries)),
      prefix_(templates.prefix("categories.txt")),
      branches_{{std::nullopt, {}}} {
  for (const auto* leaf : dictionaries_->category_leaves()) {
    const TreeEntry* child = leaf;
    while (child != nullptr) {
      const auto* parent = child->parent_id ? dictionaries_->category(*child->parent_id) : nullptr;
      if (parent != nullptr && parent->level >= child->level) parent = nullptr;  // A cycle must not loop.
      Branch& branch = branches_[parent != nullptr ? std::optional(parent->id) : std::nullopt];
      branch.leaves.push_back(leaf);
      if (std::ranges::find(branch.children, child) == branch.children.end())
        branch.children.push_back(child);
      child = parent;
    }
  }
}

Question CategoryTopic::question(const Question& posting, Fields so_far,
                                 std::optional<std::int64_t> node) const {
  const Branch& branch = branches_.at(node);
  const auto& offered = branch.leaves.size() <= most_leaves_shown ? branch.leaves : branch.children;
  std::vector<std::string> options;
  for (const auto* option : offered) {
    options.push_back(option_list({&option, 1}));
    if (dictionaries_->is_category_leaf(option->id)) continue;
    std::vector<std::string> examples;
    for (const auto* child : branches_.at(option->id).children)
      if (examples.size() < examples_of_a_branch) examples.push_back(list_entry(child->name));
    options.back() += fmt::format(" ({}…)", joined(examples, "、"));
  }

  const auto& prepared = posting.subject<PostingTopic::Subject>().posting;
  std::string text = fmt::format("title: {}\ntext: {}\noptions: {}\n",
                                 list_entry(prepared.title.empty() ? so_far.text("title") : prepared.title),
                                 excerpt(prepared, so_far.text("sections")), joined(options, ","));
  return ask(CategorySubject{posting, std::move(so_far), offered}, posting.digest(), std::move(text));
}

Size CategoryTopic::size(Pack pack, const Limits& /*limits*/) const {
  return {.input = estimate_tokens(pack.back().text()) + 3, .expected_output = 9, .output_cap = 40};
}

std::string CategoryTopic::user_text(Pack pack, const Limits& /*limits*/) const {
  auto text = fmt::format("{} postings to sort\n", pack.size());
  for (std::size_t member = 0; member < pack.size(); ++member)
    text += fmt::format("#{}\n{}", member + 1, pack[member].text());
  return text;
}

Topic::Judge CategoryTopic::judge(Pack pack, const Limits& /*limits*/, Origin /*origin*/) const {
  return [this, pack](std::size_t member, const Fields& answer) -> Verdict {
    const auto& asked = pack[member].subject<CategorySubject>();
    const auto chosen = option_meant(asked.options, answer.text("category"));
    if (!chosen) throw BadAnswer("the category is not among the options");
    if (!dictionaries_->is_category_leaf(*chosen))
      return Incomplete{question(asked.posting, asked.so_far, chosen)};
    Fields checked = asked.so_far;
    checked.put("category", chosen);
    return Accepted{checked.json()};
  };
}

std::optional<Step> CategoryTopic::next(const Question& question, const Fields& answer,
                                        const std::string& model) const {
  const Question& posting = question.subject<CategorySubject>().posting;
  return posting.topic().next(posting, answer, model);
}

Question CategoryTopic::canary(const Question& like, std::size_t variant) const {
  const Question& posting = like.subject<CategorySubject>().posting;
  return posting.topic().canary(posting, variant);
}

}  // namespace winnow::prompts
