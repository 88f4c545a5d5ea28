#include "domain/jobs/extras.hpp"

#include "domain/text/json_text.hpp"

namespace winnow::jobs {
namespace {

/// A sum gives its amount, a place its name, and a list or an object its JSON.
std::optional<std::string> column_text(const declared::Field& field, const boost::json::value& value) {
  if (value.is_null()) return std::nullopt;
  if (value.is_bool()) return value.get_bool() ? "1" : "0";
  const bool has_parts =
      !field.many && (field.type == declared::Type::money || field.type == declared::Type::place);
  const boost::json::value& chosen = has_parts ? value.get_object().begin()->value() : value;
  if (chosen.is_string()) return std::string(chosen.get_string());
  std::string text;
  text::append_json(text, chosen);
  return text;
}

}  // namespace

std::shared_ptr<const OpenExtras> open_extras(const records::Inspection& inspection, std::string_view unused,
                                              const std::string& edits, const records::StoredResult& earlier,
                                              const records::ExtractionContext& context) {
  if (!inspection.awaits_extraction || !inspection.is_accepted()) return nullptr;
  const auto arrived = records::overlaid(records::object_in(unused), records::record_of(*inspection.posting));
  return std::make_shared<const OpenExtras>(
      OpenExtras{records::extraction_of(inspection, arrived, edits, earlier, context), context});
}

prompts::Step with_extras(Outcome::Result result, OpenExtras extras,
                          std::function<prompts::Step(Outcome::Result)> then) {
  const auto* job = product_of<outcome::Extracted>(result);
  if (job == nullptr) return then(std::move(result));
  // The gate keeps the schema alive.
  auto finish = [job = *job, &schema = extras.extraction.schema(), context = extras.context,
                 then = std::move(then)](const declared::Result& found) {
    Extras read{{{found.text(), found.basis_text()}, context.version_of(schema)},
                records::objections_to(found, gate::job_type, *context.gate)};
    for (const declared::Field& field : schema.fields) {
      if (!field.column.empty()) read.columns[field.column] = column_text(field, found.fields.at(field.name));
    }
    outcome::Extracted whole = job;
    whole.extras = std::make_shared<const Extras>(std::move(read));
    return then(outcome::Done{std::move(whole)});
  };
  return declared::extract(std::move(extras.extraction), extras.context.extractor.get(), kinds::posting,
                           std::move(finish));
}

}  // namespace winnow::jobs
