#include "infra/store/records/accepted.hpp"

#include "domain/reasons/codes.hpp"
#include "domain/records/submission.hpp"
#include "domain/records/value_search.hpp"
#include "domain/text/utf8.hpp"
#include "infra/db/json_rows.hpp"
#include "infra/store/reports/text_search.hpp"
#include "infra/store/tasks/row_sizes.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow::store {
namespace {

using Column = db::JsonColumn;

constexpr std::size_t listed_title_chars = 200;

/// A pusher that has not yet heard of the type's interface would keep the records again.
constexpr std::int64_t rules_spread_ms = 2'500;

json::array whole_records(db::Connection& db, const Ids& ids) {
  json::array rows = db::json_rows(db, "accepted_list", {{"ids", ids}},
                                   {"id",
                                    "type",
                                    "stable_id",
                                    "fate",
                                    {"arrived_ms", Column::number},
                                    {"judged_ms", Column::number},
                                    {"findings", Column::json},
                                    "original",
                                    "record"});
  for (json::value& each : rows) {
    json::object& row = each.as_object();
    json::object original = records::shown_record(gate::field_text(row, "original"));
    json::object record = records::overlaid(original, records::object_in(gate::field_text(row, "record")));
    const std::string title = gate::field_text(record, "title");
    row["title"] =
        text::first_chars(title.empty() ? gate::field_text(record, "content") : title, listed_title_chars);
    row["url"] = gate::field_text(record, "url");
    row["original"] = std::move(original);
    row["record"] = std::move(record);
  }
  return rows;
}

json::array listed_records(db::Connection& db, const Ids& ids) {
  std::map<Id, json::value, std::greater<>> by_id;
  for (const Ids& part : in_light_parts(db, "record_sizes", ids)) {
    for (json::value& row : whole_records(db, part)) {
      for (const char* key : {"findings", "original", "record"}) row.as_object().erase(key);
      const Id id = std::stoll(gate::field_text(row.as_object(), "id"));
      by_id[id] = std::move(row);
    }
  }
  json::array rows;
  for (auto& [id, row] : by_id) rows.push_back(std::move(row));
  return rows;
}

Ids records_holding(db::Connection& db, const records::ValueSearch& words, std::span<const Id> ids) {
  Ids holding;
  for (const Ids& part : in_light_parts(db, "record_sizes", ids)) {
    for (const auto& [id, record] : db.map<Id, records::AcceptedRecord>("accepted_texts", {{"ids", part}})) {
      if (words.finds_all(record)) holding.push_back(id);
    }
  }
  std::ranges::sort(holding, std::greater());
  return holding;
}

}  // namespace

SearchPage search_records(db::Connection& db, const Search& search, const PageRequest& page) {
  std::vector<std::string> deliveries{"extract", "push", "keep", "exported"};
  if (!search.state.empty())
    std::erase_if(deliveries, [&](const std::string& name) { return name != search.state; });
  if (deliveries.empty()) throw wrong_value("state", {Code::must_be_one_of, "extract, push, keep, exported"});
  std::function<Ids(std::span<const Id>)> confirm;
  if (const auto words = search_words(search.text); !words.empty())
    confirm = std::bind_front(records_holding, std::ref(db), records::ValueSearch(words));
  // JSON may put a backslash before these, so the database is asked only for what lies between them.
  std::string plain = search.text;
  std::ranges::replace_if(plain, [](char each) { return each == '"' || each == '\\' || each == '/'; }, ' ');
  const FoundIds found = scan_for(db, "accepted_search", plain,
                                  {{"deliveries", deliveries},
                                   {"any_type", int{search.type.empty()}},
                                   {"type", search.type},
                                   {"escapes", std::string_view(R"(%\u%)")}},
                                  page, confirm);
  return {listed_records(db, found.ids), found.next};
}

json::value record_story(db::Connection& db, Id id) {
  json::array found = whole_records(db, {id});
  if (found.empty()) return {};
  json::object story = std::move(found.front().as_object());
  const db::Params params{{"id", id}};
  story["arrival"] = db::json_row(db, "record_arrival", params, {"file", {"line", Column::number}, "source"});
  story["tasks"] = db::json_rows(db, "record_tasks", params,
                                 {"kind", {"attempts", Column::number}, "waits_on", "owner", "last_error"});
  const json::value links =
      db::json_row(db, "record_links", params, {"anomaly_id", "duplicate_id", "replaced_by"});
  return records::overlaid(std::move(story), links.as_object());
}

json::array unfinished_pushes(db::Connection& db) {
  return db::json_rows(db, "pushes_by_type", {},
                       {"type", {"waiting", Column::number}, {"parked", Column::number}});
}

std::int64_t count_kept(db::Connection& db, std::string_view type) {
  return db.value<std::int64_t>("kept_count", {{"type", type}});
}

StepResult send_kept(db::Connection& db, std::string_view type) {
  StepResult result;
  for_each_page(db, "export_page_of_type", {.params = {{"type", type}, {"only_new", 1}}},
                [&](const Ids& page) {
                  const Ids sent = db.transaction([&] {
                    Ids kept = db.column<Id>("kept_lock", {{"ids", page}});
                    db.execute("kept_send", {{"ids", kept}});
                    enqueue_tasks(db, kinds::push, kept);
                    db.execute("pushes_delay", {{"ids", kept}, {"wait_ms", rules_spread_ms}});
                    return kept;
                  });
                  for (const Id id : sent) result.add(kinds::record, id);
                });
  return result;
}

}  // namespace winnow::store
