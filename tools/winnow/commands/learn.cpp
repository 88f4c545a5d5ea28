#include <iostream>

#include "domain/json.hpp"
#include "domain/records/extraction.hpp"
#include "infra/files/writer.hpp"
#include "infra/store/jobs/category_lesson.hpp"
#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/reports/learning_report.hpp"
#include "tools/winnow/learning_text.hpp"
#include "tools/winnow/running.hpp"
#include "tools/winnow/schema_options.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

/// By digest, which is a random order: a file that is sorted by its labels must still give a fair sample.
using FileExamples = std::map<std::string, learning::TaughtExample>;

/// Takes each field's label out of the record, so that it is not read as text.
json::object take_labels(json::object& record, const declared::Schema& schema) {
  json::object labels = record.contains("labels") && record.at("labels").is_object()
                            ? record.at("labels").get_object()
                            : json::object();
  for (const declared::Field& field : schema.fields) {
    if (!field.learn || !record.contains(field.name) || labels.contains(field.name)) continue;
    labels[field.name] = record.at(field.name);
    record.stable_erase(field.name);
  }
  return labels;
}

/// By the field's name.
std::map<std::string, FileExamples> read_examples(const Arguments& arguments,
                                                  const std::shared_ptr<const declared::Schema>& schema) {
  std::map<std::string, FileExamples> examples;
  std::vector<std::string> learned;
  for (const declared::Field& field : schema->fields) {
    if (field.learn) learned.push_back(field.name);
  }
  const auto take = [&](files::Item& item) {
    const json::object labels = take_labels(item.record, *schema);
    declared::Extraction extraction(schema, {*schema, item.record, item.record}, {});
    for (const declared::Field& field : schema->fields) {
      if (!field.learn || !labels.contains(field.name) || extraction.document().texts().empty()) continue;
      if (const auto refused = extraction.take_from_person(field, labels.at(field.name)); !refused.empty())
        throw UsageError(
            printable(fmt::format("line {}: {} {}", item.line, field.name, refused.front().message)));
      FileExamples& taught = examples[field.name];
      taught[extraction.document().digest()] = learning::example_of(
          extraction.document(), extraction.result().fields.at(field.name), learning::teachers::file);
      if (taught.size() > learning::most_examples) taught.erase(std::prev(taught.end()));
    }
    return true;
  };
  if (for_each_document(arguments, *schema, take, learned) > 0)
    throw UsageError("some lines cannot be read, so nothing was learned");
  return examples;
}

json::object train_now(db::Connection& db, const learning::Lesson& lesson, std::string_view type,
                       const std::function<store::Trainer(const store::StoredLesson&)>& trainer) {
  // A daemon may store a training of its own meanwhile.
  for (bool is_saved = false; !is_saved;) {
    const store::StoredLesson stored = store::open_lesson(db, lesson, type);
    is_saved = store::save_training(db, stored, trainer(stored)({}));
  }
  return store::lesson_report(db, store::open_lesson(db, lesson, type));
}

json::array learn_fields(const Arguments& arguments, std::optional<Setup>& setup) {
  if (!arguments.has("FILE") || !arguments.has("--schema"))
    throw UsageError("give a labelled FILE and --schema, or --categories");
  const auto schema = schema_from(arguments);
  if (std::ranges::none_of(schema->fields, [](const auto& field) { return field.learn.has_value(); }))
    throw UsageError("no field of the schema has `learn`. Add `learn: 0.95` to a choice or a boolean");
  auto examples = read_examples(arguments, schema);
  for (const declared::Field& field : schema->fields) {
    if (field.learn && !examples.contains(field.name))
      throw UsageError(fmt::format(
          "no record has a label for {}: give it in a column of that name, or in a \"labels\" object",
          field.name));
  }
  db::Connection& db = setup.emplace(one_off_settings(arguments, "learn"), Schema::creatable).db;
  const std::vector<std::string> models = declared::Models(setup->settings.ai.endpoints).names;
  json::array reports;
  for (const declared::Field& field : schema->fields) {
    if (!field.learn) continue;
    std::vector<learning::TaughtExample> taught = values_of(std::move(examples[field.name]));
    for (auto& audit : std::span(taught).first(std::min(taught.size() / 4, learning::most_audits)))
      audit.is_audit = true;
    const learning::Lesson lesson = *learning::lesson_of(*schema, field);
    store::teach_from_file(db, lesson.key, std::exchange(taught, {}));
    reports.push_back(train_now(db, lesson, "",
                                [&](const auto& stored) { return store::trainer_for(db, stored, models); }));
  }
  return reports;
}

json::array learn_categories(const Arguments& arguments, std::optional<Setup>& setup) {
  if (arguments.has("FILE") || arguments.has("--schema"))
    throw UsageError("--categories learns from bg_job, and takes no FILE or --schema");
  db::Connection& db = setup.emplace(arguments, Schema::existing).db;
  const auto dictionaries = std::make_shared<const Dictionaries>(store::load_dictionaries(db));
  return {train_now(db, store::category_lesson(dictionaries->entries()), gate::job_type,
                    [&](const auto& /*stored*/) { return store::category_trainer(db, dictionaries); })};
}

int learn(const Arguments& arguments) {
  std::optional<Setup> setup;
  const json::array reports =
      (arguments.has("--categories") ? learn_categories : learn_fields)(arguments, setup);
  if (arguments.has("--json")) std::cout << files::as_text(json::object{{"lessons", reports}}) << '\n';
  bool is_all_usable = true;
  for (const json::value& report : reports) {
    if (!arguments.has("--json")) std::cout << lesson_text(report, setup->settings.ai);
    is_all_usable &= arguments.has("--categories") || report.at("state") == "certified";
  }
  return is_all_usable ? 0 : 1;
}

const Registration learn_command{{
    .name = "learn",
    .summary = "Teach a schema's classifiers from a labelled file, or the job categories from bg_job",
    .examples = "  winnow learn labelled.csv --schema topics.yaml\n"
                "  winnow learn --categories",
    .parameters = with_file_parameters({
        {"FILE", "Records with each label in a column of its field's name, or in a \"labels\" object",
         Parameter::Takes::many},
        schema_parameter(),
        {"--categories", "Learn now from the jobs that are filed already, as a daemon does by itself",
         Parameter::Takes::nothing},
        {"--json", "Print one JSON object", Parameter::Takes::nothing},
    }),
    .run = learn,
}};

}  // namespace
}  // namespace winnow::cli
