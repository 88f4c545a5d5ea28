#include "domain/jobs/postings/sections.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "domain/jobs/postings/characters.hpp"
#include "domain/jobs/postings/lexicon.hpp"
#include "domain/jobs/postings/pluses.hpp"

namespace winnow::postings {
namespace {

constexpr std::size_t section_count = 4;
constexpr int max_wording_score = 8;
constexpr int label_score = 12;
constexpr int impossible = -1'000;

struct Scores : std::array<int, section_count> {
  int& of(Section section) { return (*this)[static_cast<std::size_t>(section)]; }
  std::size_t best() const { return std::ranges::max_element(*this) - begin(); }
};

struct Cue {
  Section section = Section::other;
  int opening = 0;  ///< Its weight as the first words of an item.
  int elsewhere = 0;
};

/// How an item is tied to the one before it, and so what a change of section costs there.
enum class Link { fresh = 0, restart = 1, line = 4, sentence = 5, only_list = 6, list = 11 };

struct Step {
  Block* block = nullptr;
  Link link = Link::fresh;
  Scores scores{};
  Scores wording{};
};

const Lexicon<Cue>& cues() {
  static const Lexicon<Cue> all("wording.txt", {{"opens a duty", {Section::duties, 5, 1}},
                                                {"duty", {Section::duties, 6, 2}},
                                                {"opens a requirement", {Section::requirements, 6, 2}},
                                                {"only opens a requirement", {Section::requirements, 4, 0}},
                                                {"requirement", {Section::requirements, 4, 4}},
                                                {"hints at a requirement", {Section::requirements, 2, 1}},
                                                {"opens other text", {Section::other, 5, 0}},
                                                {"other", {Section::other, 6, 5}},
                                                {"hints at other text", {Section::other, 2, 2}},
                                                {"look-alikes", {}}});
  return all;
}

Scores wording_scores(std::string_view text) {
  constexpr std::size_t longest_label_bytes = 36;
  const std::size_t colon = text.substr(0, longest_label_bytes).find("：");
  const std::size_t after_label = colon == std::string_view::npos ? 0 : skip_spaces(text, colon + 3);
  Scores scores{};
  for (const auto& [cue, begin, end] : cues().find(text)) {
    const bool opens = begin == 0 || begin == after_label;
    // A clause that opens like an item tells a little, whatever its words count for elsewhere.
    const bool opens_clause =
        cue.opening > 0 && cue.section != Section::other && char_before(text, begin) == U'，';
    scores.of(cue.section) += opens ? cue.opening : std::max(cue.elsewhere, int{opens_clause});
  }
  for (int& score : scores) score = std::min(score, max_wording_score);
  scores.of(Section::bonus) = scores.of(Section::requirements);
  return scores;
}

Section section_of(Topic topic) {
  constexpr Section sections[] = {Section::duties,       Section::duties, Section::duties,
                                  Section::requirements, Section::bonus,  Section::other};
  return sections[static_cast<int>(topic)];
}

/// How many items of a list read as duties, and how many as requirements.
struct Leaning {
  int items = 0;
  int duties = 0;
  int requirements = 0;
};

Leaning leaning_of(std::span<const Block> blocks, std::span<Scores> wording) {
  constexpr int margin = 3;
  Leaning leaning;
  for (std::size_t index = 0; index < blocks.size() && !blocks[index].segment.is_heading; ++index) {
    if (blocks[index].segment.continues) continue;
    const int lead = wording[index].of(Section::duties) - wording[index].of(Section::requirements);
    ++leaning.items;
    leaning.duties += int{lead >= margin};
    leaning.requirements += int{lead <= -margin};
  }
  return leaning;
}

/// Authors swap the two headings, or use one of them twice. The list below then shows which was meant.
void correct_headings(std::span<Block> blocks, std::span<Scores> wording) {
  const auto headings_of = [&](Topic topic) {
    return std::ranges::count_if(blocks,
                                 [&](const Block& b) { return b.segment.is_heading && b.topic == topic; });
  };
  const auto of_duties = headings_of(Topic::duties);
  const auto of_requirements = headings_of(Topic::requirements);
  const bool is_repeated =
      std::min(of_duties, of_requirements) == 0 && std::max(of_duties, of_requirements) == 2;
  bool is_first = true;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    Block& block = blocks[index];
    const bool says_duties = block.topic == Topic::duties;
    if (!block.segment.is_heading || (!says_duties && block.topic != Topic::requirements)) continue;
    const Leaning leaning = leaning_of(blocks.subspan(index + 1), wording.subspan(index + 1));
    const int own = says_duties ? leaning.duties : leaning.requirements;
    const int other = says_duties ? leaning.requirements : leaning.duties;
    const bool is_out_of_order = is_repeated && std::exchange(is_first, false) != says_duties;
    const bool is_plain =
        of_duties > 0 && of_requirements > 0 && own == 0 && other >= 3 && other * 4 >= leaning.items * 3;
    if (is_plain || (is_out_of_order && other > 0 && other * 2 >= own))
      block.topic = says_duties ? Topic::requirements : Topic::duties;
  }
}

/// How many blocks of prose come before the list of duties that a description without a heading opens with.
std::size_t preamble_length(std::span<const Block> blocks, std::span<Scores> wording) {
  const auto list = std::ranges::find_if(blocks, [](const Block& block) {
    return block.segment.is_heading || block.marker.style != Style::none;
  });
  const auto length = static_cast<std::size_t>(list - blocks.begin());
  // A sentence alone more often sums up the job.
  if (length < 2 || list == blocks.end() || list->segment.is_heading || list->marker.number > 1) return 0;
  auto end =
      std::find_if(list + 1, blocks.end(), [](const Block& block) { return block.marker.number == 1; });
  const Leaning leaning = leaning_of({list, end}, wording.subspan(length));
  return leaning.duties > leaning.requirements ? length : 0;
}

/// Follows headings and numbering down the description.
class Outline {
 public:
  explicit Outline(std::span<const Block> blocks) {
    for (const Block& block : blocks) {
      has_duties_heading_ |=
          block.segment.is_heading && (block.topic == Topic::duties || block.topic == Topic::overview);
      duties_are_headed_ |= block.segment.is_heading && block.topic == Topic::duties;
      has_requirements_heading_ |= block.segment.is_heading && block.topic == Topic::requirements;
    }
  }

