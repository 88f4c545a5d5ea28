#include "domain/jobs/questions/posting_extras.hpp"

#include "domain/extraction/declared/instructions.hpp"
#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::prompts {
namespace {

constexpr std::size_t longest_extra_column = 400;

bool is_in_question(const declared::Document::Text& text) {
  return text.field == "job_title" || text.field == "description";
}

bool fits_head(const declared::Document::Text& text) {
  return is_in_question(text) || text::char_count(text.shown) <= longest_extra_column;
}

/// Where each numbered line of the posting stands in its description. One that cleaning has changed is empty.
declared::Part places_of(const std::vector<Segment>& segments, const declared::Document& document) {
  const auto& texts = document.texts();
  const std::size_t index =
      std::ranges::find(texts, "description", &declared::Document::Text::field) - texts.begin();
  declared::Part lines;
  if (index == texts.size()) return lines;
  for (std::size_t at = 0; const Segment& segment : segments) {
    const std::string_view rest = std::string_view(texts[index].shown).substr(at);
    auto found = declared::find_words(rest, segment.text, declared::Match::exact);
    if (found.empty()) found = declared::find_words(rest, segment.text, declared::Match::folded);
    const gate::Span span = found.empty() ? gate::Span() : found.front();
    lines.push_back({index, {at + span.begin, at + span.end}});
    at += span.end;
  }
  return lines;
}

}  // namespace

PostingExtras::PostingExtras(std::optional<declared::Schema> schema, const declared::Models& models) {
  if (!schema) return;
  fields_ = std::move(schema->fields);
  instructions_ = fmt::format(
      "\n\nEach answer about a job must also have \"{}\": a json object with those of the fields below that "
      "the "
      "posting states, or {{}}. Never guess.\n\nFIELDS\n{}",
      key, declared::instructions_for(fields_, !models.get_json_schema));
}

void PostingExtras::add_instructions(Prefix& prefix) const {
  prefix.text += instructions_;
  prefix.tokens += estimate_tokens(instructions_);
}

void PostingExtras::add_output(Size& size, bool is_first) const {
  if (!fields_.empty()) declared::add_output(size, fields_, is_first);
}

std::string PostingExtras::head(const jobs::OpenExtras* extras) const {
  std::string lines;
  if (extras == nullptr || fields_.empty()) return lines;
  for (const auto& text : extras->extraction.document().texts()) {
    if (!is_in_question(text) && fits_head(text))
      lines += fmt::format("also {}: {}\n", one_line(text.field, declared::limits::name_chars),
                           one_line(text.shown, longest_extra_column));
  }
  return lines;
}

void PostingExtras::keep(const jobs::OpenExtras* extras, const Fields& answer, std::size_t first_line,
                         Fields& checked) const {
  const boost::json::value* values = answer.whole(key);
  if (extras == nullptr || values == nullptr || !values->is_object()) return;
  const declared::Document& document = extras->extraction.document();
  if (!std::ranges::all_of(document.texts(), fits_head)) return;
  checked.put(key, records::text_of(values->get_object()));
  checked.put("extra_about", asked_about(document));
  checked.put("extra_line", static_cast<std::int64_t>(first_line));
}

void PostingExtras::take(declared::Extraction& extraction, const Fields& checked,
                         const std::vector<Segment>& segments, const std::string& model,
                         std::span<const std::string> models) const {
  const declared::Document& document = extraction.document();
  if (checked.text("extra_about") != asked_about(document)) return;
  const declared::Part whole = document.lines(false);
  const declared::Part lines =
      declared::needs_line_numbers(fields_) ? places_of(segments, document) : declared::Part();
  std::vector<declared::Said> said(fields_.size());
  const auto first_line = static_cast<std::size_t>(checked.number("extra_line").value_or(1));
  declared::Checker(document, whole, extraction.parsers(), {.first_line = first_line, .numbered = &lines})
      .check(fields_, records::object_in(checked.text(key)), said);
  for (const declared::Field* open : extraction.open_fields(models)) {
    const auto asked = std::ranges::find(fields_, open->digest, &declared::Field::digest);
    if (asked != fields_.end())
      extraction.take_from_model(*open, std::move(said[asked - fields_.begin()]), model);
  }
}

std::string PostingExtras::asked_about(const declared::Document& document) const {
  return text::digest_of({instructions_, document.digest()});
}

}  // namespace winnow::prompts
