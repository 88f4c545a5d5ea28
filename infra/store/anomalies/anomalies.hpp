#pragma once

#include "domain/gate/gate.hpp"
#include "domain/json.hpp"
#include "infra/store/records/fates.hpp"

// Anomalies as people see and handle them. Every function commits.
//
// A listed anomaly has: id, kind (record, posting), subject_id, type, site, state (open, checking, resolved,
// dismissed), action (quarantine, flag, park), version, found_ms, changed_ms, changed_by, findings, and
// exe_title, exe_url, exe_domain, exe_group_id, exe_index_type, exe_ptime, exe_gather_time, exe_check_time,
// exe_rule_id, exe_crawler_id (the person), exe_gather_id (the collector).
// A whole one adds: original (as it arrived), edits (a person's), and record (with repairs and edits).
namespace winnow::store {

/// Who asks.
struct Viewer {
  std::string name;
  std::optional<std::string> only_owner;  ///< For a collector. Others' anomalies then do not exist.
};

/// An absent value matches anything. An empty one matches anomalies that lack it.
struct AnomalyFilter {
  std::optional<std::string> type;
  std::optional<std::string> rule;  ///< Of any finding that is no fix.
  std::optional<std::string> person;
  std::optional<std::string> collector;
  std::optional<std::string> site;
  std::optional<std::string> state;
  std::optional<std::string> action;
  std::optional<std::int64_t> since_ms;
  std::optional<std::int64_t> until_ms;  ///< Exclusive.
  std::optional<std::string> domain;     ///< The site, or a domain above it.
  std::optional<std::string> missing;    ///< A field that a rule found empty.
  std::optional<std::string> text;       ///< Words of the title or URL.
  bool as_counted = false;  ///< Match what each was when the statistics counted it, before any repair.
};

struct AnomalyPage {
  json::array anomalies;
  std::string next;  ///< The cursor of the next page. Empty on the last.
};

/// Newest first. Throws UsageError for an unknown state or action, or a cursor that it did not give.
AnomalyPage list_anomalies(db::Connection& db, const Viewer& viewer, const AnomalyFilter& filter,
                           std::string_view cursor, std::size_t count);

/// All that match, whole and newest first, with few in memory at a time.
void for_each_anomaly(db::Connection& db, const Viewer& viewer, const AnomalyFilter& filter,
                      const std::function<void(const json::object&)>& on_anomaly);

/// The same for these.
void for_each_anomaly(db::Connection& db, const Viewer& viewer, const Ids& ids,
                      const std::function<void(const json::object&)>& on_anomaly);

/// The keys of a whole anomaly, in order.
std::vector<std::string> anomaly_keys();

/// A whole anomaly, or null.
json::value find_anomaly(db::Connection& db, const Viewer& viewer, std::int64_t id);

/// What the rules would say of a whole anomaly with these further edits. Changes nothing.
gate::Judgement judge_anomaly(db::Connection& db, const json::object& anomaly, const json::object& edits,
                              const gate::Gate& gate);

struct AnomalyChange {
  /// `check` and `push` hand it to the engine, in state "checking"; it ends "resolved" or "open" again.
  enum class Step {
    save,
    check,  ///< Judge it again. If it is accepted, it goes out.
    push,   ///< The same, but it goes out whatever the rules object to.
    dismiss,
  };

  Step step = Step::save;
  json::object edits;  ///< Fields to set first, on top of earlier edits.
  json::object fills;  ///< The same, but only where the record's field is empty.

  /// What it sets in that whole anomaly.
  json::object edits_for(const json::object& anomaly) const;
};

enum class ChangeResult {
  done,
  not_found,
  stale,      ///< Someone else has changed it since that version.
  row_gone,   ///< The posting's row was deleted or marked invalid, so the engine cannot take it.
  dismissed,  ///< A collector cannot undo an operator's decision.
};

/// With no `version` it applies to whatever is current. Throws UsageError for edits that are too large.
ChangeResult change_anomaly(db::Connection& db, const Viewer& viewer, std::int64_t id,
                            std::optional<std::int64_t> version, const AnomalyChange& change);

/// The anomalies that a person chose, as that person saw them. One that has changed since is left alone.
struct AnomalyChoice {
  std::optional<Ids> ids;  ///< Without them, all that match the filter.
  std::map<Id, std::int64_t> versions;
  AnomalyFilter filter;                 ///< With no state it takes the open ones.
  std::optional<std::int64_t> seen_ms;  ///< By the database's clock.
};

/// Gives the chosen ids in pages, without those that are known to have changed.
void for_each_chosen(db::Connection& db, const Viewer& viewer, const AnomalyChoice& choice,
                     const std::function<void(const Ids&)>& on_page);

/// The same change for many, in small transactions.
StepResult change_anomalies(db::Connection& db, const Viewer& viewer, const AnomalyChoice& choice,
                            const AnomalyChange& change);

}  // namespace winnow::store
