#include "domain/learning/lesson.hpp"

#include <boost/json/parse.hpp>

#include "domain/extraction/prompts/tokens.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::learning {
namespace {

constexpr double usual_target = 0.95;

/// They are enough to tell what `learn` would save.
constexpr std::size_t most_examples_while_off = 20'000;

bool is_learnable(const declared::Field& field) {
  return !field.many && (field.type == declared::Type::choice || field.type == declared::Type::boolean);
}

/// A call is saved only if the classifiers are sure of every field, and each keeps its own examples.
bool could_save_calls(const declared::Schema& schema) {
  constexpr std::size_t most_fields = 8;
  return schema.fields.size() <= most_fields && std::ranges::all_of(schema.fields, is_learnable);
}

/// That a required field has no value is an answer like any other.
bool was_refused(const declared::Result& result, std::string_view field) {
  return result.fields.at(field).is_null() &&
         std::ranges::any_of(result.findings, [&](const gate::Finding& finding) {
           return declared::is_about(finding, field) && finding.message.code != Code::required_missing;
         });
}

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

std::optional<Lesson> lesson_of(const declared::Schema& schema, const declared::Field& field,
                                Schemas others) {
  if (!is_learnable(field)) return std::nullopt;
  std::optional<double> target = field.learn;
  for (const declared::Schema* other : others) {
    const declared::Field* same = find_by(other->fields, field.digest, &declared::Field::digest);
    if (same != nullptr && other->from == schema.from) target = std::max(target, same->learn);
  }
  return Lesson{text::digest_of({field.digest, joined(schema.from, "\n")}), field.name,
                target.value_or(usual_target), target.has_value()};
}

TaughtExample example_of(const declared::Document& document, const boost::json::value& value,
                         std::string_view teacher) {
  const std::string start = joined(
      document.texts(), "\n", [](const auto& text) { return text::first_chars(text.shown, example_chars); });
  return {document.digest(),
          {text::storable(text::first_chars(start, example_chars)), label_of(value)},
          std::string(teacher)};
}

Turn::Turn(declared::Extraction& extraction, const Learned& learned, std::span<const std::string> models,
           Schemas others) {
  const declared::Document& document = extraction.document();
  if (document.texts().empty() || document.is_too_long()) return;
  const std::vector<const declared::Field*> open = extraction.open_fields(models);
  std::vector<std::pair<const declared::Field*, std::size_t>> sure;
  for (const declared::Field& field : extraction.schema().fields) {
    if (!field.learn && !could_save_calls(extraction.schema())) continue;
    auto lesson = lesson_of(extraction.schema(), field, others);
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
    if (trained == nullptr || !trained->classifier ||
        trained->certificate.target < field.learn.value_or(each.note.lesson.target))
      continue;
    const Guess guess = trained->classifier->guess(taught.example.text);
    if (trained->certificate.covers(guess)) each.guess = guess.label;
    if (each.guess && field.learn && !taught.is_audit) sure.emplace_back(&field, fields_.size() - 1);
  }
  if (!models.empty() && sure.size() < open.size()) return;
  for (const auto& [field, index] : sure) {
    if (models.empty()) {
      extraction.take_from_code(*field);
      if (extraction.result().is_by(field->name, declared::deciders::code)) continue;
    }
    extraction.take_from_classifier(*field, boost::json::parse(*fields_[index].guess));
    fields_[index].note.is_answered_locally = true;
  }
}

std::vector<Note> Turn::notes(const declared::Result& result) const {
  std::vector<Note> notes;
  for (const auto& [begun, guess, was_decided] : fields_) {
    const std::string& field = begun.lesson.field;
    const bool is_by_person = result.is_by(field, declared::deciders::person);
    const bool is_by_model = !was_decided && result.is_by(field, declared::deciders::model);
    if (!is_by_person && !is_by_model && !begun.is_answered_locally) continue;
    Note& note = notes.emplace_back(begun);
    // Its own answers teach nothing.
    if (note.is_answered_locally) {
      note.example.reset();
      continue;
    }
    TaughtExample& taught = *note.example;
    // Audits that left out any kind of answer would promise too much.
    taught.example.label =
        was_refused(result, field) ? std::string(refused_label) : label_of(result.fields.at(field));
    taught.teacher = is_by_person ? teachers::person : result.model_of(field);
    if (taught.is_audit && guess) taught.agreed = *guess == taught.example.label;
  }
  return notes;
}

}  // namespace winnow::learning
