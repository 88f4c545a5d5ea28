#pragma once

#include <string>
#include <vector>

#include "domain/postings/posting.hpp"

namespace winnow::prompts {

/// The labelled lines above the description: title, company, and the columns that code could not read.
std::string posting_head(const PreparedPosting& posting);

/// A description as the numbered lines of a request. An over-long one has its lines cut short, and then
/// lets one line stand for several segments. Only what the model sees is shortened: an answer still
/// selects whole segments.
class PostingLines {
 public:
  PostingLines(const std::vector<Segment>& segments, std::size_t max_tokens);

  std::size_t size() const { return lines_.size(); }
  std::size_t tokens() const { return tokens_; }
  std::string numbered(std::size_t first_number) const;

  /// Gives each segment the mark of its line.
  std::string spread(std::string_view line_marks) const;

 private:
  struct Line {
    std::string text;  ///< All that follows the number.
    std::size_t segments = 1;
  };

  void lay_out(const std::vector<Segment>& segments, std::size_t max_chars, std::size_t max_segments);

  std::vector<Line> lines_;
  std::size_t tokens_ = 0;
};

/// Zero-based lines from such as "12-15,18". Throws BadAnswer for any outside the `count` from `first`.
std::vector<std::size_t> lines_named(std::string_view ranges, std::size_t first, std::size_t count);

}  // namespace winnow::prompts
