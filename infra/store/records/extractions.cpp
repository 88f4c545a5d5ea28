#include "infra/store/records/extractions.hpp"

#include <boost/json/value_from.hpp>

#include "domain/extraction/declared/schema_json.hpp"
#include "infra/store/anomalies/anomaly_writing.hpp"
#include "infra/store/model/lessons.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/records/reprints.hpp"
#include "infra/store/records/verdicts.hpp"
#include "infra/store/tasks/row_sizes.hpp"

namespace winnow::store {
namespace {

struct ExtractionSubject {
  Id origin = 0;
  Text stable_id;
  Text delivery;
};

Ids without_current(db::Connection& db, Ids ids, const std::string& version) {
  const auto current = db.set<Id>("extraction_current", {{"ids", ids}, {"version", version}});
  std::erase_if(ids, [&](Id id) { return current.contains(id); });
  return ids;
}

void for_each_page_of_file(db::Connection& db, Id origin, const std::function<void(const Ids&)>& on_page) {
  for (Id after = -1; true;) {
    Ids page;
    for (const auto& [place, id] : db.rows<Id, Id>(
             "extraction_file_page", {{"origin", origin}, {"after", after}, {"count", chunk_rows}})) {
      page.push_back(id);
      after = place;
    }
    if (page.empty()) return;
    on_page(page);
  }
}

}  // namespace

std::map<Id, records::StoredResult> load_results(db::Connection& db, TaskKind kind, std::span<const Id> ids) {
  return db.map<Id, records::StoredResult>("extraction_results", {{"kind", name_of(kind)}, {"ids", ids}});
}

std::map<Id, records::ExtractionRow> load_extractions(db::Connection& db, std::span<const Id> ids,
                                                      bool only_awaiting) {
  auto subjects = db.map<Id, ExtractionSubject>("extraction_subjects", {{"ids", ids}});
  std::set<Id> origins;
  for (const auto& [id, subject] : subjects) origins.insert(subject.origin);
  std::map<Id, std::shared_ptr<const declared::Schema>> schemas;
  for (const auto& [origin, text] : db.rows<Id, Text>("extraction_schemas", {{"ids", origins}}))
    schemas[origin] =
        std::make_shared<const declared::Schema>(declared::schema_from_json(records::object_in(text)));

  auto results = load_results(db, kinds::record, ids);
  std::map<Id, records::ExtractionRow> rows;
  for (auto& [id, record] : load_records(db, ids)) {
    ExtractionSubject& subject = subjects[id];
    const auto& schema = schemas[subject.origin];
    if (schema || subject.delivery == "extract" || !only_awaiting)
      rows[id] = {std::move(record), std::move(subject.stable_id), std::move(results[id]), schema};
  }
  return rows;
}

void put_results(db::Connection& db, TaskKind kind, const ExtractedRows& rows) {
  std::vector<db::Row> results;
  for (const auto& [id, row] : rows) {
    if (!row->stored.result.empty())
      results.push_back(
          {name_of(kind), id, row->version, db::null_if_empty(row->stored.basis), row->stored.result});
  }
  db.insert("extraction_put", results);
}

void write_extractions(db::Connection& db, const ExtractedRows& rows) {
  put_results(db, kinds::record, rows);
  Ids gated;
  std::vector<std::pair<const learning::Note*, std::string_view>> notes;
  for (const auto& [id, row] : rows) {
    if (row->inspection) gated.push_back(id);
    for (const learning::Note& note : row->notes)
      notes.emplace_back(&note, row->inspection ? std::string_view(row->inspection->labels.type) : "");
  }
  write_notes(db, notes);
  if (gated.empty()) return;
  Inspections judged;
  for (const Id id : db.column<Id>("extraction_awaiting", {{"ids", gated}}))
    judged.emplace(id, *rows.at(id)->inspection);
  keep_reprint_links(db, judged);
  update_anomalies(db, judged);
  for (auto& [id, record] : judged)
    std::ranges::copy(rows.at(id)->findings, std::back_inserter(record.findings));
  write_later_verdicts(db, judged);
}

void for_each_outdated(db::Connection& db, std::string_view type, const Ids& only, const std::string& version,
                       const std::function<void(const Ids&)>& on_page) {
  const Paging paging{.params = {{"type", type}, {"all", int{only.empty()}}, {"ids", only}}};
  for_each_page(db, "extraction_delivered_page", paging, [&](const Ids& page) {
    if (const Ids outdated = without_current(db, page, version); !outdated.empty()) on_page(outdated);
  });
}

void reopen_extractions(db::Connection& db, std::span<const Id> ids) {
  db.transaction([&] {
    enqueue_tasks(db, kinds::extract, ids);
    db.execute("extraction_reopen", {{"ids", ids}});
  });
}

void extract_file(db::Connection& db, Id origin, const declared::Schema& schema, const std::string& version) {
  const std::string text = records::text_of(boost::json::value_from(schema).as_object());
  db.transaction([&] { db.execute("extraction_set_schema", {{"id", origin}, {"schema", text}}); });
  for_each_page_of_file(db, origin, [&](const Ids& page) {
    const Ids outdated = without_current(db, page, version);
    db.transaction([&] { enqueue_tasks(db, kinds::extract, outdated); });
  });
}

void for_each_line(db::Connection& db, Id origin, const std::function<void(const FileLine&)>& on_line) {
  for_each_page_of_file(db, origin, [&](const Ids& page) {
    for (const Ids& part : in_light_parts(db, "record_sizes", page)) {
      const auto lines = db.map<Id, FileLine>("extraction_file_lines", {{"ids", part}});
      for (const Id id : part) on_line(lines.at(id));
    }
  });
}

}  // namespace winnow::store
