#include "infra/store/anomalies/anomaly_writing.hpp"

#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/anomalies/anomaly_search.hpp"
#include "infra/store/reports/field_counts.hpp"
#include "infra/store/reports/statistics.hpp"

namespace winnow::store {
namespace {

using records::Inspection;

constexpr std::size_t copied_chars = 100'000;  // Of each column of a posting.
constexpr std::size_t time_chars = 64;

struct Earlier {
  Id id = 0;
  std::int64_t found_ms = 0;
  std::string state;
  std::string action;
  std::string findings;
  std::string type;
  std::string site;
  std::string person;
  std::string collector;
};

template <class Subjects>
std::map<Id, Earlier> lock_earlier(db::Connection& db, TaskKind kind, const Subjects& subjects) {
  return db.map<Id, Earlier>("anomalies_of_subjects", {{"kind", name_of(kind)}, {"ids", subjects}});
}

/// Before they are first rewritten, so that a count in the statistics still leads to them.
void keep_counted_labels(db::Connection& db, const std::map<Id, Earlier>& anomalies) {
  if (anomalies.empty()) return;
  Ids ids;
  for (const auto& [subject, anomaly] : anomalies) ids.push_back(anomaly.id);
  const auto kept = db.set<Id>("anomalies_with_labels", {{"ids", ids}});
  std::vector<db::Row> rows;
  for (const auto& entry : anomalies) {
    const Earlier& anomaly = entry.second;
    if (kept.contains(anomaly.id)) continue;
    const auto add = [&](std::string_view column, std::string_view value) {
      rows.push_back({anomaly.id, anomaly_label(column, value), anomaly.found_ms});
    };
    add("type", anomaly.type);
    add("site", anomaly.site);
    add("exe_crawler_id", anomaly.person);
    add("exe_gather_id", anomaly.collector);
    add("action", anomaly.action);
    for (const std::string& rule : records::objecting_rules(records::findings_in(anomaly.findings)))
      add("rule_id", rule);
  }
  db.insert("anomaly_label_insert", rows);
}

struct Draft {
  const Inspection* inspection;
  std::string_view state;
  std::vector<gate::Finding> findings;
};

/// The findings that are for a person to review.
std::vector<gate::Finding> objections_among(std::vector<gate::Finding> findings) {
  std::erase_if(findings, [](const gate::Finding& finding) {
    return finding.action == gate::Action::fix || finding.rule == records::parked_rule;
  });
  return findings;
}

bool is_in_step(const Inspection& inspection, const Earlier* earlier) {
  if (earlier == nullptr) return !inspection.is_anomaly();
  // The check that is still to come will write it.
  if (earlier->state == anomaly_state::checking) return true;
  if (earlier->state == anomaly_state::resolved && !inspection.is_anomaly()) return true;
  if (earlier->state == anomaly_state::resolved && !inspection.is_forced) return false;
  return earlier->action != "park" &&
         records::findings_text(objections_among(inspection.findings)) ==
             records::findings_text(objections_among(records::findings_in(earlier->findings)));
}

Draft draft_of(const Inspection& inspection, const Earlier* earlier) {
  Draft draft{&inspection, anomaly_state::open, inspection.findings};
  if (earlier == nullptr) return draft;
  std::vector<gate::Finding> before = records::findings_in(earlier->findings);
  if (!inspection.is_anomaly() || inspection.is_forced) {
    draft.state = anomaly_state::resolved;
    if (records::main_finding(draft.findings) == nullptr) draft.findings = std::move(before);
  } else if (inspection.has_rule(records::parked_rule)) {
    // No rule judges a parked row, so what nobody has reviewed yet is carried over.
    if (earlier->state != anomaly_state::open) return draft;
    draft.findings.resize(1);
    std::ranges::move(objections_among(std::move(before)), std::back_inserter(draft.findings));
  } else if (earlier->state == anomaly_state::dismissed &&
             records::objecting_rules(before) == records::objecting_rules(draft.findings)) {
    draft.state = anomaly_state::dismissed;
  }
  return draft;
}

std::string copy_of(const RawPosting& posting) {
  boost::json::object record = records::record_of(posting);
  for (auto& entry : record) {
    boost::json::string& column = entry.value().as_string();
    column.resize(text::first_chars(column, copied_chars).size());
  }
  return records::text_of(record);
}

db::Row row_of(TaskKind kind, Id subject, const Draft& draft, std::string_view crawl_time) {
  const Inspection& inspection = *draft.inspection;
  const records::Labels& labels = inspection.labels;
  const gate::Finding& main = *records::main_finding(draft.findings);
  const auto optional = db::null_if_empty;
  return {
      name_of(kind),
      subject,
      labels.type,
      labels.site,
      draft.state,
      main.rule == records::parked_rule ? "park" : gate::name_of(main.action),
      inspection.checked_ms,
      labels.owner,
      labels.collector,
      main.rule,
      labels.group_id,
      optional(labels.index),
      optional(labels.publish_time),
      optional(labels.gather_time.empty() ? text::first_chars(crawl_time, time_chars) : labels.gather_time),
      labels.check_time,
      optional(labels.domain),
      optional(labels.title),
      optional(labels.url),
      records::findings_text(draft.findings),
      kind == kinds::posting ? db::Value(copy_of(*inspection.posting)) : db::Value()};
}

void put_drafts(db::Connection& db, TaskKind kind, const std::map<Id, Draft>& drafts) {
  if (drafts.empty()) return;
  const db::Params subjects{{"kind", name_of(kind)}, {"ids", std::views::keys(drafts)}};
  std::map<Id, std::string> crawl_times;
  if (kind == kinds::posting) crawl_times = db.map<Id, Text>("posting_crawl_times", subjects);
  db.insert("anomaly_put", drafts,
            [&](const auto& each) { return row_of(kind, each.first, each.second, crawl_times[each.first]); });
  std::vector<db::Row> rows;
  for (const auto& [subject, id, found_ms] :
       db.rows<Id, Id, std::int64_t>("anomaly_ids_of_subjects", subjects)) {
    for (const std::string& rule : records::objecting_rules(drafts.at(subject).findings))
      rows.push_back({rule, found_ms, id});
  }
  db.insert("anomaly_rule_insert", rows);
}

/// Leaves the anomaly open for its other findings. Returns whether it has any.
bool unpark(db::Connection& db, Id subject, const Earlier& parked) {
  const auto rest = objections_among(records::findings_in(parked.findings));
  const gate::Finding* main = records::main_finding(rest);
  if (main == nullptr) return false;
  keep_counted_labels(db, {{subject, parked}});
  db.execute("anomaly_rule_delete",
             {{"rules", records::parked_rule}, {"found_ms", parked.found_ms}, {"id", parked.id}});
  db.execute("anomaly_unpark", {{"id", parked.id},
                                {"action", gate::name_of(main->action)},
                                {"rule", main->rule},
                                {"findings", records::findings_text(rest)}});
  return true;
}

}  // namespace

void write_anomalies(db::Connection& db, TaskKind kind, const Inspections& inspections, bool were_seen) {
  if (inspections.empty()) return;
  const auto all_earlier = lock_earlier(db, kind, std::views::keys(inspections));
  keep_counted_labels(db, all_earlier);
  std::map<Id, Draft> drafts;
  records::Tallies tallies;
  records::PatternCounts patterns;
  for (const auto& [subject, inspection] : inspections) {
    const Earlier* earlier = find_in(all_earlier, subject);
    if (earlier == nullptr) {
      if (!inspection.was_duplicate) tallies.add(inspection, were_seen);
      if (!inspection.was_duplicate && !were_seen && !inspection.fields.text().empty()) {
        const records::Labels& labels = inspection.labels;
        ++patterns[{inspection.checked_ms / records::hour_ms,
                    {labels.type, labels.source},
                    labels.owner,
                    inspection.field_pattern().text()}];
      }
    } else {
      unlist_rules(db, earlier->id, earlier->found_ms, earlier->findings);
    }
    if (earlier != nullptr || inspection.is_anomaly()) drafts.emplace(subject, draft_of(inspection, earlier));
  }
  put_drafts(db, kind, drafts);
  add_tallies(db, tallies);
  add_field_counts(db, patterns);
}

void update_anomalies(db::Connection& db, const Inspections& records) {
  if (records.empty()) return;
  const auto earlier = lock_earlier(db, kinds::record, std::views::keys(records));
  Inspections changed;
  for (const auto& [id, record] : records) {
    if (!is_in_step(record, find_in(earlier, id))) changed.emplace(id, record);
  }
  if (changed.empty()) return;
  // Retention may have deleted the anomaly in which a person dismissed these very objections.
  for (const auto& [id, findings] :
       db.rows<Id, Text>("verdict_findings", {{"ids", std::views::keys(changed)}})) {
    const auto is_known = [before = records::findings_in(findings)](const gate::Finding& now) {
      return std::ranges::any_of(
          before, [&](const gate::Finding& old) { return gate::to_json(old) == gate::to_json(now); });
    };
    if (!earlier.contains(id) && std::ranges::all_of(objections_among(changed.at(id).findings), is_known))
      changed.erase(id);
  }
  write_anomalies(db, kinds::record, changed, true);
}

void resolve_parked(db::Connection& db, TaskKind kind, std::span<const Id> subjects) {
  if (subjects.empty()) return;
  Ids over;
  for (const auto& [subject, earlier] : lock_earlier(db, kind, subjects)) {
    const bool was_parked = earlier.state == anomaly_state::open && earlier.action == "park";
    if (was_parked && unpark(db, subject, earlier)) continue;
    // A record that is being checked has its own task still to come.
    if (was_parked || (kind == kinds::posting && earlier.state == anomaly_state::checking))
      over.push_back(earlier.id);
  }
  if (!over.empty()) db.execute("anomaly_resolve", {{"ids", over}});
}

void unlist_rules(db::Connection& db, Id id, std::int64_t found_ms, std::string_view findings) {
  db.execute("anomaly_rule_delete", {{"rules", records::objecting_rules(records::findings_in(findings))},
                                     {"found_ms", found_ms},
                                     {"id", id}});
}

}  // namespace winnow::store
