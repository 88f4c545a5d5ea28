#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <iostream>

#include "domain/errors.hpp"
#include "domain/jobs/eval/scoring.hpp"
#include "domain/jobs/eval/trial.hpp"
#include "infra/files/postings.hpp"
#include "infra/files/reader.hpp"
#include "infra/log.hpp"
#include "infra/store/jobs/cleaned_rows.hpp"
#include "tools/winnow/model_trial.hpp"
#include "tools/winnow/schema_options.hpp"

namespace winnow::cli {
namespace {

namespace json = boost::json;

constexpr std::int64_t default_rows = 200;
constexpr std::int64_t most_rows = 100'000;

struct LabelledSet {
  bool is_from_database = false;
  bool has_labels = true;
  std::vector<std::int64_t> lines;  ///< Or the rows' ids.
  std::vector<RawPosting> postings;
  std::vector<eval::Labels> labels;
  std::vector<eval::Labels> results;  ///< Another program's, where the file has them.
  std::size_t unknown_names = 0;

  const char* place() const { return is_from_database ? "row" : "line"; }
};

struct Evaluation {
  std::string engine;
  eval::Scorecard scores;
  std::size_t unanswered = 0;
  std::optional<ModelTrial> trial;

  bool has_stopped() const { return trial && trial->stopped(); }
};

/// The whole file is checked before anything is spent.
LabelledSet read_set(const Arguments& arguments, const Dictionaries& dictionaries) {
  auto limit = arguments.number("--limit").value_or(INT64_MAX);
  files::Reader reader(*arguments.text("FILE"), {.columns = files::posting_columns()});
  LabelledSet set;
  for (auto item = reader.next(); item && std::ssize(set.lines) < limit; item = reader.next()) {
    try {
      if (!item->problem.empty()) throw std::invalid_argument(item->problem);
      const auto* labels = item->record.if_contains("labels");
      if (set.lines.empty()) set.has_labels = labels != nullptr;
      if (set.has_labels != (labels != nullptr))
        throw std::invalid_argument(set.has_labels ? "the posting has no \"labels\""
                                                   : "only some postings have \"labels\"");
      if (!set.has_labels) limit = arguments.number("--limit").value_or(default_unlabelled_rows);
      set.labels.push_back(set.has_labels ? eval::read_labels(json::serialize(*labels), dictionaries)
                                          : eval::Labels());
      const auto* result = item->record.if_contains("result");
      set.results.push_back(result != nullptr ? eval::read_labels(json::serialize(*result), dictionaries)
                                              : eval::Labels{});
    } catch (const std::invalid_argument& fault) {
      throw UsageError(fmt::format("{}:{}: {}", reader.name(), item->line, fault.what()));
    }
    if (!set.results.back().keys().empty() && !set.results.back().has("valid"))
      set.results.back().put("valid", "true");
    set.unknown_names += eval::drop_unknown_names(set.labels.back(), dictionaries);
    set.lines.push_back(item->line);
    set.postings.push_back(files::to_raw_posting(item->record));
  }
  if (set.lines.empty()) throw UsageError(fmt::format("{} has no postings to score", reader.name()));
  return set;
}

/// What the database's finished rows were cleaned into stands in for labels.
LabelledSet cleaned_set(const Arguments& arguments, const TrialSetup& setup) {
  if (!setup.store) throw UsageError("give a labelled FILE, or with --db a database that has cleaned rows");
  if (arguments.text("--engine") == "recorded") throw UsageError("--engine recorded needs a FILE");
  const auto limit = arguments.number("--limit").value_or(default_rows);
  if (limit < 1 || limit > most_rows)
    throw UsageError(fmt::format("--limit must be from 1 to {}", most_rows));
  LabelledSet set{.is_from_database = true};
  for (auto& row : store::newest_cleaned_rows(setup.store->db, limit)) {
    auto labels = eval::labels_of_junk();
    if (row.job) {
      labels = eval::labels_of(*row.job, row.pool_skills, *setup.dictionaries);
      for (const auto& field : eval::fields)
        if (!labels.has(field.name)) labels.set(field.name, {});
    }
    set.unknown_names += eval::drop_unknown_names(labels, *setup.dictionaries);
    set.labels.push_back(std::move(labels));
    set.lines.push_back(row.id);
    set.postings.push_back(std::move(row.raw));
  }
  if (set.lines.empty()) throw std::runtime_error("the database has no cleaned rows to compare with");
  return set;
}

std::string engine_to_score(const Arguments& arguments, const TrialSetup& setup) {
  const bool model_is_meant = setup.settings.ai.engine != AiEngine::builtin || arguments.has("--endpoint") ||
                              arguments.has("--model") || arguments.has("--pack-size");
  auto engine = arguments.text("--engine").value_or(setup.endpoint && model_is_meant ? "model" : "builtin");
  if (engine == "model" && !setup.endpoint)
    throw UsageError("--engine model needs an endpoint under ai.endpoints in the settings");
  return engine;
}

std::vector<eval::Labels> ask_model(const LabelledSet& set, const TrialSetup& setup, ModelTrial& trial,
                                    std::optional<std::size_t> pack_size = {}) {
  log::info("asking {} about {} postings", setup.endpoint->model, set.postings.size());
  return eval::run_trial(set.postings, *setup.dictionaries, setup.screen, &trial.topics(),
                         trial.model(pack_size));
}

void compare_packs(const Arguments& arguments, const LabelledSet& set, const TrialSetup& setup) {
  ModelTrial trial(setup);
  const auto first = ask_model(set, setup, trial, 1);
  print_pack_advice(arguments, setup, trial, first.size(), [&](std::size_t pack_size) {
    eval::Scorecard scores;
    for (std::size_t row = 0; const eval::Labels& again : ask_model(set, setup, trial, pack_size))
      scores.add(0, first[row++], again);
    eval::FieldScore all;
    for (const eval::FieldScore& score : scores.by_field())
      all = {"", all.labelled + score.labelled, 0, all.total + score.total};
    return all.mean();
  });
}

void score_with(Evaluation& outcome, const LabelledSet& set, const TrialSetup& setup) {
  const std::string engine = outcome.engine;
  auto results = set.results;
  if (engine == "builtin") {
    results = eval::run_trial(set.postings, *setup.dictionaries, setup.screen);
  } else if (engine == "model") {
    results = ask_model(set, setup, outcome.trial.emplace(setup));
    outcome.engine = outcome.trial->engine();
  }
  for (std::size_t row = 0; row < results.size(); ++row) {
    const bool is_answered = results[row].has("valid");
    if (!is_answered) ++outcome.unanswered;
    // What was never asked says nothing of the model.
    eval::Labels expected = set.labels[row];
    if (outcome.has_stopped()) expected.erase("pool_skills");
    if (is_answered || !outcome.has_stopped()) outcome.scores.add(set.lines[row], expected, results[row]);
  }
}

void print_json(const Evaluation& outcome, const LabelledSet& set, const TrialSetup& setup,
                std::size_t worst) {
  json::object fields;
  for (const auto& score : outcome.scores.by_field())
    fields[score.field] = {{"labelled", score.labelled}, {"right", score.right}, {"score", score.mean()}};
  json::array disagreements;
  for (const auto& [line, field, expected, actual, score] : outcome.scores.worst(worst))
    disagreements.push_back({{set.place(), line},
                             {"field", field},
                             {"expected", expected},
                             {"actual", actual},
                             {"score", score}});

  json::object report{{"engine", outcome.engine},
                      {"postings", set.lines.size()},
                      {"unanswered", outcome.unanswered},
                      {"labels_not_scored", set.unknown_names},
                      {"requests", 0},
                      {"usage", setup.usage_json({})},
                      {"fields", fields},
                      {"rejections", json::object()},
                      {"worst", disagreements}};
  if (outcome.trial) outcome.trial->add_spending(report);
  std::cout << json::serialize(report) << '\n';
}

void print_table(const Evaluation& outcome, const LabelledSet& set, const TrialSetup& /*setup*/,
                 std::size_t worst) {
  std::cout << fmt::format("Engine: {}. {} postings, {} without an answer.\n\n", outcome.engine,
                           set.lines.size(), outcome.unanswered);
  if (set.is_from_database)
    std::cout << "A score is agreement with what the database holds: either side may be the wrong one.\n\n";
  std::cout << fmt::format("{:<20}{:>9}{:>7}{:>8}\n", "field", set.is_from_database ? "compared" : "labelled",
                           set.is_from_database ? "same" : "right", "score");
  for (const auto& score : outcome.scores.by_field())
    std::cout << fmt::format("{:<20}{:>9}{:>7}{:>7.1f}%\n", score.field, score.labelled, score.right,
                             score.mean() * 100);
  if (set.unknown_names > 0)
    std::cout << fmt::format(
        "\n{} labels name a category or industry that these dictionaries lack, and are not scored.\n",
        set.unknown_names);
  if (outcome.trial) std::cout << outcome.trial->spending_text(set.lines.size(), "postings");

  const auto disagreements = outcome.scores.worst(worst);
  if (!disagreements.empty()) std::cout << "\nWorst disagreements:\n";
  for (const auto& [line, field, expected, actual, score] : disagreements)
    std::cout << fmt::format(
        "{} {}, {}\n  {} {}\n  got:      {}\n", set.place(), line, field,
        set.is_from_database ? "stored:  " : "expected:", expected.empty() ? "(nothing)" : expected,
        actual.empty() ? "(nothing)" : actual);
}

int evaluate(const Arguments& arguments) {
  const TrialSetup setup(arguments, Schema::unchecked);
  if (arguments.has("--schema")) return evaluate_fields(arguments, setup);
  const auto engine = engine_to_score(arguments, setup);
  const auto worst = static_cast<std::size_t>(arguments.number("--worst").value_or(10));
  const auto set =
      arguments.has("FILE") ? read_set(arguments, *setup.dictionaries) : cleaned_set(arguments, setup);
  if (!set.has_labels) {
    if (engine != "model")
      throw UsageError("the postings have no \"labels\". Without them, only a model can be checked");
    compare_packs(arguments, set, setup);
    return 0;
  }
  Evaluation outcome{.engine = engine};
  score_with(outcome, set, setup);
  (arguments.has("--json") ? print_json : print_table)(outcome, set, setup, worst);
  if (outcome.has_stopped())
    throw std::runtime_error("it stopped early, and scored only the answered postings: " +
                             *outcome.trial->stopped());
  return 0;
}

const Registration eval_command{{
    .name = "eval",
    .summary = "Score an engine against labels, or without them check that a model can take packs. Model "
               "calls are paid for",
    .examples = "  winnow eval config/samples/labelled.jsonl --engine builtin\n"
                "  winnow eval labelled.jsonl --endpoint main --pack-size 1\n"
                "  winnow eval notices.jsonl --schema tenders\n"
                "  winnow eval --db mysql://reader@127.0.0.1/jobs --limit 500",
    .parameters = with_trial_parameters({
        {"FILE",
         "Postings, or records for --schema, each with a \"labels\" object or none (default: the database's "
         "cleaned rows)"},
        schema_parameter(),
        {.name = "--engine",
         .help = "recorded scores each line's own \"result\" object (default: as in the settings)",
         .choices = {"model", "builtin", "recorded"}},
        {"--limit", "Score the file's first N postings, or the database's newest N (default: 200)"},
        {"--worst", "How many disagreements to show (default: 10)"},
    }),
    .run = evaluate,
}};

}  // namespace
}  // namespace winnow::cli
