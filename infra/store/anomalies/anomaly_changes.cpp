#include "domain/errors.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/anomalies/anomaly_search.hpp"
#include "infra/store/anomalies/anomaly_writing.hpp"
#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/records/outbox.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/records/revisions.hpp"
#include "infra/store/tasks/tasks.hpp"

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
  std::int64_t changed_ms = 0;
};

std::vector<Locked> lock_anomalies(db::Connection& db, const Viewer& viewer, std::span<const Id> ids) {
  std::vector<Locked> locked;
  for (auto& [id, kind, subject, state, version, edits, changed_ms] :
       db.rows<Id, std::string, Id, std::string, std::int64_t, std::string, std::int64_t>(
           "anomalies_lock", chosen_anomalies(viewer, ids))) {
    locked.push_back(
        {id, task_kind_named(kind), subject, std::move(state), version, std::move(edits), changed_ms});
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

void save_edits(db::Connection& db, const Viewer& viewer, const std::vector<Locked>& anomalies,
                const Ids& all, const AnomalyChange& change) {
  std::map<std::string, Ids> by_edits;
  const auto note = [&](Id id, boost::json::object earlier, const boost::json::object& edits) {
    if (!edits.empty())
      by_edits[records::text_of(records::overlaid(std::move(earlier), edits))].push_back(id);
  };
  if (change.fills.empty()) {
    for (const Locked& anomaly : anomalies) note(anomaly.id, records::object_in(anomaly.edits), change.edits);
  } else {
    for_each_anomaly(db, viewer, all, [&](const boost::json::object& anomaly) {
      note(std::stoll(gate::field_text(anomaly, "id")), anomaly.at("edits").as_object(),
           change.edits_for(anomaly));
    });
  }
  for (const auto& [edits, ids] : by_edits) {
    if (edits.size() > max_edit_bytes) throw UsageError("the edits of one record can be at most 1 MB");
    db.execute("anomaly_edit", {{"ids", ids}, {"edits", edits}});
  }
}

AnomalyFilter with_state(AnomalyFilter filter) {
  if (!filter.state) filter.state = anomaly_state::open;
  return filter;
}

bool is_as_seen(const AnomalyChoice& choice, Id id, std::int64_t version) {
  const auto seen = choice.versions.find(id);
  return seen == choice.versions.end() || seen->second == version;
}

/// A record that was not pushed is kept for export, and one that lacks its fields is held.
void give_up_parked(db::Connection& db, const Ids& records) {
  std::map<TaskKind, Ids> parked;
  for (const auto& [kind, subject] : db.rows<Text, Id>("parked_tasks_lock", {{"ids", records}}))
    parked[task_kind_named(kind)].push_back(subject);
  for (const auto& [kind, subjects] : parked) {
    end_tasks(db, kind, subjects);
    if (kind == kinds::push) keep_for_export(db, subjects);
    if (kind != kinds::extract) continue;
    const Ids waiting = db.column<Id>("extraction_awaiting", {{"ids", subjects}});
    db.execute("unextracted_hold", {{"ids", waiting}});
    give_up_keys(db, waiting);
  }
}

/// Returns those that it applied to.
std::vector<Locked> apply_change(db::Connection& db, const Viewer& viewer, std::vector<Locked> anomalies,
                                 const AnomalyChange& change) {
  const bool rechecks = change.step == Step::check || change.step == Step::push;
  if (rechecks) drop_postings_that_are_gone(db, anomalies);
  const Ids ids = list_of(anomalies, &Locked::id);
  if (ids.empty()) return {};
  save_edits(db, viewer, anomalies, ids, change);
  db::Value state;
  if (change.step != Step::save) state = rechecks ? anomaly_state::checking : anomaly_state::dismissed;
  db.execute("anomaly_advance",
             {{"ids", ids},
              {"state", state},
              {"is_forced", rechecks ? db::Value(int{change.step == Step::push}) : db::Value()},
              {"who", viewer.name}});
  if (change.step == Step::dismiss) {
    give_up_parked(db, subjects_of(anomalies, kinds::record));
    drop_parked_job_pushes(db, subjects_of(anomalies, kinds::posting));
    return anomalies;
  }
  std::vector<Locked> judged = anomalies;
  if (!rechecks)
    std::erase_if(judged, [](const Locked& anomaly) { return anomaly.state != anomaly_state::checking; });
  for (const TaskKind kind : {kinds::record, kinds::posting})
    judge_again(db, kind, subjects_of(judged, kind));
  return anomalies;
}

}  // namespace

boost::json::object AnomalyChange::edits_for(const boost::json::object& anomaly) const {
  boost::json::object all = edits;
  for (const auto& entry : fills) {
    if (text::trim(gate::field_text(anomaly.at("record").as_object(), entry.key())).empty())
      all.emplace(entry.key(), entry.value());
  }
  return all;
}

ChangeResult change_anomaly(db::Connection& db, const Viewer& viewer, Id id,
                            std::optional<std::int64_t> version, const AnomalyChange& change) {
  return db.transaction([&] {
    const std::vector<Locked> locked = lock_anomalies(db, viewer, {&id, 1});
    if (locked.empty()) return ChangeResult::not_found;
    if (version && *version != locked.front().version) return ChangeResult::stale;
    if (viewer.only_owner && locked.front().state == anomaly_state::dismissed) return ChangeResult::dismissed;
    return apply_change(db, viewer, locked, change).empty() ? ChangeResult::row_gone : ChangeResult::done;
  });
}

void for_each_chosen(db::Connection& db, const Viewer& viewer, const AnomalyChoice& choice,
                     const std::function<void(const Ids&)>& on_page) {
  if (choice.ids) {
    return for_each_chunk(*choice.ids, [&](std::span<const Id> chunk) {
      Ids unchanged;
      for (const auto& [id, version] :
           db.rows<Id, std::int64_t>("anomaly_versions", chosen_anomalies(viewer, chunk))) {
        if (is_as_seen(choice, id, version)) unchanged.push_back(id);
      }
      on_page(unchanged);
    });
  }
  AnomalyIds page;
  do {
    page = search_anomalies(db, viewer, with_state(choice.filter), page.next, bulk_page_rows);
    on_page(page.ids);
  } while (!page.next.empty());
}

StepResult change_anomalies(db::Connection& db, const Viewer& viewer, const AnomalyChoice& choice,
                            const AnomalyChange& change) {
  const auto has_changed = [&, state = with_state(choice.filter).state](const Locked& anomaly) {
    return !is_as_seen(choice, anomaly.id, anomaly.version) || (!choice.ids && anomaly.state != state) ||
           (choice.seen_ms && anomaly.changed_ms > *choice.seen_ms);
  };
  StepResult result;
  for_each_chosen(db, viewer, choice, [&](const Ids& ids) {
    const std::vector<Locked> changed = db.transaction([&] {
      std::vector<Locked> locked = lock_anomalies(db, viewer, ids);
      std::erase_if(locked, has_changed);
      return apply_change(db, viewer, std::move(locked), change);
    });
    for (const Locked& anomaly : changed) result.add(anomaly.kind, anomaly.subject);
  });
  return result;
}

}  // namespace winnow::store
