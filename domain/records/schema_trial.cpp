#include "domain/records/schema_trial.hpp"

#include "domain/extraction/declared/schema_json.hpp"
#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::records {
namespace {

/// The rules are left out, as they can take long to compile and say nothing of a schema's form.
gate::Gate gate_with(gate::RuleBase base, const gate::DataType& type, const declared::Schema& schema) {
  base.rules.clear();
  std::ranges::find(base.types, type.name, &gate::DataType::name)->extract = schema;
  try {
    return gate::Gate(std::move(base));
  } catch (const gate::RuleError& error) {
    const std::size_t own = std::min(error.pointer.find("/fields/"), error.pointer.size());
    throw gate::RuleError(error.reason, error.pointer.substr(own));
  }
}

declared::Result left_unanswered(declared::Extraction extraction, const Outcome::Result& ending) {
  const auto* failed = std::get_if<outcome::Failed>(&ending);
  for (const declared::Field& field : extraction.schema().fields)
    extraction.leave(field, failed != nullptr ? Reason(Code::model_call_failed, failed->reason)
                                              : Reason(Code::not_extracted));
  return std::move(extraction).finish();
}

}  // namespace

SchemaTrial::SchemaTrial(ExtractionContext context, const gate::DataType& type, const json::value& schema)
    : saved_(context.gate),
      context_(std::move(context)),
      schema_(std::make_shared<const declared::Schema>(declared::schema_from_json(schema))) {
  context_.gate = std::make_shared<const gate::Gate>(gate_with(saved_->rule_base(), type, *schema_));
}

void SchemaTrial::add_text(const std::string& text, std::int64_t now) {
  json::object record{{"gather_time", saved_->format_time(now)}};
  record[schema_->from.empty() ? "content" : schema_->from.back()] = text;
  subjects_.push_back({nullptr, record, extraction_of(schema_, record, context_)});
}

void SchemaTrial::add_record(std::int64_t id, const json::object& record, const gate::Arrival& arrival) {
  const gate::Judgement judgement = saved_->judge(record, arrival);
  if (judgement.verdict == gate::Verdict::quarantined) return;
  const Inspection inspection{.labels = {.type = judgement.type, .source = judgement.source},
                              .changes = text_of(changes_between(record, judgement.record))};
  subjects_.push_back(
      {json::value(std::to_string(id)), record, extraction_of(inspection, record, "", {}, context_)});
}

std::vector<prompts::Question> SchemaTrial::questions() const {
  std::vector<prompts::Question> all;
  for (const Subject& subject : subjects_)
    std::ranges::move(questions_about(subject.extraction, context_), std::back_inserter(all));
  return all;
}

std::vector<prompts::Step> SchemaTrial::steps() const {
  return list_of(subjects_, [&](const Subject& subject) {
    return declared::extract(subject.extraction, context_.extractor.get(), kinds::extract,
                             [](declared::Result result) { return outcome::Done{std::move(result)}; });
  });
}

json::array SchemaTrial::outcomes(const std::vector<prompts::Step>& steps) const {
  json::array all;
  for (const Subject& subject : subjects_) {
    const auto& ending = std::get<Outcome::Result>(steps.at(all.size()));
    const auto* result = product_of<declared::Result>(ending);
    json::object shown =
        object_in(result != nullptr ? result->text() : left_unanswered(subject.extraction, ending).text());
    shown["id"] = subject.id;
    shown["original"] = subject.record;
    all.push_back(std::move(shown));
  }
  return all;
}

}  // namespace winnow::records
