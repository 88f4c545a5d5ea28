#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "domain/jobs/dictionaries/data_files.hpp"
#include "domain/jobs/dictionaries/lexicon.hpp"

namespace winnow::dictionaries {

/// The occupations that Winnow can recognise: the leaves of the starter tree, with their words.
/// They are scored without regard to the tree in use, onto which CategoryFinder maps them.
class Occupations {
 public:
  struct Occupation {
    std::string_view name;
    std::string_view group;
    std::vector<Word> aliases;  ///< The most typical first.
    std::size_t first_of_group = 0;
  };

  struct Reading {
    std::vector<float> scores;   ///< One for each occupation; about 1 for the one that a title names.
    std::size_t head_begin = 0;  ///< The title's head noun; empty if it has none that is known.
    std::size_t head_end = 0;
    std::vector<Hit> whole_words;  ///< The title's ranks and long fillers.

    /// 弱电工程师 holds no 电工, and 电子厂长白班 no 厂长.
    bool cuts_a_word(std::string_view title, const Hit& hit) const;
  };

  static const Occupations& instance();

  const std::vector<Occupation>& all() const { return occupations_; }

  /// The title without the grades that stand between its words.
  std::string without_grades(std::string_view title) const;

  Reading read(std::string_view title, std::string_view body) const;

 private:
  enum class Use { alias, broad, doubtful, keyword, title_keyword };

  struct Sense {
    std::size_t occupation;
    Use use;
  };

  struct Term {
    std::vector<Sense> senses;
    bool rank = false;    ///< Names a post but no occupation: 工程师, 主管.
    bool filler = false;  ///< Says nothing of the work: 高级, 双休.
    bool grade = false;   ///< A filler that may stand inside a job's name: 高级 in 前端高级架构师.

    bool can_head() const;
  };

  struct Head;

  Occupations();

  void add_sense(std::string_view phrase, Sense sense);
  bool stands_for_group(std::size_t occupation) const;
  std::size_t group_of(std::size_t occupation) const { return occupations_[occupation].first_of_group; }
  void raise_group(std::size_t occupation, float score, std::vector<float>& scores) const;
  std::vector<Hit> title_terms(std::string_view title, Reading& reading) const;
  Head head_of(std::string_view title, const std::vector<Hit>& terms) const;
  void score_title(std::string_view title, Reading& reading) const;
  void settle_ambiguous_head(const Hit& head, const std::vector<Hit>& terms,
                             std::vector<float>& scores) const;
  void score_body(std::string_view body, std::vector<float>& scores) const;

  std::vector<Occupation> occupations_;
  Lexicon<Term> terms_;
};

}  // namespace winnow::dictionaries
