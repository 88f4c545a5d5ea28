#include "domain/records/inspection.hpp"

#include "domain/jobs/postings/cleaning.hpp"
#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::records {
namespace {

using gate::Action;
using gate::Verdict;

constexpr std::size_t name_chars = 64;
constexpr std::size_t site_chars = 255;
constexpr std::size_t title_chars = 500;
constexpr std::size_t url_chars = 2'048;
constexpr std::size_t message_chars = 1'000;

std::string cut(std::string_view value, std::size_t chars) {
  return std::string(text::trim(text::first_chars(text::trim(value), chars)));
}

Labels labels_of(const gate::Judgement& judgement, const gate::DataType* type, const gate::Arrival& arrival) {
  const auto field = [&](const std::string& name, std::size_t chars) {
    std::string value = cut(gate::field_text(judgement.record, name), chars);
    // The gate fills in no defaults for an unknown type.
    const bool takes_default = value.empty() && type == nullptr && arrival.defaults.contains(name);
    return takes_default ? cut(arrival.defaults.at(name), chars) : value;
  };
  const gate::Field* url = type != nullptr ? gate::url_field(*type) : nullptr;
  Labels labels{.type = cut(judgement.type, name_chars),
                .owner = field("owner_id", name_chars),
                .collector = field("collector_id", name_chars),
                .domain = cut(judgement.domain, site_chars),
                .title = field(judgement.type == gate::job_type ? "job_title" : "title", title_chars),
                .url = field(url != nullptr ? url->name : "url", url_chars),
                .publish_time = field("publish_time", name_chars),
                .gather_time = field("gather_time", name_chars)};
  labels.site = labels.domain.empty() ? field("site_name", site_chars) : labels.domain;
  labels.source = cut(arrival.source.empty() ? judgement.source : arrival.source, name_chars);
  if (labels.source.empty()) labels.source = labels.site.empty() ? labels.collector : labels.site;
  if (type == nullptr) return labels;
  if (labels.owner.empty() && !type->owners.empty()) labels.owner = cut(type->owners.front(), name_chars);
  labels.group_id = type->group_id;
  labels.index = cut(type->index, site_chars);
  return labels;
}

/// A field is filled if it arrived with a value that the repairs left, and fell back if it got a default.
FieldPattern pattern_of(const gate::DataType& type, const json::object& arrived, const json::object& judged) {
  FieldPattern pattern;
  for (const gate::Field& field : type.fields) {
    const json::value* sent = arrived.if_contains(field.name);
    const bool is_ours = type.name == gate::job_type
                             ? sent == nullptr
                             : field.name == "data_type" || field.name == "insert_time";
    if (is_ours) continue;
    const json::value* kept = judged.if_contains(field.name);
    const FieldPattern::State had = says_nothing(sent) ? FieldPattern::fell_back : FieldPattern::filled;
    pattern.add(field.name, says_nothing(kept) ? FieldPattern::empty : had);
  }
  return pattern;
}

Inspection inspection_of(const gate::Gate& gate, const gate::Judgement& judgement,
                         const Submission& submission, const Amendments& amendments, std::int64_t now_ms) {
  const gate::DataType* type = gate::find_named(gate.rule_base().types, judgement.type);
  Inspection inspection{.verdict = judgement.verdict,
                        .is_forced = submission.is_forced && type != nullptr && submission.problem.empty(),
                        .findings = judgement.findings,
                        .labels = labels_of(judgement, type, submission.arrival),
                        .checked_ms = now_ms,
                        .stable_id = judgement.stable_id,
                        .has_interface = type != nullptr && !type->push_interface.empty(),
                        .is_recheck = amendments.is_recheck,
                        .awaits_extraction = type != nullptr && type->extract.has_value(),
                        .deduplication_field = judgement.deduplication_field,
                        .was_duplicate = amendments.was_duplicate};
  if (inspection.is_accepted()) inspection.candidate = candidate_of(gate.rule_base(), judgement);
  if (inspection.candidate) {
    inspection.candidate->is_forced = inspection.is_forced || amendments.is_no_duplicate;
    inspection.candidate->sent_id = amendments.sent_id;
  }
  if (type != nullptr && submission.problem.empty())
    inspection.fields = pattern_of(*type, submission.arrived, judgement.record);
  inspection.labels.check_time = gate.format_time(now_ms / 1000);
  return inspection;
}

std::optional<PayPeriod> period_named(std::string_view name) {
  using enum PayPeriod;
  for (const PayPeriod period : {hour, day, week, month, year}) {
    if (name_of(period) == name) return period;
  }
  return std::nullopt;
}

}  // namespace

bool Inspection::is_accepted() const {
  return is_forced || verdict == Verdict::pass || verdict == Verdict::fixed;
}

bool Inspection::has(Action action) const {
  return std::ranges::count(findings, action, &gate::Finding::action) > 0;
}

bool Inspection::has_rule(std::string_view rule) const {
  return std::ranges::count(findings, rule, &gate::Finding::rule) > 0;
}

bool Inspection::is_anomaly() const {
  return verdict != Verdict::duplicate && main_finding(findings) != nullptr;
}

std::string Inspection::reason() const {
  const gate::Finding* main = main_finding(findings);
  if (main == nullptr) return {};
  return main->field.empty() ? main->message.english() : "the " + main->field + ' ' + main->message.english();
}