  void enter(const Block& heading) {
    // "6、加分项：…" ends where the list goes on with 7.
    if (heading.marker.number > 0 && heading.marker.follows(last_)) {
      interrupted_ = {topic_, heading.marker};
    } else {
      interrupted_ = {};
    }
    topic_ = heading.topic;
    firm_ = true;
    after_other_label_ = false;
    items_ = 0;
    last_ = {};
  }

  Link advance(const Block& block) {
    const Link link = link_to(block);
    if (block.marker.follows(interrupted_.second) && !block.marker.follows(last_)) {
      topic_ = std::exchange(interrupted_, {}).first;
    } else if (link == Link::restart) {
      firm_ = false;
    }
    if (topic_ == Topic::bonus && link == Link::restart && is_bracketed_title(block))
      topic_ = Topic::requirements;
    const bool unmarked = block.marker.style == Style::none;
    after_other_label_ =
        unmarked && (block.topic == Topic::other || (after_other_label_ && block.topic == Topic::none));
    if (!block.segment.continues && !block.segment.nested) last_ = block.marker;
    if (!block.segment.continues) last_nested_ = block.segment.nested ? block.marker : Marker{};
    after_comma_ = block.segment.text.ends_with("，");
    ++items_;
    // With no heading for the other section, one list may have to hold both.
    return link == Link::list && !block.segment.nested && !has_other_heading() ? Link::only_list : link;
  }

  void add_heading_score(const Block& block, Scores& scores) const {
    constexpr int under_heading = 6;
    constexpr int under_only_heading = 3;
    constexpr int past_its_list = 2;
    if (topic_ != Topic::bonus && block.topic != Topic::bonus) scores.of(Section::bonus) = impossible;
    // An author who gives only one heading often puts everything under it.
    const bool only_heading = (topic_ == Topic::duties && !has_requirements_heading_) ||
                              (topic_ == Topic::requirements && !has_duties_heading_);
    if (topic_ == Topic::none && duties_are_headed_) {
      scores.of(Section::other) += 1;
    } else if (topic_ == Topic::none || topic_ == Topic::overview) {
      scores.of(Section::duties) += 1;
    } else if (!firm_ || after_other_label_ || block.segment.continues) {
      scores.of(section_of(topic_)) += after_other_label_ ? 1 : past_its_list;
    } else {
      scores.of(section_of(topic_)) += only_heading ? under_only_heading : under_heading;
    }
  }

 private:
  bool has_other_heading() const {
    if (topic_ == Topic::requirements) return has_duties_heading_;
    return topic_ > Topic::requirements || has_requirements_heading_;
  }

  Link link_to(const Block& block) const {
    const Marker& marker = block.marker;
    if (items_ == 0) return Link::fresh;
    if (block.segment.continues) return Link::sentence;
    if (after_comma_ && marker.style == Style::none) return Link::restart;
    if (block.segment.nested) {
      if (last_nested_.style == Style::none) return Link::list;
      return marker.number > 1 ? Link::list : Link::sentence;
    }
    if (last_nested_.style != Style::none && marker.style == Style::none) return Link::restart;
    if (marker.style == last_.style && marker.number == 0) return Link::line;
    if (marker.number > 1 && last_.number > 0 && marker.number >= last_.number &&
        (marker.style == last_.style || marker.number == last_.number + 1))
      return Link::list;
    // A sentence of introduction does not use up its heading.
    return last_.style == Style::none && items_ <= 2 ? Link::fresh : Link::restart;
  }

