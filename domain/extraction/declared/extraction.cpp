#include "domain/extraction/declared/extraction.hpp"

#include <re2/re2.h>

#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

/// Lists and objects, which would have to be cut up, are beyond code.
bool is_plain(const Field& field) {
  return !field.many && field.type != Type::object && field.type != Type::written &&
         field.type != Type::passage;
}

bool has_money(std::span<const Field> fields) {
  return std::ranges::any_of(
      fields, [](const Field& field) { return field.type == Type::money || has_money(field.fields); });
}

std::optional<Excerpt> labelled_value(const Document& document, const Field& field) {
  static const RE2 labelled(
      R"(^(?:[\d一二三四五六七八九十]+[、.．)）] ?)?([^:：]{1,64})[:：]\s*(.*?)[。；;]?$)");
  const auto label_of = [](std::string_view words) {
    std::string label = Folded(words).text();
    std::erase(label, '_');
    return label.substr(0, label.find('('));
  };
  const auto is_its = [name = label_of(field.name), ask = label_of(field.ask)](const std::string& label) {
    return !label.empty() && (label == name || label == ask);
  };
  for (std::size_t index = 0; const Document::Text& text : document.texts()) {
    if (is_its(label_of(text.field)))
      return Excerpt{index, gate::span_of(text::trim(text.shown), text.shown)};
    ++index;
  }
  for (const Excerpt& line : document.lines(true)) {
    std::string label;
    re2::StringPiece value;
    if (RE2::FullMatch(document.of(line), labelled, &label, &value) && !value.empty() &&
        is_its(label_of(label)))
      return Excerpt{line.text,
                     gate::span_of({value.data(), value.size()}, document.texts()[line.text].shown)};
  }
  return std::nullopt;
}

}  // namespace

Extraction::Extraction(std::shared_ptr<const Schema> schema, Document document, Parsers parsers,
                       Result earlier)
    : schema_(std::move(schema)),
      document_(std::move(document)),
      parsers_(std::move(parsers)),
      result_(std::move(earlier)) {
  if (has_money(schema_->fields)) parsers_.signs = CurrencySigns::in(document_);
  // A person's value is read again as the field now is, which may be of another type.
  for (const Field& field : schema_->fields) {
    if (!result_.is_by(field.name, deciders::person) || result_.basis[field.name] == field.digest.c_str())
      continue;
    if (!take_from_person(field, json::value(result_.fields[field.name])).empty())
      result_.decided_by.erase(field.name);
  }
}

std::vector<const Field*> Extraction::open_fields(std::span<const std::string> models) const {
  std::vector<const Field*> open;
  for (const Field& field : schema_->fields) {
    const json::value* stored = result_.basis.if_contains(field.name);
    const std::string_view basis =
        stored != nullptr && stored->is_string() ? stored->get_string().subview() : "";
    const bool takes_any = models.empty() || (field.learn && result_.is_by(field.name, deciders::learned));
    const bool stands = takes_any ? basis.starts_with(basis_of(field, ""))
                                  : std::ranges::any_of(models, [&](const std::string& model) {
                                      return basis == basis_of(field, model);
                                    });
    if (!stands && !result_.is_by(field.name, deciders::person)) open.push_back(&field);
  }
  return open;
}

void Extraction::take_from_model(const Field& field, Said said, const std::string& model) {
  result_.set(field, std::move(said), deciders::model, Tracer(document_));
  result_.basis[field.name] = basis_of(field, model);
}

void Extraction::take_from_classifier(const Field& field, json::value value) {
  result_.set(field, {{Value{std::move(value)}}}, deciders::learned, Tracer(document_));
  result_.basis[field.name] = basis_of(field, "");
}

std::vector<gate::Finding> Extraction::take_from_person(const Field& field, const json::value& value) {
  const Part whole = document_.lines(false);
  Said said;
  Checker(document_, whole, parsers_, {.is_person = true, .counts_options = false}).check(field, value, said);
  if (!said.findings.empty()) return std::move(said.findings);
  result_.set(field, std::move(said), deciders::person, Tracer(document_));
  result_.basis[field.name] = field.digest;
  return {};
}

void Extraction::take_from_code(const Field& field) {
  const auto place = is_plain(field) ? labelled_value(document_, field) : std::nullopt;
  Said said;
  if (place) {
    // The label may hold the unit, as 预算（万元） does.
    const std::string_view text = document_.texts()[place->text].shown;
    const std::size_t label_end = text.substr(0, place->span.begin).find_last_of("\n0123456789") + 1;
    const bool is_money = field.type == Type::money;
    const Part line{{place->text, {is_money ? label_end : place->span.begin, place->span.end}}};
    Checker(document_, line, parsers_, {.counts_options = false})
        .check(field, json::string(document_.of(*place)), said);
  }
  if (said.values.empty()) return leave(field, Code::needs_model);
  result_.set(field, std::move(said), deciders::code, Tracer(document_));
}

void Extraction::leave(const Field& field, Reason why) {
  const gate::Finding finding{std::string(extract_rule), field.name, gate::Action::flag, std::move(why)};
  result_.set(field, {.findings = {finding}}, "", Tracer(document_));
}

Result Extraction::finish() && {
  result_.fit_to(*schema_);
  return std::move(result_);
}

std::string Extraction::basis_of(const Field& field, std::string_view model) const {
  constexpr std::size_t digits = 10;
  return fmt::format("{:.{}}{:.{}} {}", field.digest, digits, document_.digest(), digits, model);
}

}  // namespace winnow::declared
