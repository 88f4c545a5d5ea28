#include "domain/errors.hpp"
#include "infra/store/anomalies/anomaly_search.hpp"
#include "infra/store/anomalies/anomaly_writing.hpp"
#include "infra/store/records/records.hpp"

namespace winnow::store {
namespace {

using Step = AnomalyChange::Step;

constexpr std::size_t max_edit_bytes = 1 << 20;
constexpr std::size_t bulk_page_rows = 500;

struct Locked {
  Id id = 0;
  TaskKind kind = kinds::record;
  Id subject = 0;
  std::string state;
  std::int64_t version = 0;
  std::string edits;
};

std::vector<Locked> lock_anomalies(db::Connection& db, const Viewer& viewer, std::span<const Id> ids) {
  std::vector<Locked> locked;
  for (auto& [id, kind, subject, state, version, edits] :
       db.rows<Id, std::string, Id, std::string, std::int64_t, std::string>("anomalies_lock",
                                                                            chosen_anomalies(viewer, ids))) {
    locked.push_back({id, task_kind_named(kind), subject, std::move(state), version, std::move(edits)});
  }
  return locked;
}

Ids subjects_of(const std::vector<Locked>& anomalies, TaskKind kind) {
  Ids subjects;
  for (const Locked& anomaly : anomalies) {
    if (anomaly.kind == kind) subjects.push_back(anomaly.subject);
  }
  return subjects;
}

void drop_postings_that_are_gone(db::Connection& db, std::vector<Locked>& anomalies) {
  const Ids postings = subjects_of(anomalies, kinds::posting);
  if (postings.empty()) return;
  const Ids valid = db.column<Id>("postings_still_valid", {{"ids", postings}});
  std::erase_if(anomalies, [&](const Locked& anomaly) {
    return anomaly.kind == kinds::posting && std::ranges::count(valid, anomaly.subject) == 0;
  });
}

void save_edits(db::Connection& db, const std::vector<Locked>& anomalies, const boost::json::object& edits) {
  std::map<std::string_view, Ids> by_earlier_edits;
  for (const Locked& anomaly : anomalies) by_earlier_edits[anomaly.edits].push_back(anomaly.id);
  for (const auto& [earlier, ids] : by_earlier_edits) {
    const std::string all = records::text_of(records::overlaid(records::object_in(earlier), edits));
    if (all.size() > max_edit_bytes) throw UsageError("the edits of one record can be at most 1 MB");
    db.execute("anomaly_edit", {{"ids", ids}, {"edits", all}});
  }
}

/// Returns how many it applied to.
std::size_t apply_change(db::Connection& db, const Viewer& viewer, std::vector<Locked> anomalies,
                         const AnomalyChange& change) {
  const bool rechecks = change.step == Step::check || change.step == Step::push;
  if (rechecks) drop_postings_that_are_gone(db, anomalies);
  if (!change.edits.empty()) save_edits(db, anomalies, change.edits);
  const Ids ids = list_of(anomalies, &Locked::id);
  if (ids.empty()) return 0;
  db::Value state;
  if (change.step != Step::save) state = rechecks ? anomaly_state::checking : anomaly_state::dismissed;
  db.execute("anomaly_advance",
             {{"ids", ids},
              {"state", state},
              {"is_forced", rechecks ? db::Value(int{change.step == Step::push}) : db::Value()},
              {"who", viewer.name}});
  if (change.step == Step::dismiss) {
    db.execute("parked_tasks_drop", {{"ids", subjects_of(anomalies, kinds::record)}});
    return ids.size();
  }
  if (!rechecks)
    std::erase_if(anomalies, [](const Locked& anomaly) { return anomaly.state != anomaly_state::checking; });
  for (const TaskKind kind : {kinds::record, kinds::posting})
    judge_again(db, kind, subjects_of(anomalies, kind));
  return ids.size();
}

}  // namespace

ChangeResult change_anomaly(db::Connection& db, const Viewer& viewer, Id id,
                            std::optional<std::int64_t> version, const AnomalyChange& change) {
  return db.transaction([&] {
    const std::vector<Locked> locked = lock_anomalies(db, viewer, {&id, 1});
    if (locked.empty()) return ChangeResult::not_found;
    if (version && *version != locked.front().version) return ChangeResult::stale;
    return apply_change(db, viewer, locked, change) == 1 ? ChangeResult::done : ChangeResult::row_gone;
  });
}

std::int64_t change_anomalies(db::Connection& db, const Viewer& viewer, const Ids& ids,
                              const AnomalyChange& change) {
  std::size_t changed = 0;
  for_each_chunk(ids, [&](std::span<const Id> chunk) {
    changed +=
        db.transaction([&] { return apply_change(db, viewer, lock_anomalies(db, viewer, chunk), change); });
  });
  return static_cast<std::int64_t>(changed);
}

std::int64_t change_anomalies(db::Connection& db, const Viewer& viewer, AnomalyFilter filter,
                              const AnomalyChange& change) {
  if (!filter.state) filter.state = anomaly_state::open;
  std::size_t changed = 0;
  AnomalyIds page;
  do {
    page = search_anomalies(db, viewer, filter, page.next, bulk_page_rows);
    changed += db.transaction([&] {
      std::vector<Locked> locked = lock_anomalies(db, viewer, page.ids);
      std::erase_if(locked, [&](const Locked& anomaly) { return anomaly.state != *filter.state; });
      return apply_change(db, viewer, std::move(locked), change);
    });
  } while (!page.next.empty());
  return static_cast<std::int64_t>(changed);
}

}  // namespace winnow::store
