#include <fmt/core.h>

#include <algorithm>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/jobs/questions/lists.hpp"
#include "domain/jobs/questions/posting_answer.hpp"
#include "domain/jobs/steps.hpp"
#include "domain/text/digest.hpp"

namespace winnow::prompts {
namespace {

/// Past this, more of a description's wording costs money and changes no answer.
constexpr std::size_t most_description_tokens = 3'000;

constexpr std::size_t shortlist_size = 10;
constexpr std::size_t shortlist_tokens = shortlist_size * 8;
constexpr std::size_t id_tokens = 3;
constexpr std::size_t expected_answer_tokens = 56;

/// Every field filled, by a model that indents its JSON.
constexpr std::size_t answer_cap = 240;

const PreparedPosting& posting_of(const Question& question) {
  return question.subject<PostingTopic::Subject>().posting;
}

}  // namespace

PostingTopic::PostingTopic(SharedDictionaries dictionaries, const Templates& templates,
                           std::shared_ptr<const SkillTopic> skills, PostingExtras extras)
    : Topic({.name = "postings",
             .kind = kinds::posting,
             .main_fields = {"duties", "requirements", "category", "junk"},
             .whole_fields = {PostingExtras::key}}),
      dictionaries_(std::move(dictionaries)),
      categories_(std::make_shared<CategoryTopic>(dictionaries_, templates)),
      skills_(std::move(skills)),
      extras_(std::move(extras)) {
  const auto industries = industry_list(*dictionaries_);
  const auto& shortlist = templates.text("shortlist.txt");
  all_lists_ = templates.prefix("postings.txt", industries, category_list(*dictionaries_));
  industries_only_ = templates.prefix("postings.txt", industries, shortlist);
  no_lists_ = templates.prefix("postings.txt", industries_by_name, shortlist);
  digest_ = text::digest_of({all_lists_.text, shortlist, templates.text("categories.txt")});
  for (Prefix* prefix : {&all_lists_, &industries_only_, &no_lists_}) extras_.add_instructions(*prefix);
}

Question PostingTopic::question(PreparedPosting posting, const PostingOptions& options,
                                std::string raw_digest,
                                std::shared_ptr<const jobs::OpenExtras> extras) const {
  std::string head = posting_head(posting);
  PostingLines lines(posting.segments, most_description_tokens);
  std::string segments;
  for (const auto& segment : posting.segments) {
    segments.append({segment.is_heading ? '1' : '0', segment.continues ? '1' : '0'});
    segments.append(std::to_string(segment.text.size())).append(":").append(segment.text);
  }
  std::string digest = text::digest_of({digest_, head, segments});
  head += extras_.head(extras.get());
  const std::size_t tokens = estimate_tokens(head) + lines.tokens();
  return ask(Subject{std::move(posting), options, std::move(raw_digest), std::move(lines), tokens,
                     std::move(extras)},
             std::move(digest), std::move(head));
}

Question PostingTopic::canary(const Question& /*like*/, std::size_t variant) const {
  const SampleJob& sample = sample_jobs.at(variant % sample_jobs.size());
  return question({.title = sample.title, .segments = {{sample.duty}, {sample.requirement}}});
}

const Prefix& PostingTopic::prefix(const Limits& limits) const {
  // A prefix is worth its room while a few postings fit behind it.
  constexpr std::size_t a_few_postings = 1'600;
  for (const auto* prefix : {&all_lists_, &industries_only_})
    if (with_margin(prefix->tokens) + a_few_postings <= limits.context_tokens) return *prefix;
  return no_lists_;
}

/// The tokens that a lone posting's head and lines may take.
std::size_t PostingTopic::room(const Limits& limits) const {
  constexpr std::size_t framing = 100;
  const auto taken = with_margin(prefix(limits).tokens + shortlist_tokens) + answer_cap + framing;
  return limits.context_tokens > taken ? (limits.context_tokens - taken) * 4 / 5 : 0;
}

PostingLines PostingTopic::lines(const Question& question, const Limits& limits) const {
  const auto& content = question.subject<Subject>();
  const auto available = room(limits);
  if (content.tokens <= available) return content.lines;
  const auto head = std::min(available, estimate_tokens(question.text()));
  return {posting_of(question).segments, std::min(most_description_tokens, available - head)};
}

std::vector<const TreeEntry*> PostingTopic::shortlist(const PreparedPosting& posting) const {
  std::string body;
  for (const auto& segment : posting.segments) body.append(segment.text).append("\n");
  std::vector<const TreeEntry*> leaves;
  for (const auto id : dictionaries_->likely_categories(posting.title, body, shortlist_size))
    leaves.push_back(dictionaries_->category(id));
  return leaves;
}

Size PostingTopic::size(Pack pack, const Limits& limits) const {
  const auto& content = pack.back().subject<Subject>();
  Size size{content.tokens, expected_answer_tokens, answer_cap, content.lines.size()};
  if (content.tokens > room(limits)) {
    const auto shortened = lines(pack.back(), limits);
    size.input = estimate_tokens(pack.back().text()) + shortened.tokens();
    size.lines = shortened.size();
  }
  size.input += id_tokens + (shortlists(limits) ? shortlist_tokens : 0);
  extras_.add_output(size, pack.size() == 1);
  return size;
}

std::string PostingTopic::user_text(Pack pack, const Limits& limits) const {
  auto text = fmt::format("{} postings\n", pack.size());
  std::size_t number = 1;
  for (std::size_t member = 0; member < pack.size(); ++member) {
    const auto& posting = posting_of(pack[member]);
    text += fmt::format("#{}\n{}", member + 1, pack[member].text());
    if (shortlists(limits)) {
      const auto options = option_list(shortlist(posting));
      text += fmt::format("options: {}{}0=none\n", options, options.empty() ? "" : ",");
    }
    const auto shown = lines(pack[member], limits);
    shown.append_numbered(text, posting.segments, number);
    number += shown.size();
  }
  return text;
}

Topic::Judge PostingTopic::judge(Pack pack, const Limits& limits, Origin origin) const {
  std::vector<ShownPosting> shown;
  std::vector<std::optional<std::size_t>> first_lines;  // Of those that are shown whole.
  std::size_t number = origin.first_line;
  for (const auto& question : pack) {
    shown.push_back({&posting_of(question), lines(question, limits), number});
    first_lines.push_back(shown.back().lines.is_whole() ? std::optional(number) : std::nullopt);
    number += shown.back().lines.size();
  }
  return [this, pack, origin, first_lines, shortlisted = shortlists(limits),
          checker = PostingChecker(std::move(shown), origin.alone, *dictionaries_)](
             std::size_t member, const Fields& answer) -> Verdict {
    Fields checked = checker.checked(member, answer);
    if (is_junk(checked)) return Accepted{checked.json()};
    if (const auto first_line = first_lines[member])
      extras_.keep(pack[member].subject<Subject>().extras.get(), answer, *first_line, checked);

    const auto given = answer.text("category");
    const auto category = shortlisted ? option_meant(shortlist(posting_of(pack[member])), given)
                                      : option_meant(dictionaries_->category_leaves(), given);
    if (!category) {
      // The rest of a lone answer is sound and paid for, and a short list is easier to choose from.
      if (shortlisted || origin.alone)
        return Incomplete{categories_->question(pack[member], std::move(checked))};
      throw BadAnswer(fmt::format("the category \"{}\" is not in the list", one_line(given, 20)));
    }
    checked.put("category", category);
    return Accepted{checked.json()};
  };
}

std::optional<Step> PostingTopic::next(const Question& question, const Fields& answer,
                                       const std::string& model) const {
  const auto reading = reading_of(answer, posting_of(question), *dictionaries_);
  if (!reading) return std::nullopt;
  const auto& asked = question.subject<Subject>();
  if (!asked.extras) return after(question, *reading, model);
  jobs::OpenExtras extras = *asked.extras;
  extras_.take(extras.extraction, answer, asked.posting.segments, model,
               extras.context.extractor->models().names);
  return jobs::with_extras(
      result_of(question, *reading, model), std::move(extras),
      [this, alive = shared_from_this()](Outcome::Result result) { return with_skills(std::move(result)); });
}

Step PostingTopic::after(const Question& question, const Reading& reading, const std::string& model) const {
  return with_skills(result_of(question, reading, model));
}

Outcome::Result PostingTopic::result_of(const Question& question, const Reading& reading,
                                        const std::string& model) const {
  const auto& asked = question.subject<Subject>();
  return jobs::result_of(asked.posting, reading, {Decider::model, model, asked.raw_digest}, *dictionaries_,
                         asked.options);
}

Step PostingTopic::with_skills(Outcome::Result result) const {
  const auto* extracted = product_of<outcome::Extracted>(result);
  if (extracted == nullptr || extracted->skill_ids) return result;
  return skills_->question(
      std::any_cast<outcome::Extracted>(std::move(std::get<outcome::Done>(result).product)));
}

}  // namespace winnow::prompts
