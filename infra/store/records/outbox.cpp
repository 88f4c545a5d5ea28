#include "infra/store/records/outbox.hpp"

#include "domain/tasks/outcome.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/tasks/row_sizes.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow::store {
namespace {

using records::AcceptedRecord;

constexpr std::size_t export_page_rows = 256;

}  // namespace

std::map<Id, AcceptedRecord> load_pushes(db::Connection& db, std::span<const Id> ids) {
  auto pushes = db.map<Id, AcceptedRecord>("outbox_load", {{"ids", ids}});
  pushes.merge(load_job_pushes(db, ids));
  return pushes;
}

void keep_for_export(db::Connection& db, std::span<const Id> ids) {
  if (!ids.empty()) db.execute("outbox_keep", {{"ids", ids}});
}

void withdraw_records(db::Connection& db, std::span<const Id> ids) {
  if (ids.empty()) return;
  for (const char* query : {"replaced_withdraw", "replaced_pushes_drop"}) db.execute(query, {{"ids", ids}});
}

void repeat_overtaken_pushes(db::Connection& db, std::span<const Id> ids) {
  if (!ids.empty()) enqueue_tasks(db, kinds::push, db.column<Id>("replacements_of", {{"ids", ids}}));
  repeat_job_pushes(db, ids);
}

void hold_pushes(db::Connection& db, std::string_view destination, std::span<const Id> ids) {
  db.insert("held_push_insert", ids, [&](Id id) { return db::Row{destination, id}; });
}

std::vector<Text> destinations_with_held_pushes(db::Connection& db) {
  std::vector<Text> names;
  for (Text name; !(name = db.value<Text>("held_push_next_destination", {{"after", name}})).empty();)
    names.push_back(name);
  return names;
}

Ids wake_pushes(db::Connection& db, std::string_view destination, Id after, std::size_t count) {
  return db.transaction([&] {
    Ids ids =
        db.column<Id>("held_push_page", {{"destination", destination}, {"after", after}, {"count", count}});
    if (ids.empty()) return ids;
    db.execute("held_push_wake",
               {{"ids", ids}, {"waits_on", Text(waits_on::destination).append(destination)}});
    db.execute("held_push_delete", {{"destination", destination}, {"ids", ids}});
    return ids;
  });
}

void export_records(db::Connection& db, const RecordExport& request) {
  const auto began_ms = db.value<std::int64_t>("clock_ms");
  Ids written;
  const Paging paging{0, export_page_rows, {{"type", request.type}, {"only_new", int{request.only_new}}}};
  const char* query = request.type.empty() ? "export_page" : "export_page_of_type";
  for_each_page(db, query, paging, [&](const Ids& page) {
    for (const Ids& part : in_light_parts(db, "record_sizes", page)) {
      for (const auto& [id, record] :
           db.map<Id, AcceptedRecord>("outbox_load_with_findings", {{"ids", part}})) {
        request.write(record);
        written.push_back(id);
      }
    }
  });
  request.finish();
  for_each_chunk(written, [&](auto ids) {
    db.transaction([&] { db.execute("export_mark", {{"ids", ids}, {"began_ms", began_ms}}); });
  });
}

}  // namespace winnow::store
