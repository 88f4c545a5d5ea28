#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "domain/jobs/postings/posting.hpp"

namespace winnow::prompts {

/// The labelled lines above the description: title, company, and the columns that code could not read.
std::string posting_head(const PreparedPosting& posting);

/// A description as the numbered lines of a request. An over-long one has its lines cut short, and then
/// lets one line stand for several segments. Only what the model sees is shortened: an answer still
/// selects whole segments.
class PostingLines {
 public:
  PostingLines() = default;
  PostingLines(const std::vector<Segment>& segments, std::size_t max_tokens);

  std::size_t size() const { return spans_.size(); }
  std::size_t tokens() const { return tokens_; }

  /// Whether nothing is cut or left out.
  bool is_whole() const { return is_whole_; }

  /// Given the same segments again.
  void append_numbered(std::string& text, const std::vector<Segment>& segments,
                       std::size_t first_number) const;

  std::size_t line_of(std::size_t segment) const;

  /// Gives each segment the mark of its line.
  std::string spread(std::string_view line_marks) const;

 private:
  void lay_out(const std::vector<Segment>& segments, std::size_t max_segments);

  /// All that follows a line's number.
  void append_line(std::string& text, const Segment& first) const;

  std::vector<std::uint32_t> spans_;  ///< How many segments each line stands for.
  std::size_t max_chars_ = 0;
  std::size_t tokens_ = 0;
  bool is_whole_ = true;
};

}  // namespace winnow::prompts
