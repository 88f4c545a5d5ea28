#include "domain/records/value_search.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "domain/records/submission.hpp"
#include "domain/text/json_text.hpp"

namespace winnow::records {
namespace {

void append_values(std::string& lines, const boost::json::value& value) {
  if (const auto* object = value.if_object()) {
    for (const auto& entry : *object) append_values(lines, entry.value());
  } else if (const auto* list = value.if_array()) {
    for (const auto& item : *list) append_values(lines, item);
  } else if (const auto* words = value.if_string()) {
    lines.append("\n").append(words->data(), words->size());
  } else if (value.is_number()) {
    text::append_json(lines += '\n', value);
  }
}

}  // namespace

ValueSearch::ValueSearch(const std::vector<std::string>& words) {
  RE2::Options options(RE2::Quiet);
  options.set_literal(true);
  options.set_case_sensitive(false);
  for (const std::string& word : words) words_.push_back(std::make_shared<const RE2>(word, options));
}

bool ValueSearch::finds_all(const AcceptedRecord& record) const {
  boost::json::object changes = object_in(record.changes);
  for (const char* ours : {"_evidence", "_decided_by"}) changes.erase(ours);
  std::string lines = record.stable_id;
  append_values(lines, shown_record(record.text));
  append_values(lines, std::move(changes));
  return std::ranges::all_of(words_, [&](const auto& word) { return RE2::PartialMatch(lines, *word); });
}

}  // namespace winnow::records