  bool has_duties_heading_ = false;  ///< Or an overview.
  bool duties_are_headed_ = false;
  bool has_requirements_heading_ = false;
  bool after_other_label_ = false;  ///< In the lines from "薪资：…" to the next list.
  Topic topic_ = Topic::none;
  bool firm_ = false;         ///< Still in the first list under the heading.
  bool after_comma_ = false;  ///< The text is cut at a comma only where its subject changes.
  int items_ = 0;
  Marker last_;
  Marker last_nested_;
  std::pair<Topic, Marker> interrupted_{};
};

int change_cost(Section from, Section to, Link link) {
  constexpr int going_back = 3;
  constexpr int most_for_other_text = 5;
  if (link == Link::fresh) return 0;
  // Duties seldom come as two lists in a row.
  if (from == to) return link == Link::restart && from == Section::duties ? 1 : 0;
  const int cost = static_cast<int>(link);
  if (to == Section::other || from == Section::other)
    return std::min(cost, link >= Link::only_list ? most_for_other_text : most_for_other_text - 2);
  return to < from ? cost + going_back : cost;
}

void choose_best_path(std::span<Step> steps) {
  std::vector<std::array<std::size_t, section_count>> came_from(steps.size());
  Scores totals{};
  for (std::size_t index = 0; index < steps.size(); ++index) {
    Scores next{};
    for (std::size_t to = 0; to < section_count; ++to) {
      Scores arriving = totals;
      for (std::size_t from = 0; from < section_count; ++from) {
        arriving[from] -=
            change_cost(static_cast<Section>(from), static_cast<Section>(to), steps[index].link);
      }
      came_from[index][to] = arriving.best();
      next[to] = arriving[arriving.best()] + steps[index].scores[to];
    }
    totals = next;
  }
  std::size_t section = totals.best();
  for (std::size_t index = steps.size(); index-- > 0; section = came_from[index][section]) {
    steps[index].block->segment.likely_section = static_cast<Section>(section);
  }
}

/// Authors end a list with a word on pay or on how to apply.
void drop_asides(std::span<Step> steps) {
  constexpr int plain = 6;
  for (Step& step : steps) {
    Section& section = step.block->segment.likely_section;
    const int work = std::max(step.wording.of(Section::duties), step.wording.of(Section::requirements));
    if (step.wording.of(Section::other) >= plain && work == 0) section = Section::other;
  }
}

/// A plus is one wherever it stands. An item stays with its sub-items.
void set_pluses_apart(std::span<Step> steps) {
  for (std::size_t index = 0; index < steps.size(); ++index) {
    Segment& segment = steps[index].block->segment;
    const bool has_parts =
        !segment.nested && index + 1 < steps.size() && steps[index + 1].block->segment.nested;
    if (segment.likely_section != Section::other && !has_parts && is_only_a_plus(segment.text))
      segment.likely_section = Section::bonus;
  }
}

}  // namespace

void assign_sections(std::span<Block> blocks) {
  constexpr int preamble_score = 3;
  std::vector<Scores> wording(blocks.size());
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const Segment& segment = blocks[index].segment;
    if (!segment.is_heading) wording[index] = wording_scores(in_simplified(segment.text));
  }
  correct_headings(blocks, wording);
  const std::size_t preamble = preamble_length(blocks, wording);

  std::vector<Step> steps;
  Outline outline(blocks);
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    Block& block = blocks[index];
    if (block.segment.is_heading) {
      outline.enter(block);
      continue;
    }
    Step step{&block, outline.advance(block), wording[index], wording[index]};
    outline.add_heading_score(block, step.scores);
    if (index < preamble) step.scores.of(Section::other) += preamble_score;
    if (block.topic != Topic::none) {
      step.scores.of(section_of(block.topic)) += block.topic == Topic::duties ? label_score / 2 : label_score;
      if (block.topic == Topic::requirements) step.scores.of(Section::bonus) += label_score;
    }
    steps.push_back(step);
  }
  choose_best_path(steps);
  drop_asides(steps);
  set_pluses_apart(steps);
  // In a very short posting, the one sentence about the work also names the pay.
  if (std::ranges::all_of(
          steps, [](const Step& step) { return step.block->segment.likely_section == Section::other; })) {
    for (const Step& step : steps) {
      Scores scores = wording_scores(step.block->segment.text);
      scores.of(Section::other) = 0;
      if (step.block->topic != Topic::other)
        step.block->segment.likely_section = static_cast<Section>(scores.best());
    }
  }
}

bool opens_like_an_item(std::string_view text) {
  const auto found = cues().find(text);
  return !found.empty() && found[0].begin == 0 && found[0].meaning.section != Section::other &&
         found[0].meaning.opening >= 5;
}

bool has_posting_wording(std::string_view text) {
  return std::ranges::any_of(cues().find(text), [](const auto& word) {
    return (word.begin == 0 ? word.meaning.opening : word.meaning.elsewhere) >= 2;
  });
}

}  // namespace winnow::postings
