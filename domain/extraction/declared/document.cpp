#include "domain/extraction/declared/document.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/gate/judgement.hpp"
#include "domain/json.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/html.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

constexpr std::size_t longest_line_bytes = 1'200;

/// They differ between two crawls of one page, or hold the answers.
constexpr auto bookkeeping =
    std::to_array<std::string_view>({"id", "url", "detail_url", "site_id", "gather_time", "insert_time",
                                     "data_type", "collector_id", "owner_id", "time_zone", "labels"});

bool is_read_by_default(const json::key_value_pair& entry) {
  const std::string_view name = entry.key();
  return !name.starts_with('_') && std::ranges::count(bookkeeping, name) == 0 &&
         (entry.value().is_primitive() || gate::is_list_of_texts(entry.value()));
}

std::vector<Document::Text> texts_of(const Schema& schema, const json::object& arrived,
                                     const json::object& repaired) {
  std::vector<std::string_view> names(schema.from.begin(), schema.from.end());
  for (const auto& entry : repaired) {
    if (schema.from.empty() && is_read_by_default(entry)) names.emplace_back(entry.key());
  }
  std::vector<Document::Text> texts;
  for (const std::string_view name : names) {
    Document::Text text{std::string(name), text::html_to_text(gate::field_text(repaired, name))};
    if (std::string original = gate::field_text(arrived, name); original != text.shown)
      text.arrived = std::move(original);
    if (!text::trim(text.shown).empty()) texts.push_back(std::move(text));
  }
  return texts;
}

/// The first sentence or, of an endless one, as much as a line holds.
std::string_view first_sentence(std::string_view paragraph) {
  static const RE2 sentence_end(R"re(([。！？；][”’」）]?|[a-z0-9)"][.!?] ))re");
  std::size_t most = std::min(paragraph.size(), longest_line_bytes);
  while (most < paragraph.size() && (static_cast<unsigned char>(paragraph[most]) & 0xC0U) == 0x80U) --most;
  const std::string_view start = paragraph.substr(0, most);
  re2::StringPiece end;
  if (RE2::PartialMatch(start, sentence_end, &end))
    return start.substr(0, end.data() + end.size() - start.data());
  if (most == paragraph.size()) return start;
  for (const std::string_view pause : {"，", ", ", " "}) {
    if (const std::size_t at = start.rfind(pause); at != std::string_view::npos && at > most / 2)
      return start.substr(0, at + pause.size());
  }
  return start;
}

bool is_title(const Document::Text& text) {
  constexpr std::size_t longest_bytes = 400;
  static const RE2 name("(?i).*(?:title|headline|标题)");
  return text.shown.size() <= longest_bytes && RE2::FullMatch(text.field, name);
}

bool looks_like_heading(std::string_view line) {
  constexpr std::size_t longest_bytes = 90;
  static const RE2 heading(
      R"(^(?:#+ |第.{1,4}[章节条部]|[一二三四五六七八九十]+[、.．]|\d+[、.．] ?\D|【)|[:：]$)");
  return line.size() <= longest_bytes && RE2::PartialMatch(line, heading);
}

}  // namespace

Document::Document(const Schema& schema, const json::object& arrived, const json::object& repaired)
    : Document(texts_of(schema, arrived, repaired)) {}

Document::Document(std::vector<Text> texts) : texts_(std::move(texts)) {
  for (const Text& text : texts_) digest_ = text::digest_of({digest_, text.field, text.shown});
}

bool Document::is_too_long() const {
  std::size_t chars = 0;
  for (const Text& text : texts_) chars += text::char_count(text.shown);
  return chars > limits::document_chars;
}

Part Document::lines(bool by_sentence) const {
  Part lines;
  for (std::size_t index = 0; index < texts_.size(); ++index) {
    const std::string& shown = texts_[index].shown;
    for (std::string_view paragraph : text::split(shown, '\n')) {
      const bool is_cut = by_sentence || paragraph.size() > longest_line_bytes;
      while (!paragraph.empty()) {
        const std::string_view line = is_cut ? first_sentence(paragraph) : paragraph;
        if (const auto words = text::trim(line); !words.empty())
          lines.push_back({index, gate::span_of(words, shown)});
        paragraph.remove_prefix(line.size());
      }
    }
  }
  return lines;
}

std::vector<Part> Document::parts(bool by_sentence, std::size_t most_tokens) const {
  Part body = lines(by_sentence);
  const std::size_t title = std::ranges::find_if(texts_, is_title) - texts_.begin();
  const auto is_of_title = [&](const Excerpt& line) { return line.text == title; };
  Part head;
  std::ranges::copy_if(body, std::back_inserter(head), is_of_title);
  std::erase_if(body, is_of_title);

  std::vector<Part> parts;
  for (std::size_t first = 0; first < body.size() || parts.empty();) {
    std::size_t end = first;
    std::size_t cut = first;
    int cut_rank = 0;
    for (std::size_t tokens = 0; end < body.size(); ++end) {
      // In the second half of a part, the last of the best places is where the next one starts.
      if (end > first && tokens >= most_tokens / 2) {
        const int rank = continues(body[end - 1], body[end]) ? 0 : looks_like_heading(of(body[end])) ? 2 : 1;
        if (rank >= cut_rank) std::tie(cut, cut_rank) = std::pair(end, rank);
      }
      tokens += prompts::estimate_tokens(of(body[end])) + 2;
      if (tokens > most_tokens && end > first) break;
    }
    if (end < body.size() && cut > first) end = cut;
    Part& part = parts.emplace_back(head);
    part.insert(part.end(), body.begin() + first, body.begin() + end);
    first = end;
  }
  return parts;
}

bool Document::continues(const Excerpt& before, const Excerpt& line) const {
  return before.text == line.text && before.span.end <= line.span.begin &&
         !text::contains(of({line.text, {before.span.end, line.span.begin}}), "\n");
}

std::string Document::shown(const Part& part, std::optional<std::size_t> first_number) const {
  std::string shown;
  for (std::size_t index = 0; index < part.size(); ++index) {
    const Excerpt& line = part[index];
    const bool starts_text = index == 0 || part[index - 1].text != line.text;
    if (starts_text) {
      std::string label = prompts::one_line(texts_[line.text].field, limits::name_chars);
      std::ranges::replace(label, '#', '_');
      shown.append("\n").append(label).append(first_number ? ":" : ": ");
    }
    if (first_number) {
      shown.append("\n").append(std::to_string(*first_number + index)).append("|");
    } else if (!starts_text) {
      const Excerpt& before = part[index - 1];
      shown += !continues(before, line) ? "\n|" : before.span.end < line.span.begin ? " " : "";
    }
    // Joined, two lines must not spell a chat template's token either.
    shown += prompts::one_line(of(line), SIZE_MAX);
    if (shown.ends_with('<')) shown += ' ';
  }
  return shown;
}

}  // namespace winnow::declared
