#include "domain/gate/judgement.hpp"

#include <array>
#include <boost/json/value_to.hpp>

#include "domain/text/json_text.hpp"

namespace winnow::gate {

void mark_duplicate(Judgement& judgement, Reason message) {
  judgement.verdict = Verdict::duplicate;
  judgement.deduplication_key.clear();
  judgement.findings.push_back({.rule = std::string(duplicate_rule),
                                .field = judgement.deduplication_field,
                                .action = Action::quarantine,
                                .message = std::move(message)});
}

Judgement malformed(std::string_view raw, const std::string& position_and_cause) {
  Judgement judgement{.verdict = Verdict::quarantined};
  judgement.record["raw"] = raw;
  judgement.findings.push_back(
      {.rule = std::string(malformed_rule), .action = Action::quarantine, .message = position_and_cause});
  return judgement;
}

bool is_list_of_texts(const json::value& value) {
  return value.is_array() && std::ranges::all_of(value.get_array(), &json::value::is_string);
}

std::string field_text(const json::object& record, std::string_view field) {
  const json::value* value = record.if_contains(field);
  if (!value || value->is_null()) return {};
  if (value->is_string()) return std::string(value->get_string());
  // Data frames turn a column of whole numbers into floating point.
  constexpr double exact = 1e15;
  if (const double* real = value->if_double(); real && *real > -exact && *real < exact) {
    const auto whole = static_cast<std::int64_t>(*real);
    if (static_cast<double>(whole) == *real) return std::to_string(whole);
  }
  if (!is_list_of_texts(*value)) {
    std::string written;
    text::append_json(written, *value);
    return written;
  }
  std::string lines;
  for (const json::value& line : value->get_array())
    lines.append(lines.empty() ? "" : "\n").append(line.get_string());
  return lines;
}

std::string_view name_of(Verdict verdict) {
  return std::array{"pass", "fixed", "quarantined", "duplicate"}[static_cast<int>(verdict)];
}

json::object to_json(const Finding& finding) {
  json::object result(8);
  result["rule"] = finding.rule;
  result["field"] = finding.field;
  result["action"] = name_of(finding.action);
  add_to(result, finding.message);
  if (!finding.text.empty()) result["text"] = finding.text;
  if (finding.span) result["span"] = json::array{finding.span->begin, finding.span->end};
  return result;
}

Finding finding_from_json(const json::value& value) {
  const json::object& object = value.as_object();
  Finding finding{.rule = field_text(object, "rule"),
                  .field = field_text(object, "field"),
                  .message = json::value_to<Reason>(value),
                  .text = field_text(object, "text")};
  for (const Action action : {Action::fix, Action::quarantine}) {
    if (field_text(object, "action") == name_of(action)) finding.action = action;
  }
  if (const json::value* span = object.if_contains("span")) {
    finding.span = {span->at(0).to_number<std::size_t>(), span->at(1).to_number<std::size_t>()};
  }
  return finding;
}

json::object to_json(Judgement judgement) {
  json::object result(5);
  result["verdict"] = name_of(judgement.verdict);
  result["record"] = std::move(judgement.record);
  json::array& findings = result["findings"].emplace_array();
  for (const Finding& finding : judgement.findings) findings.push_back(to_json(finding));
  if (!judgement.originals.empty()) result["originals"] = std::move(judgement.originals);
  if (!judgement.source.empty()) result["source"] = judgement.source;
  return result;
}

}  // namespace winnow::gate
