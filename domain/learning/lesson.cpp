#include "domain/learning/lesson.hpp"

#include <boost/json/parse.hpp>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/lists.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::learning {
namespace {

constexpr double usual_target = 0.95;

/// They are enough to tell what `learn` would save.
constexpr std::size_t most_examples_while_off = 20'000;

std::string label_of(const boost::json::value& value) {
  std::string label;
  text::append_json(label, value);
  return label;
}

/// From 0 to 1, and the same for a text on every node.
double draw_for(const declared::Document& document) {
  constexpr std::size_t digits = 8;
  return static_cast<double>(std::stoul(document.digest().substr(0, digits), nullptr, 16)) / 0x1p32;
}

std::size_t tokens_to_ask(const declared::Document& document) {
  constexpr std::size_t around_the_text = 16;
  std::size_t tokens = around_the_text;
  for (const auto& text : document.texts()) tokens += prompts::estimate_tokens(text.shown);
  return tokens;
}

}  // namespace

std::optional<Lesson> lesson_of(const declared::Schema& schema, const declared::Field& field) {
  if (field.many || (field.type != declared::Type::choice && field.type != declared::Type::boolean))
    return std::nullopt;
  return Lesson{text::digest_of({field.digest, joined(schema.from, "\n")}), field.name,
                field.learn.value_or(usual_target), field.learn.has_value()};
}

TaughtExample example_of(const declared::Document& document, const boost::json::value& value,
                         std::string_view teacher) {
  const std::string start = joined(
      document.texts(), "\n", [](const auto& text) { return text::first_chars(text.shown, example_chars); });
  return {document.digest(),
          {text::storable(text::first_chars(start, example_chars)), label_of(value)},
          std::string(teacher)};
}

Turn::Turn(declared::Extraction& extraction, const Learned& learned, std::span<const std::string> models) {
  const declared::Document& document = extraction.document();
  if (document.texts().empty() || document.is_too_long()) return;
  const std::vector<const declared::Field*> open = extraction.open_fields(models);
  std::vector<std::pair<const declared::Field*, std::size_t>> sure;
  for (const declared::Field& field : extraction.schema().fields) {
    auto lesson = lesson_of(extraction.schema(), field);
    if (!lesson) continue;
    const Trained* trained = find_in(learned, lesson->key);
    if (!lesson->is_on && trained != nullptr && trained->examples >= most_examples_while_off) continue;
    Open& each = fields_.emplace_back(Open{{std::move(*lesson), example_of(document, nullptr, "")}});
    each.is_decided = std::ranges::count(open, &field) == 0;
    if (each.is_decided) continue;
    each.note.tokens = tokens_to_ask(document) / open.size();
    TaughtExample& taught = *each.note.example;
    taught.is_audit =
        !models.empty() &&
        draw_for(document) < audit_share(trained != nullptr ? trained->certificate : Certificate());
    if (trained == nullptr || !trained->classifier || trained->certificate.target < each.note.lesson.target)
      continue;
    const Guess guess = trained->classifier->guess(taught.example.text);
    if (trained->certificate.covers(guess)) each.guess = guess.label;
    if (each.guess && each.note.lesson.is_on && !taught.is_audit)
      sure.emplace_back(&field, fields_.size() - 1);
  }
  if (!models.empty() && sure.size() < open.size()) return;
  for (const auto& [field, index] : sure) {
    extraction.take_from_classifier(*field, boost::json::parse(*fields_[index].guess));
    fields_[index].note.is_answered_locally = true;
  }
}

std::vector<Note> Turn::notes(const declared::Result& result) const {
  std::vector<Note> notes;
  for (const auto& [begun, guess, was_decided] : fields_) {
    const std::string& field = begun.lesson.field;
    const bool is_by_person = result.is_by(field, declared::deciders::person);
    // Its own answers teach nothing, nor does one that was refused.
    const bool is_by_model = !was_decided && result.is_by(field, declared::deciders::model) &&
                             std::ranges::none_of(result.findings, [&](const gate::Finding& finding) {
                               return declared::is_about(finding, field);
                             });
    if (!is_by_person && !is_by_model && !begun.is_answered_locally) continue;
    Note& note = notes.emplace_back(begun);
    if (note.is_answered_locally) {
      note.example.reset();
      continue;
    }
    TaughtExample& taught = *note.example;
    taught.example.label = label_of(result.fields.at(field));
    taught.teacher = is_by_person ? teachers::person : result.model_of(field);
    if (taught.is_audit && guess) taught.agreed = *guess == taught.example.label;
  }
  return notes;
}

}  // namespace winnow::learning
