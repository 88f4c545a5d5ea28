#include "domain/extraction/declared/result.hpp"

#include <set>

#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/records/submission.hpp"
#include "domain/text/json_text.hpp"

namespace winnow::declared {
namespace {

struct Settled {
  json::value value;
  json::value evidence;
};

/// Merges the values that the parts of a document gave for one field.
class Merger {
 public:
  Merger(const Tracer& tracer, std::string_view decider) : tracer_(tracer), decider_(decider) {}

  Settled merged(const Field& field, std::vector<Value> values) const {
    if (field.many) return all_of(field, values);
    if (values.empty()) return {};
    if (field.type == Type::passage) return joined(field, values);
    if (field.type == Type::object) {
      for (Value& later : std::span(values).subspan(1)) {
        for (std::size_t index = 0; index < later.members.size(); ++index)
          std::ranges::move(later.members[index], std::back_inserter(values.front().members[index]));
      }
    }
    // Most parts of a long text are silent on any one question, and say no.
    const auto weight = [&](const Value& value) -> std::ptrdiff_t {
      if (field.type == Type::boolean) return value.json == true ? 1 : 0;
      return field.type == Type::choice ? std::ranges::count(values, value.json, &Value::json) : 0;
    };
    return one(field, *std::ranges::max_element(values, {}, weight));
  }

 private:
  Settled one(const Field& field, Value& value) const {
    if (field.type == Type::written) return {std::move(value.json), json::object{{"written_by", decider_}}};
    if (field.type != Type::object)
      return {std::move(value.json),
              value.evidence ? json::value(tracer_.evidence(*value.evidence)) : json::value()};
    Settled object{json::object(), json::object()};
    for (std::size_t index = 0; const Field& member : field.fields) {
      auto [said, evidence] = merged(member, std::move(value.members[index++]));
      object.value.get_object()[member.name] = std::move(said);
      if (!evidence.is_null()) object.evidence.get_object()[member.name] = std::move(evidence);
    }
    return object;
  }

  Settled all_of(const Field& field, std::vector<Value>& values) const {
    json::array list;
    json::array evidence;
    std::set<std::string> seen;
    for (Value& value : values) {
      Settled item = one(field, value);
      std::string key;
      text::append_json(key, item.value);
      if (!seen.insert(std::move(key)).second) continue;
      list.push_back(std::move(item.value));
      evidence.push_back(std::move(item.evidence));
    }
    const bool has_evidence = !std::ranges::all_of(evidence, &json::value::is_null);
    return {std::move(list), has_evidence ? json::value(std::move(evidence)) : json::value()};
  }

  /// A passage from several places has a list as its evidence.
  Settled joined(const Field& field, std::vector<Value>& values) const {
    Settled all = all_of(field, values);
    std::string text;
    for (const json::value& piece : all.value.get_array())
      text.append(text.empty() ? "" : "\n").append(piece.get_string());
    const bool is_one = all.evidence.is_array() && all.evidence.get_array().size() == 1;
    return {json::string(text), is_one ? all.evidence.get_array().front() : all.evidence};
  }

  const Tracer& tracer_;
  std::string_view decider_;
};

void add_missing(std::vector<gate::Finding>& findings, const Field& field, const json::value& value,
                 const std::string& path) {
  const auto items = items_of(value);
  const gate::Finding missing{std::string(extract_rule), path, gate::Action::flag, Code::required_missing};
  if (field.required && items.empty() && std::ranges::count(findings, missing) == 0)
    findings.push_back(missing);
  for (const json::value& item : items) {
    for (const Field& member : field.fields)
      add_missing(findings, member, item.at(member.name), path + '.' + member.name);
  }
}

}  // namespace

bool is_about(const gate::Finding& finding, std::string_view field) {
  return std::string_view(finding.field).substr(0, finding.field.find('.')) == field;
}

Result Result::read(std::string_view text, std::string_view basis_text) {
  if (text.empty()) return {};
  json::object stored = records::object_in(text);
  const auto part = [&](std::string_view key) { return std::move(stored.at(key).as_object()); };
  Result result{part("fields"), part("evidence"), part("decided_by"), {}, records::object_in(basis_text)};
  for (const json::value& finding : stored.at("findings").as_array())
    result.findings.push_back(gate::finding_from_json(finding));
  return result;
}

std::string Result::text() const {
  std::string text;
  text::append_json(text += R"({"fields":)", fields);
  text::append_json(text += R"(,"evidence":)", evidence);
  text::append_json(text += R"(,"decided_by":)", decided_by);
  text += R"(,"findings":[)";
  for (const gate::Finding& finding : findings)
    text::append_json(text += text.ends_with('[') ? "" : ",", gate::to_json(finding));
  return text += "]}";
}

std::string Result::basis_text() const {
  return records::text_of(basis);
}

bool Result::is_by(std::string_view field, std::string_view decider) const {
  const json::value* who = decided_by.if_contains(field);
  return who != nullptr && who->as_string() == decider;
}

std::string_view Result::model_of(std::string_view field) const {
  const std::string_view text = basis.at(field).as_string();
  return text.substr(text.find(' ') + 1);
}

void Result::set(const Field& field, Said said, std::string_view decider, const Tracer& tracer) {
  for (json::object* part : {&evidence, &decided_by, &basis}) part->erase(field.name);
  std::erase_if(findings, [&](const gate::Finding& finding) { return is_about(finding, field.name); });
  std::ranges::move(said.findings, std::back_inserter(findings));
  fields[field.name] = nullptr;
  if (decider.empty()) return;
  auto [value, places] = Merger(tracer, decider).merged(field, std::move(said.values));
  fields[field.name] = std::move(value);
  if (!places.is_null()) evidence[field.name] = std::move(places);
  decided_by[field.name] = decider;
}

bool Result::inherit_from_people(const Result& earlier) {
  bool has_any = false;
  for (const auto& entry : earlier.fields) {
    const std::string_view name = entry.key();
    if (!earlier.is_by(name, deciders::person) || is_by(name, deciders::person)) continue;
    has_any = true;
    fields[name] = entry.value();
    decided_by[name] = deciders::person;
    basis[name] = earlier.basis.at(name);
    // A span would point into the earlier text.
    evidence.erase(name);
    std::erase_if(findings, [&](const gate::Finding& finding) { return is_about(finding, name); });
  }
  return has_any;
}

void Result::fit_to(const Schema& schema) {
  Result fitted;
  for (const Field& field : schema.fields) {
    for (const auto part : {&Result::fields, &Result::evidence, &Result::decided_by, &Result::basis}) {
      if (json::value* value = (this->*part).if_contains(field.name))
        (fitted.*part)[field.name] = std::move(*value);
    }
    std::ranges::copy_if(findings, std::back_inserter(fitted.findings), [&](const gate::Finding& finding) {
      return is_about(finding, field.name) && finding.message.code != Code::required_missing;
    });
    add_missing(fitted.findings, field, fitted.fields[field.name], field.name);
  }
  *this = std::move(fitted);
}

json::object Tracer::evidence(const Excerpt& excerpt) const {
  const Document::Text& text = document_.texts()[excerpt.text];
  std::optional<Span> span = excerpt.span;
  if (text.arrived) {
    std::optional<Folded>& original = originals_[excerpt.text];
    if (!original) original.emplace(*text.arrived, Folded::Drops::spaces_and_markup);
    span = trace_back(text.shown, excerpt.span, *original);
  }
  json::object evidence{{"field", text.field}};
  if (span) evidence["span"] = json::array{span->begin, span->end};
  return evidence;
}

}  // namespace winnow::declared
