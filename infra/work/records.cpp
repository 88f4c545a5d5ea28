#include "infra/store/records/records.hpp"

#include "infra/store/jobs/job_pushes.hpp"
#include "infra/store/records/extractions.hpp"
#include "infra/store/records/outbox.hpp"
#include "infra/store/records/reprints.hpp"
#include "infra/store/records/verdicts.hpp"
#include "infra/work/inspections.hpp"

// A record passes the gate, gets the fields that its type declares, and is then pushed.
namespace winnow {
namespace {

void note_parked_record(db::Connection& db, const Claim& claim, std::string_view reason) {
  store::Inspections parked;
  for (const auto& [id, stored] : store::load_records(db, {&claim.subject, 1})) {
    parked[id] = records::inspect_record(gate_without_rules(db), stored, records::now_ms());
    parked[id].quarantine(records::parked_rule, reason);
  }
  store::write_anomalies(db, kinds::record, parked, claim.kind != kinds::record);
}

class RecordWork final : public Work {
 public:
  RecordWork() : Work({.kind = kinds::record, .needs_newest_rules = true, .sizes = "record_sizes"}) {}

  std::size_t capacity(const Settings& /*settings*/, const RunOptions& run) const override {
    return run.takes_records() ? 2'048 : 0;
  }

  Rows load(db::Connection& db, std::span<const Claim> /*claims*/, const store::Ids& ids) const override {
    return rows_of(store::load_records(db, ids));
  }

  prompts::Step check(Claim& claim, std::any& row, const CheckContext& against) const override {
    claim.inspection = std::make_shared<const records::Inspection>(records::inspect_record(
        *against.gate, std::any_cast<records::StoredRecord&>(row), records::now_ms()));
    return outcome::Done{};
  }

  void write(Group& group) const override {
    store::Inspections inspections = inspections_of(group);
    store::take_keys(group.db, inspections);
    store::link_reprints(group.db, inspections);
    store::write_record_verdicts(group.db, inspections);
  }

  void note_parked(db::Connection& db, const Claim& claim, std::string_view reason) const override {
    note_parked_record(db, claim, reason);
  }
};

class ExtractWork final : public Work {
 public:
  ExtractWork()
      : Work({.kind = kinds::extract,
              .reads_dictionaries = true,
              .needs_newest_rules = true,
              .due = "extraction_due",
              .pending = "extraction_pending",
              .sizes = "record_sizes"}) {}

  std::size_t capacity(const Settings& settings, const RunOptions& run) const override {
    if (!run.takes_records() && run.main_kind != kinds::extract) return 0;
    return run.engine == PostingEngine::builtin ? 2'048 : Work::capacity(settings, run);
  }

  Rows load(db::Connection& db, std::span<const Claim> /*claims*/, const store::Ids& ids) const override {
    return rows_of(store::load_extractions(db, ids));
  }

  prompts::Step check(Claim& claim, std::any& row, const CheckContext& against) const override {
    return records::extract_record(std::any_cast<const records::ExtractionRow&>(row),
                                   against.for_extraction(claim));
  }

  void write(Group& group) const override {
    store::write_extractions(group.db, group.products<records::ExtractedFields>());
  }

  // A file's record has no owner to tell.
  void note_parked(db::Connection& db, const Claim& claim, std::string_view reason) const override {
    if (!db.column<store::Id>("extraction_awaiting", {{"ids", claim.subject}}).empty())
      note_parked_record(db, claim, reason);
  }
};

class PushWork final : public Work {
 public:
  PushWork() : Work({.kind = kinds::push, .needs_newest_rules = true, .sizes = "push_sizes"}) {}

  std::size_t capacity(const Settings& /*settings*/, const RunOptions& run) const override {
    return run.takes_records() ? 256 : 0;
  }

  Rows load(db::Connection& db, std::span<const Claim> /*claims*/, const store::Ids& ids) const override {
    return rows_of(store::load_pushes(db, ids));
  }

  void write(Group& group) const override {
    const auto kept = group.products<outcome::Kept>();
    store::keep_for_export(group.db,
                           store::Ids(std::views::keys(kept).begin(), std::views::keys(kept).end()));
    store::resolve_parked(group.db, kinds::record, group.ended);
    store::resolve_parked(group.db, kinds::posting, store::parked_postings_of(group.db, group.ended));
  }

  void after_tasks_end(Group& group) const override {
    for (const auto& [wait, subjects] : group.deferred) {
      if (wait.second.starts_with(waits_on::destination))
        store::hold_pushes(group.db, wait.second.substr(waits_on::destination.size()), subjects);
    }
    store::repeat_overtaken_pushes(group.db, group.ended);
  }

  void note_parked(db::Connection& db, const Claim& claim, std::string_view reason) const override {
    if (const store::Id posting = store::posting_for_job_push(db, claim.subject))
      return work_of(kinds::posting).note_parked(db, {.kind = claim.kind, .subject = posting}, reason);
    note_parked_record(db, claim, reason);
  }
};

}  // namespace

std::vector<const Work*> record_works() {
  static const RecordWork records;
  static const ExtractWork extractions;
  static const PushWork pushes;
  return {&records, &extractions, &pushes};
}

}  // namespace winnow