void Inspection::quarantine(std::string_view rule, const Reason& message) {
  verdict = Verdict::quarantined;
  is_forced = false;
  candidate.reset();
  const auto shorten = [](std::string_view quoted) { return cut(quoted, message_chars); };
  findings.insert(
      findings.begin(),
      {.rule = std::string(rule), .action = Action::quarantine, .message = message.filtered(shorten)});
}

void Inspection::mark_duplicate_of(std::int64_t holder) {
  original = holder;
  gate::Judgement judgement{.deduplication_field = deduplication_field};
  gate::mark_duplicate(judgement, {posting ? Code::same_posting : Code::same_record, holder});
  verdict = judgement.verdict;
  findings.push_back(std::move(judgement.findings.back()));
}

void Inspection::add_flags(const std::vector<Flag>& flags) {
  for (const Flag& flag : flags)
    findings.push_back({std::string(unreadable_rule), flag.field, Action::flag, flag.problem});
}

void Inspection::add_objections(const std::vector<gate::Finding>& objections) {
  findings.insert(findings.end(), objections.begin(), objections.end());
  if (has(Action::quarantine)) verdict = Verdict::quarantined;
  if (!is_accepted()) candidate.reset();
}

void Inspection::add_fallbacks(const Job& job) {
  const auto note_supplied = [&](std::string_view field, bool has_value) {
    if (has_value && !fields.is_filled(field)) fields.mark(field, FieldPattern::fell_back);
  };
  note_supplied("job_title", true);
  note_supplied("salary", job.salary.has_value());
  note_supplied("location", !job.region_codes.empty());
  note_supplied("experience", job.min_experience > 0);
  note_supplied("education", job.education > 0);
  fields.add("category", job.category_is_fallback ? FieldPattern::fell_back : FieldPattern::filled);
}

FieldPattern Inspection::field_pattern() const {
  FieldPattern pattern = fields;
  for (const gate::Finding& finding : findings) {
    if (finding.action != Action::fix && finding.rule != gate::duplicate_rule)
      pattern.mark(finding.field, FieldPattern::flagged);
  }
  return pattern;
}

Inspection inspect_record(const gate::Gate& gate, const StoredRecord& stored, std::int64_t now_ms) {
  const Submission submission = submission_of(stored);
  const gate::Judgement judgement = judge(gate, submission);
  Inspection inspection = inspection_of(gate, judgement, submission, stored.amendments, now_ms);
  // A candidate gets its id with its keys, and this one is for when they give it none.
  if (inspection.candidate || inspection.stable_id.empty())
    inspection.stable_id = text::digest_of({submission.position});
  if (!inspection.candidate && !stored.amendments.sent_id.empty())
    inspection.stable_id = stored.amendments.sent_id;
  if (!submission.problem.empty()) {
    inspection.changes = stored.amendments.edits;
    return inspection;
  }
  inspection.changes = text_of(changes_between(submission.arrived, judgement.record));
  if (judgement.type != gate::job_type) return inspection;
  // It is judged once it is a row of the crawler's table.
  inspection.posting = posting_of(submission.edited);
  inspection.verdict = Verdict::pass;
  inspection.findings.clear();
  inspection.candidate.reset();
  return inspection;
}

InspectedPosting inspect_posting(const gate::Gate& gate, RawPosting raw, std::string source,
                                 const Amendments& amendments, std::int64_t now_ms) {
  const Submission submission = submission_of(raw, std::move(source), amendments, now_ms);
  const gate::Judgement judgement = judge(gate, submission);
  InspectedPosting result{inspection_of(gate, judgement, submission, amendments, now_ms)};
  json::object changes = changes_between(submission.arrived, judgement.record);
  for (auto* entry = changes.begin(); entry != changes.end();)
    entry = submission.arrived.contains(entry->key()) ? entry + 1 : changes.erase(entry);
  result.repaired = changes.empty() ? raw : posting_of(judgement.record);
  result.inspection.changes = text_of(changes);
  result.inspection.posting = std::move(raw);
  if (const auto* matched = gate::find_named(gate.rule_base().sources, judgement.source))
    result.bare_salary_period = period_named(matched->salary_period);
  return result;
}

const gate::Finding* main_finding(const std::vector<gate::Finding>& findings) {
  for (const Action action : {Action::quarantine, Action::flag}) {
    const auto found = std::ranges::find(findings, action, &gate::Finding::action);
    if (found != findings.end()) return &*found;
  }
  return nullptr;
}

std::set<std::string> objecting_rules(const std::vector<gate::Finding>& findings) {
  std::set<std::string> rules;
  for (const gate::Finding& finding : findings) {
    if (finding.action != Action::fix) rules.insert(finding.rule);
  }
  return rules;
}

std::string findings_text(const std::vector<gate::Finding>& findings) {
  if (findings.empty()) return {};
  return json::serialize(collect<json::array>(findings, [](auto& each) { return gate::to_json(each); }));
}

std::vector<gate::Finding> findings_in(std::string_view json) {
  std::vector<gate::Finding> findings;
  if (json.empty()) return findings;
  const json::value list = json::parse(json);
  for (const json::value& finding : list.as_array()) findings.push_back(gate::finding_from_json(finding));
  return findings;
}

}  // namespace winnow::records
