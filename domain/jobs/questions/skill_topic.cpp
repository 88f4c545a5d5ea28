#include <fmt/core.h>

#include <algorithm>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/questions/topics.hpp"
#include "domain/lists.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

constexpr std::size_t excerpt_chars = 60;
constexpr std::size_t longest_clause = 30;

using Ids = std::vector<std::int64_t>;

struct SkillSubject {
  std::int64_t category_id = 0;
  Ids named;  ///< The skills of its pool that the job names outright.
  std::size_t tokens = 0;
  std::shared_ptr<const outcome::Extracted> unwritten;
};

const SkillSubject& job_of(const Question& question) {
  return question.subject<SkillSubject>();
}

bool has(const Ids& ids, std::int64_t id) {
  return std::ranges::binary_search(ids, id);
}

bool ends_clause(char32_t character) {
  return postings::is_any_of(character, U"\n，。；：！,;");
}

/// A long clause is cut between the entries that it lists, so that its end is seen and no name is halved.
void add_in_pieces(std::string_view clause, std::vector<std::string_view>& pieces) {
  while (!clause.empty()) {
    std::string_view piece = text::first_chars(clause, longest_clause);
    const auto is_gap = [&](std::size_t at) {
      return postings::is_any_of(postings::char_before(piece, at), U"、/（(和及或");
    };
    const auto parts_words = [&](std::size_t at) {
      return !postings::is_latin(postings::char_before(clause, at)) ||
             !postings::is_latin(postings::char_at(clause, at));
    };
    const auto last_where = [&](auto fits) {
      std::size_t at = piece.size();
      while (at > 0 && !fits(at)) text::previous_char(piece, at);
      return at;
    };
    if (piece.size() < clause.size()) {
      const std::size_t gap = last_where(is_gap);
      if (const std::size_t end = gap > 0 ? gap : last_where(parts_words); end > 0)
        piece = piece.substr(0, end);
    }
    pieces.push_back(postings::strip_back(piece, U"、/（( "));
    clause.remove_prefix(piece.size());
  }
}

std::vector<std::string_view> clauses_of(std::string_view text) {
  std::vector<std::string_view> clauses;
  for (std::size_t start = 0, offset = 0; offset < text.size();) {
    const auto before = offset;
    const bool stop = ends_clause(text::next_char(text, offset));
    if (!stop && offset < text.size()) continue;
    auto clause = text.substr(start, (stop ? before : offset) - start);
    const auto after_digits = clause.find_first_not_of("0123456789");
    if (after_digits != std::string_view::npos && clause.substr(after_digits).starts_with(". "))
      clause.remove_prefix(after_digits + 2);
    add_in_pieces(clause, clauses);
    start = offset;
  }
  return clauses;
}

/// The clauses that come closest to skills which the job does not name outright. They are all that the
/// model needs of the text, beside the keywords.
std::vector<std::string> excerpts(std::string_view body, std::string_view unnamed_skills) {
  struct Clause {
    std::string_view text;
    std::size_t chars;
    std::vector<std::uint64_t> pairs;
  };
  const PairFilter wanted(unnamed_skills);
  std::vector<Clause> clauses;
  for (const auto text : clauses_of(body)) {
    auto pairs = character_pairs(text, &wanted);
    if (!pairs.empty()) clauses.push_back({text, text::char_count(text), std::move(pairs)});
  }

  std::vector<std::string> chosen;
  for (std::size_t room = excerpt_chars;;) {
    std::erase_if(clauses, [&](const Clause& clause) { return clause.pairs.empty() || clause.chars > room; });
    if (clauses.empty()) return chosen;
    const Clause best =
        *std::ranges::max_element(clauses, {}, [](const Clause& clause) { return clause.pairs.size(); });
    chosen.push_back(list_entry(best.text));
    room -= best.chars;
    for (auto& clause : clauses)
      std::erase_if(clause.pairs,
                    [&](std::uint64_t pair) { return std::ranges::binary_search(best.pairs, pair); });
  }
}

/// An answer that passes over what its job names outright is probably meant for another job.
void check_belongs(Pack pack, std::size_t member, const Ids& chosen) {
  const Ids& named = job_of(pack[member]).named;
  const auto kept =
      static_cast<std::size_t>(std::ranges::count_if(named, [&](auto id) { return has(chosen, id); }));
  if (kept == named.size()) return;
  const auto fits_exactly = [&](const Question& other) { return job_of(other).named == chosen; };
  if (kept * 2 < named.size() - 1 || (!chosen.empty() && std::ranges::any_of(pack, fits_exactly)))
    throw BadAnswer("the skills are those of another job");
}

}  // namespace

SkillTopic::SkillTopic(SharedDictionaries dictionaries, const Templates& templates)
    : Topic({"skills", kinds::skills, {"skills"}, 4, kinds::posting}),
      dictionaries_(std::move(dictionaries)),
      prefix_(templates.prefix("skills.txt")),
      digest_(text::digest_of({prefix_.text})) {
  for (const auto& skill : dictionaries_->entries().skills) {
    Pool& pool = pools_[skill.category_id];
    const auto name = list_entry(skill.name);
    if (pool.ids.emplace(folded(name), skill.id).second)
      pool.line.append(pool.line.empty() ? "pool: " : ",").append(name);
  }
  for (auto& [category_id, pool] : pools_) pool.tokens = estimate_tokens(pool.line) + 1;
}

