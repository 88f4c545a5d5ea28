#include "infra/store/ingest/parsing.hpp"

#include <fmt/core.h>

#include <boost/json/value.hpp>

#include "domain/errors.hpp"
#include "domain/records/submission.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/mapping.hpp"
#include "infra/files/postings.hpp"
#include "infra/files/reader.hpp"
#include "infra/files/writer.hpp"

namespace winnow::store {
namespace {

namespace json = boost::json;

bool is_posting(const json::object& record, std::string_view type) {
  return type.empty() ? text::trim(gate::field_text(record, "data_type")) == gate::job_type
                      : type == gate::job_type;
}

Incoming with_text(std::string text) {
  if (text.size() <= max_record_bytes) return {.text = std::move(text)};
  return unreadable(text, fmt::format("the record is larger than {} MB", max_record_bytes >> 20));
}

/// Either reads JSON Lines, but knowing it is much faster.
files::Format format_of(std::string_view body) {
  const std::string_view line = text::trim(body.substr(0, body.find('\n')));
  return line.starts_with('{') && line.ends_with('}') && line.size() < text::trim(body).size()
             ? files::Format::jsonl
             : files::Format::json;
}

/// Its keys may be any that a file's header could have. Throws UsageError.
Incoming posting_by_any_names(const json::object& record) {
  static const files::ColumnMapper mapper({.columns = files::posting_columns()});
  files::Headers keys;
  for (const auto& entry : record) keys.emplace_back(entry.key());
  const files::Headers names = mapper.names_for(keys);
  json::object renamed(record.size());
  auto name = names.begin();
  for (const auto& entry : record) renamed.emplace(*name++, entry.value());
  Incoming item = incoming_posting(renamed);
  if (item.posting->description.empty() && !renamed.contains("description"))
    throw UsageError("a posting needs the key description");
  return item;
}

}  // namespace

Incoming unreadable(std::string_view text, std::string problem) {
  return {.text = text::storable(text.substr(0, max_record_bytes)), .problem = std::move(problem)};
}

Incoming incoming_posting(const json::object& record) {
  // Python writes False, Excel FALSE, and pandas 0.0 in a column that has an empty cell.
  const std::string mark = text::ascii_lower(text::trim(gate::field_text(record, "is_valid")));
  const auto stated = [&](std::string_view key) {
    constexpr std::size_t longest = 255;
    return std::string(text::first_chars(text::storable(gate::field_text(record, key)), longest));
  };
  return {.posting = files::to_raw_posting(record),
          .is_valid = mark != "0" && mark != "0.0" && mark != "false",
          .extra = files::unused_columns(record),
          .crawl = {stated("crawled_at"), stated("posted_at"), stated("source")}};
}

Incoming incoming_record(json::object record, std::string_view type) {
  const json::value whole(std::move(record));
  Incoming item = with_text(files::as_text(whole));
  if (!item.problem.empty() || !is_posting(whole.get_object(), type)) return item;
  try {
    return posting_by_any_names(whole.get_object());
  } catch (const UsageError& error) {
    return unreadable(item.text, error.what());
  }
}

Incoming incoming_document(const json::object& record) {
  return with_text(record.empty() ? "{}" : records::text_of(record));
}

Incoming incoming_message(std::string_view text, std::string_view type) {
  if (json::object record = records::object_in(text); !record.empty()) {
    return is_posting(record, type) ? incoming_record(std::move(record), type) : with_text(std::string(text));
  }
  // The file reader forgives more, and says what is wrong.
  try {
    std::vector<Incoming> items = incoming_body(text, type, 1);
    if (items.empty()) return unreadable(text, "the message holds no record");
    return items[0].problem.empty() ? std::move(items[0]) : unreadable(text, std::move(items[0].problem));
  } catch (const UsageError&) {
    return unreadable(text, "a message must be one JSON object");
  }
}

std::vector<Incoming> incoming_body(std::string_view body, std::string_view type, std::size_t most) {
  std::vector<Incoming> items;
  files::Reader reader = files::Reader::of_text(std::string(body), "the body", {.format = format_of(body)});
  while (auto read = reader.next()) {
    if (items.size() == most) throw UsageError(fmt::format("send at most {} records at once", most));
    Incoming& item = items.emplace_back(read->problem.empty() ? incoming_record(std::move(read->record), type)
                                                              : unreadable(read->raw, read->problem));
    item.place = read->position;
    item.line = read->line;
  }
  return items;
}

}  // namespace winnow::store
