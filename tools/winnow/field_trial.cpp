#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <iostream>

#include "domain/extraction/declared/scoring.hpp"
#include "domain/gate/rule_base.hpp"
#include "domain/json.hpp"
#include "infra/files/writer.hpp"
#include "tools/winnow/model_trial.hpp"
#include "tools/winnow/schema_options.hpp"
#include "tools/winnow/summary.hpp"

// `eval --schema`
namespace winnow::cli {
namespace {

bool has_labels(const files::Item& item) {
  return item.record.contains("labels");
}

/// The whole file is checked before anything is spent.
std::vector<files::Item> records_to_try(const Arguments& arguments, const declared::Schema& schema) {
  if (!arguments.has("FILE")) throw UsageError("--schema needs a FILE");
  std::vector<files::Item> items;
  const auto limit = [&] {
    return arguments.number("--limit").value_or(has_labels(items.front()) ? INT64_MAX
                                                                          : default_unlabelled_rows);
  };
  const auto unreadable = for_each_document(arguments, schema, [&](files::Item& item) {
    const auto fault = [&](std::string_view what) {
      return UsageError(fmt::format("{}:{}: {}", *arguments.text("FILE"), item.line, what));
    };
    if (!items.empty() && has_labels(item) != has_labels(items.front()))
      throw fault("only some of the records have \"labels\"");
    if (has_labels(item) && !item.record.at("labels").is_object())
      throw fault("\"labels\" must be an object");
    for (const auto& label : has_labels(item) ? item.record.at("labels").get_object() : json::object()) {
      if (gate::find_named(schema.fields, label.key()) == nullptr)
        throw fault(printable(fmt::format("the schema has no field \"{}\"", std::string_view(label.key()))));
    }
    items.push_back(std::move(item));
    return std::ssize(items) < limit();
  });
  if (items.empty() || unreadable > 0)
    throw UsageError(*arguments.text("FILE") +
                     (items.empty() ? " has no records" : " has lines that cannot be read"));
  return items;
}

/// Each record's values. One that got no answer has none.
using FieldValues = std::vector<std::optional<json::object>>;

FieldValues values_by(const eval::Model& model, const std::vector<files::Item>& items,
                      const std::shared_ptr<const declared::Schema>& schema,
                      const records::ExtractionContext& context) {
  std::vector<prompts::Step> steps;
  steps.reserve(items.size());
  for (const files::Item& item : items) {
    steps.push_back(declared::extract(
        records::extraction_of(schema, item.record, context), context.extractor.get(), kinds::extract,
        [](declared::Result result) { return outcome::Done{std::move(result.fields)}; }));
  }
  eval::ask_all(steps, model);
  FieldValues values;
  for (const prompts::Step& step : steps) {
    const auto* fields = product_of<json::object>(std::get<Outcome::Result>(step));
    values.push_back(fields != nullptr ? std::optional(*fields) : std::nullopt);
  }
  return values;
}

json::object score_json(const declared::Score& score) {
  return {{"right", score.right},
          {"wrong", score.wrong},
          {"omitted", score.omitted},
          {"invented", score.invented},
          {"precision", score.precision()},
          {"recall", score.recall()},
          {"f1", score.f1()}};
}

std::string score_line(std::string_view name, const declared::Score& score) {
  return fmt::format("{:<24}{:>7}{:>7}{:>9}{:>10}{:>10.1f}%{:>7.1f}%{:>7.1f}%\n", name, score.right,
                     score.wrong, score.omitted, score.invented, score.precision() * 100,
                     score.recall() * 100, score.f1() * 100);
}

void print_scores(const Arguments& arguments, const declared::Schema& schema,
                  const declared::Scorecard& scores, const FieldValues& values, const ModelTrial& trial,
                  std::string_view model) {
  const auto unanswered = std::ranges::count(values, false, &std::optional<json::object>::has_value);
  std::string text = fmt::format(
      "Model: {}. {} records, {} without an answer.\n\n{:<24}{:>7}{:>7}{:>9}{:>10}{:>11}{:>8}{:>8}\n", model,
      values.size(), unanswered, "field", "right", "wrong", "omitted", "invented", "precision", "recall",
      "F1");
  json::object fields;
  for (std::size_t index = 0; const declared::Score& score : scores.by_field()) {
    const std::string& name = schema.fields[index++].name;
    fields[name] = score_json(score);
    text += score_line(name, score);
  }
  text += score_line("all", scores.total()) + trial.spending_text(values.size(), "records");
  json::array worst;
  for (const auto& [line, field, expected, actual] :
       scores.mismatches() | std::views::take(arguments.number("--worst").value_or(10))) {
    text += fmt::format("{}line {}, {}\n  expected: {}\n  got:      {}\n",
                        worst.empty() ? "\nThe first disagreements:\n" : "", line, field,
                        expected.is_null() ? "(nothing)" : files::as_text(expected),
                        actual.is_null() ? "(nothing)" : files::as_text(actual));
    worst.push_back({{"line", line}, {"field", field}, {"expected", expected}, {"actual", actual}});
  }
  json::object report{{"model", model},   {"records", values.size()},          {"unanswered", unanswered},
                      {"fields", fields}, {"all", score_json(scores.total())}, {"worst", worst}};
  trial.add_spending(report);
  std::cout << (arguments.has("--json") ? json::serialize(report) + '\n' : printable(text));
}

}  // namespace

int evaluate_fields(const Arguments& arguments, const TrialSetup& setup) {
  if (arguments.text("--engine").value_or("model") != "model")
    throw UsageError("--schema scores only a model");
  const auto schema = schema_from(arguments);
  const std::vector<files::Item> items = records_to_try(arguments, *schema);
  ModelTrial trial(setup);
  const auto run = [&](std::optional<std::size_t> pack_size) {
    return values_by(trial.model(pack_size), items, schema, setup.extraction_by(trial.topics()));
  };
  const FieldValues values = run(has_labels(items.front()) ? std::nullopt : std::optional<std::size_t>(1));
  if (!has_labels(items.front())) {
    print_pack_advice(arguments, setup, trial, items.size(), [&](std::size_t pack_size) {
      declared::Scorecard scores(*schema);
      for (std::size_t row = 0; const auto& again : run(pack_size)) {
        if (const auto& first = values[row++]) scores.add(0, *first, again.value_or(json::object()));
      }
      return scores.total().f1();
    });
    return 0;
  }
  declared::Scorecard scores(*schema);
  for (std::size_t row = 0; row < items.size(); ++row) {
    // What was never asked says nothing of the model.
    if (values[row] || !trial.stopped())
      scores.add(items[row].line, items[row].record.at("labels").get_object(),
                 values[row].value_or(json::object()));
  }
  print_scores(arguments, *schema, scores, values, trial, setup.endpoint->model);
  if (trial.stopped())
    throw std::runtime_error("it stopped early, and scored only the answered records: " + *trial.stopped());
  return 0;
}

}  // namespace winnow::cli