const SkillTopic::Pool& SkillTopic::pool(std::int64_t category_id) const {
  static const Pool none{.line = "pool: ", .tokens = 3};
  const auto found = pools_.find(category_id);
  return found == pools_.end() ? none : found->second;
}

Question SkillTopic::question(outcome::Extracted unwritten) const {
  const auto shared = std::make_shared<const outcome::Extracted>(std::move(unwritten));
  return question(shared->job, shared);
}

Question SkillTopic::canary(const Question& like, std::size_t variant) const {
  const SampleJob& sample = sample_jobs.at(variant % sample_jobs.size());
  return question(Job{.title = sample.title,
                      .category_id = job_of(like).category_id,
                      .description = sample.duty,
                      .requirement = sample.requirement});
}

Question SkillTopic::question(const Job& job, std::shared_ptr<const outcome::Extracted> unwritten) const {
  const auto body = fmt::format("{}\n{}\n{}", job.description, job.requirement, job.bonus);
  Ids named = sorted_distinct(dictionaries_->pool_skills_in(job.category_id, job.title + '\n' + body));
  DistinctTerms keywords;
  std::string unnamed;
  for (const auto& skill : dictionaries_->skill_pool(job.category_id)) {
    if (has(named, skill.id))
      keywords.add(list_entry(skill.name));
    else
      unnamed.append(skill.name).append(" ");
  }
  for (const auto& tag : job.skill_tags) keywords.add(list_entry(tag));

  const std::string text = fmt::format("{}|{}|{}\n", list_entry(job.title), joined(keywords.terms, ","),
                                       joined(excerpts(body, unnamed), ","));
  return ask(SkillSubject{job.category_id, std::move(named), estimate_tokens(text), std::move(unwritten)},
             text::digest_of({digest_, pool(job.category_id).line, text}), text);
}

Size SkillTopic::size(Pack pack, const Limits& /*limits*/) const {
  const SkillSubject& job = job_of(pack.back());
  const auto category_id = job.category_id;
  const bool pool_is_shown = std::ranges::any_of(pack.first(pack.size() - 1), [&](const Question& other) {
    return job_of(other).category_id == category_id;
  });
  return {.input = 3 + job.tokens + (pool_is_shown ? 0 : pool(category_id).tokens),
          .expected_output = 9 + 3 * job.named.size(),
          .output_cap = 80 + 8 * job.named.size()};
}

std::string SkillTopic::user_text(Pack pack, const Limits& /*limits*/) const {
  std::map<std::int64_t, std::string> jobs_by_category;
  for (std::size_t member = 0; member < pack.size(); ++member)
    jobs_by_category[job_of(pack[member]).category_id] +=
        fmt::format("#{} {}", member + 1, pack[member].text());
  auto text = fmt::format("{} jobs\n", pack.size());
  for (const auto& [category_id, jobs] : jobs_by_category)
    text += fmt::format("{}\n{}", pool(category_id).line, jobs);
  return text;
}

Topic::Judge SkillTopic::judge(Pack pack, const Limits& /*limits*/, Origin origin) const {
  return [this, pack, origin](std::size_t member, const Fields& answer) -> Verdict {
    if (answer.is_damaged("skills")) throw BadAnswer("the skills are no list of names");
    const auto& known = pool(job_of(pack[member]).category_id).ids;
    // A pool's name can itself hold the marks at which `terms` splits.
    const auto whole = answer.list("skills");
    const bool one_name = whole.size() == 1 && known.contains(folded(whole.front()));
    const auto given = one_name ? std::vector{whole.front()} : answer.terms("skills", known.size() + 20, 100);

    std::vector<std::string> names;
    Ids chosen;
    for (const auto& name : given) {
      if (const auto found = known.find(folded(name)); found != known.end()) {
        names.push_back(found->first);
        chosen.push_back(found->second);
      }
    }
    if (!origin.alone) {
      if (chosen.empty() && given.size() > 1) throw BadAnswer("the skills are not in this job's pool");
      check_belongs(pack, member, sorted_distinct(chosen));
    }
    // Names, as two categories with equal pools share their answers but not their ids.
    Fields checked;
    checked.set("pool", std::move(names));
    return Accepted{checked.json()};
  };
}

std::optional<Step> SkillTopic::next(const Question& question, const Fields& checked,
                                     const std::string& /*model*/) const {
  const SkillSubject& job = job_of(question);
  if (!checked.has("pool")) return std::nullopt;
  const auto& known = pool(job.category_id).ids;
  Ids ids;
  for (const auto& name : checked.list("pool")) {
    const auto found = known.find(name);
    if (found == known.end()) return std::nullopt;
    ids.push_back(found->second);
  }
  if (!job.unwritten)
    return outcome::Done{outcome::SkillsMatched{job.category_id, sorted_distinct(std::move(ids))}};
  outcome::Extracted tagged = *job.unwritten;
  tagged.skill_ids = sorted_distinct(std::move(ids));
  return outcome::Done{std::move(tagged)};
}

std::optional<Outcome::Result> SkillTopic::without_answer(const Question& question) const {
  const auto& unwritten = job_of(question).unwritten;
  return unwritten ? std::optional<Outcome::Result>(outcome::Done{*unwritten}) : std::nullopt;
}

}  // namespace winnow::prompts
