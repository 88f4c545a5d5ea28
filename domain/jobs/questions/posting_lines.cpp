#include "domain/jobs/questions/posting_lines.hpp"

#include <fmt/core.h>

#include "domain/extraction/prompts/fields.hpp"
#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

constexpr std::size_t longest_column = 80;
constexpr std::size_t longest_line = 400;
constexpr std::size_t shortest_line = 25;

/// Up to this many segments a line, a heading still gets a line to itself.
constexpr std::size_t headings_kept_until = 64;

}  // namespace

std::string posting_head(const PreparedPosting& posting) {
  std::string head;
  const auto add = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) head += fmt::format("{}: {}\n", label, one_line(value, longest_column));
  };
  const auto& company = posting.company;
  add("title", posting.title);
  if (!company.anonymous) {
    const bool shortened = !company.short_name.empty() && company.short_name != company.raw;
    add("company", shortened ? company.raw + " => " + company.short_name : company.raw);
  }
  add("salary", posting.unread.salary);
  add("location", posting.unread.location);
  add("education", posting.unread.education);
  add("experience", posting.unread.experience);
  return head;
}

PostingLines::PostingLines(const std::vector<Segment>& segments, std::size_t max_tokens)
    : max_chars_(longest_line) {
  std::size_t max_segments = 1;
  lay_out(segments, max_segments);
  while (tokens_ > max_tokens && (max_chars_ > shortest_line || spans_.size() > 1)) {
    if (max_chars_ > shortest_line)
      max_chars_ /= 2;
    else
      max_segments *= 2;
    lay_out(segments, max_segments);
  }
  is_whole_ = max_segments == 1 && std::ranges::all_of(segments, [&](const Segment& segment) {
                return segment.text.size() <= max_chars_ || text::char_count(segment.text) <= max_chars_;
              });
}

void PostingLines::lay_out(const std::vector<Segment>& segments, std::size_t max_segments) {
  spans_.clear();
  spans_.reserve(segments.size());
  tokens_ = 0;
  bool after_heading = false;
  std::string line;
  for (const auto& segment : segments) {
    const bool at_heading = (segment.is_heading || after_heading) && max_segments <= headings_kept_until;
    after_heading = segment.is_heading;
    if (!spans_.empty() && spans_.back() < max_segments && !at_heading) {
      ++spans_.back();
      continue;
    }
    spans_.push_back(1);
    line.clear();
    append_line(line, segment);
    tokens_ += 1 + estimate_tokens(line);
  }
}

void PostingLines::append_line(std::string& text, const Segment& first) const {
  const char* item = first.continues ? "+" : "|";
  text.append(first.is_heading ? "|# " : item).append(one_line(first.text, max_chars_)).push_back('\n');
}

void PostingLines::append_numbered(std::string& text, const std::vector<Segment>& segments,
                                   std::size_t first_number) const {
  std::size_t segment = 0;
  for (const auto span : spans_) {
    append_line(text.append(std::to_string(first_number++)), segments.at(segment));
    segment += span;
  }
}

std::size_t PostingLines::line_of(std::size_t segment) const {
  std::size_t line = 0;
  for (; segment >= spans_.at(line); ++line) segment -= spans_[line];
  return line;
}

std::string PostingLines::spread(std::string_view line_marks) const {
  std::string marks;
  for (std::size_t line = 0; line < spans_.size(); ++line) marks.append(spans_[line], line_marks.at(line));
  return marks;
}

}  // namespace winnow::prompts
