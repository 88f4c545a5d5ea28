#include <deque>

#include "domain/jobs/stand_in.hpp"
#include "domain/jobs/steps.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/config/settings.hpp"
#include "infra/store/jobs/companies.hpp"
#include "infra/store/jobs/dictionary_check.hpp"
#include "infra/store/jobs/job_extras.hpp"
#include "infra/store/jobs/job_skills.hpp"
#include "infra/store/jobs/jobs.hpp"
#include "infra/store/jobs/reused_ids.hpp"
#include "infra/store/jobs/row_sightings.hpp"
#include "infra/store/jobs/sightings.hpp"
#include "infra/store/records/records.hpp"
#include "infra/store/records/verdicts.hpp"
#include "infra/store/reports/count_cache.hpp"
#include "infra/work/inspections.hpp"

// The jobs recipe: postings, their skill tags and their companies.
namespace winnow {
namespace {

/// Its products name entries of the dictionaries, and go into the user's own tables.
class JobWork : public Work {
 public:
  using Work::Work;

  std::set<std::int64_t> outdated(db::Connection& db, std::span<const Outcome> outcomes) const override {
    return store::outdated_subjects(db, outcomes);
  }

  std::optional<Outcome::Result> stand_in(const Outcome::Result& result) const override {
    return stand_in_for(result);
  }
};

/// A posting that the writer must first compare with the vacancies. An engine reads it only if it is new.
struct Unread {
  std::optional<prompts::Step> step;  ///< Empty for an exact repeat, which seldom needs one.
  std::shared_ptr<const prompts::Topics> topics;
  std::shared_ptr<const jobs::OpenExtras> extras;
};

class PostingWork final : public JobWork {
 public:
  PostingWork()
      : JobWork(
            {.kind = kinds::posting,
             .reads_dictionaries = true,
             .status = StatusQueries{"posting_waiting", "posting_startable", "posting_start", "posting_held",
                                     "posting_release", "posting_park", "posting_ours", "posting_touch",
                                     "posting_abandoned", "posting_unpark", "posting_unset"},
             .due = "posting_due",
             .pending = "posting_pending",
             .sizes = "posting_sizes"}) {}

  std::size_t capacity(const Settings& settings, const RunOptions& run) const override {
    return run.engine == PostingEngine::model ? Work::capacity(settings, run) : 2'048;
  }

  Rows load(db::Connection& db, std::span<const Claim> claims, const store::Ids& ids) const override {
    auto postings = store::load_postings(db, ids);
    const auto obstacles = store::sort_out_known_ids(db, claims, postings);
    auto amendments = store::load_posting_amendments(db, ids);
    const std::int64_t now_ms = records::now_ms();
    std::vector<sightings::Sighting*> unknown;
    Rows rows;
    for (const std::int64_t id : ids) {
      if (const auto found = postings.find(id); found == postings.end()) {
        // Done would mark it written. The writer ends the task once it sees that the row has gone.
        rows[id] = Outcome::Result(outcome::Deferred{});
      } else if (obstacles.contains(id)) {
        rows[id] = Outcome::Result(outcome::Failed{obstacles.at(id)});
      } else if (store::StoredPosting& stored = found->second;
                 !stored.is_written || stored.record.vacancy_id != 0) {
        auto sighting =
            std::make_shared<sightings::Sighting>(store::sighting_of_row(id, stored, amendments[id], now_ms));
        if (sighting->vacancy == 0 && !stored.has_job) unknown.push_back(sighting.get());
        rows[id] = Row{std::move(stored), std::move(amendments[id]), std::move(sighting)};
      }
    }
    store::recognise_repeats(db, unknown);
    return rows;
  }

  void load_for_rules(db::Connection& db, Rows& rows, const gate::Gate& gate) const override {
    if (!gate::job_extras(gate.rule_base())) return;
    const store::Ids ids(std::views::keys(rows).begin(), std::views::keys(rows).end());
    for (auto& [id, found] : store::load_for_extras(db, ids)) {
      if (auto* row = std::any_cast<Row>(&rows.at(id))) row->for_extras = std::move(found);
    }
  }

  prompts::Step check(Claim& claim, std::any& row, const CheckContext& against) const override {
    auto& [stored, amendments, sighting, for_extras] = std::any_cast<Row&>(row);
    const bool merges = against.settings.postings.merges;
    if (stored.is_written && !merges) return outcome::Done{};
    const std::int64_t now_ms = records::now_ms();
    records::InspectedPosting inspected =
        records::inspect_posting(*against.gate, std::move(stored.raw), stored.source, amendments, now_ms);
    inspected.inspection.add_flags(store::date_sighting(*sighting, stored, amendments,
                                                        inspected.inspection.labels, *against.gate, now_ms));
    sighting->options = inspected.options_from(against.settings.postings.options);
    sighting->posting = std::move(inspected.repaired);
    sighting->is_closed = merges && sightings::says_closed(*inspected.inspection.posting);
    if (!merges && !stored.has_job) sighting->vacancy = 0;
    claim.inspection = std::make_shared<const records::Inspection>(std::move(inspected.inspection));
    claim.sighting = sighting;

    const auto extras = jobs::open_extras(*claim.inspection, for_extras.unused_columns, amendments.edits,
                                          for_extras.earlier, against.for_extraction(claim));
    const auto unread = [&](std::optional<prompts::Step> step = {}) {
      return outcome::Done{Unread{std::move(step), against.topics, extras}};
    };
    const bool is_accepted = claim.inspection->is_accepted();
    const bool is_read_again = stored.has_job && !stored.is_written;
    const bool is_repeat = (sighting->vacancy != 0 || sighting->has_known_text) &&
                           stored.record.redo == store::Redo::no && !sighting->is_closed;
    if (merges && is_accepted && is_repeat) return unread();
    if (!is_accepted && !sighting->is_closed) return discarded(claim, claim.inspection->reason());
    PreparedPosting posting = prepare_posting(sighting->posting, *claim.dictionaries, sighting->options);
    if (merges) sighting->describe(posting, sighting->posting.location, *claim.dictionaries);
    if (!is_accepted) return discarded(claim, claim.inspection->reason());
    if (sighting->is_closed && !read_builtin(posting, *claim.dictionaries).valid)
      return discarded(claim, Code::no_posting);
    if (stored.is_written) return unread();
    prompts::Step step = read(claim, std::move(posting), against.topics.get(), extras);
    if (!merges || is_read_again || against.topics == nullptr) return step;
    return unread(std::move(step));
  }

  prompts::Step resume(Outcome& outcome) const override {
    sightings::Sighting& sighting = *outcome.claim.sighting;
    sighting.vacancy = sighting.filed_under;
    sighting.likeness.reset();
    auto& [step, topics, extras] = std::any_cast<Unread&>(std::get<outcome::Done>(outcome.result).product);
    if (step) return std::move(*step);
    return read(outcome.claim,
                prepare_posting(sighting.posting, *outcome.claim.dictionaries, sighting.options),
                topics.get(), extras);
  }

  void write(Group& group) const override {
    auto extracted = group.products<outcome::Extracted>();
    auto discarded = group.products<outcome::Discarded>();
    const auto unread = group.products<Unread>();
    store::Ids written_before = group.ended;
    std::erase_if(written_before, [&](auto id) {
      return extracted.contains(id) || discarded.contains(id) || unread.contains(id);
    });

    // What the engine found joins what the gate did, and then what they refuse is discarded.
    store::Inspections inspections = inspections_of(group);
    for (auto& [id, inspection] : inspections) {
      if (unread.contains(id)) inspection.candidate.reset();
      if (const auto found = extracted.find(id); found != extracted.end()) {
        const outcome::Extracted& read = *found->second;
        inspection.add_flags(read.job.flags);
        inspection.add_fallbacks(read.job);
        if (read.extras) inspection.add_objections(read.extras->objections);
      }
      if (discarded.contains(id) && inspection.is_accepted())
        inspection.quarantine(records::no_posting_rule, discarded.at(id)->reason);
    }
    store::take_keys(group.db, inspections);
    std::deque<outcome::Discarded> refused;
    for (const auto& [id, inspection] : inspections) {
      if (inspection.is_accepted() || !extracted.contains(id)) continue;
      discarded[id] = &refused.emplace_back(inspection.reason(), extracted.at(id)->from);
      extracted.erase(id);
    }

    store::SightedGroup sighted{.extracted = std::move(extracted)};
    for (const Outcome* each : group.done) {
      if (!each->claim.sighting) continue;
      sighted.sightings[each->claim.subject] = each->claim.sighting.get();
      sighted.dictionaries = each->claim.dictionaries.get();
      if (unread.contains(each->claim.subject)) sighted.unread.insert(each->claim.subject);
    }
    const auto [to_read, waiting, flags] =
        store::write_sightings(group.db, group.ids, sighted, group.settings.postings.merges);
    store::write_extras(group.db, sighted.extracted);
    for (const auto& [id, found] : flags) {
      if (unread.contains(id)) inspections.at(id).add_flags(found);
    }
    group.resumed.insert(to_read.begin(), to_read.end());
    for (const auto& [id, wait] : waiting) group.deferred[{wait, "twin"}].push_back(id);
    const auto is_unwritten = [&, &waiting = waiting](auto id) {
      return group.resumed.contains(id) || waiting.contains(id);
    };
    std::erase_if(group.ended, is_unwritten);
    std::erase_if(inspections, [&](const auto& entry) { return is_unwritten(entry.first); });
    store::discard_postings(group.db, discarded, sighted.sightings);
    store::set_clean_status(group.db, written_before, store::CleanStatus::written);
    store::resolve_parked(group.db, kinds::posting, written_before);
    store::write_posting_verdicts(group.db, inspections);
  }

  void after_tasks_end(Group& group) const override { store::note_changed_rows(group.db, group.ended); }

  void note_parked(db::Connection& db, const Claim& claim, std::string_view reason) const override {
    const std::span subject(&claim.subject, 1);
    auto amendments = store::load_posting_amendments(db, subject);
    store::Inspections parked;
    for (const auto& [id, posting] : store::load_postings(db, subject)) {
      parked[id] = records::inspect_posting(gate_without_rules(db), posting.raw, posting.source,
                                            amendments[id], records::now_ms())
                       .inspection;
      parked[id].quarantine(records::parked_rule, reason);
    }
    store::write_anomalies(db, kinds::posting, parked, claim.kind != kinds::posting);
  }

  std::size_t ids_needed(const Outcome& outcome) const override {
    const auto* extracted = product_of<outcome::Extracted>(outcome.result);
    constexpr std::size_t vacancy_and_company = 2;
    return vacancy_and_company + (extracted != nullptr ? store::ids_needed(*extracted) : 0);
  }

  bool proves_writable(const Outcome& outcome) const override {
    return product_of<outcome::Extracted>(outcome.result) != nullptr;
  }

  std::string title_of(const std::any& thing) const override {
    if (const auto* row = std::any_cast<Row>(&thing)) return row->stored.raw.job_title;
    if (const auto* discarded = std::any_cast<outcome::Discarded>(&thing)) return discarded->reason.english();
    const auto* extracted = std::any_cast<outcome::Extracted>(&thing);
    return extracted != nullptr ? extracted->job.title : "";
  }

 private:
  struct Row {
    store::StoredPosting stored;
    records::Amendments amendments;
    std::shared_ptr<sightings::Sighting> sighting;
    store::ExtrasRow for_extras;
  };

  static Outcome::Result discarded(const Claim& claim, Reason reason) {
    return outcome::Done{outcome::Discarded{std::move(reason), {.raw_digest = claim.sighting->raw_digest}}};
  }

  static prompts::Step read(const Claim& claim, PreparedPosting posting, const prompts::Topics* topics,
                            std::shared_ptr<const jobs::OpenExtras> extras) {
    return jobs::read_posting(std::move(posting), claim.sighting->options, claim.sighting->raw_digest,
                              *claim.dictionaries, topics, std::move(extras));
  }
};

class SkillWork final : public JobWork {
 public:
  SkillWork()
      : JobWork({.kind = kinds::skills,
                 .reads_dictionaries = true,
                 .due = "skills_due",
                 .pending = "skills_pending"}) {}

  Rows load(db::Connection& db, std::span<const Claim> /*claims*/, const store::Ids& ids) const override {
    return rows_of(store::load_skill_subjects(db, ids));
  }

  prompts::Step check(Claim& /*claim*/, std::any& row, const CheckContext& against) const override {
    return against.topics->skills->question(std::any_cast<const Job&>(row));
  }

  void write(Group& group) const override {
    std::map<std::int64_t, outcome::SkillsMatched> matches;
    for (const auto& [id, match] : group.products<outcome::SkillsMatched>()) matches[id] = *match;
    store::replace_skills(group.db, group.ids, matches);
  }

  std::size_t ids_needed(const Outcome& outcome) const override {
    const auto* match = product_of<outcome::SkillsMatched>(outcome.result);
    return match != nullptr ? match->skill_ids.size() : 0;
  }
};

class CompanyWork final : public JobWork {
 public:
  CompanyWork()
      : JobWork(
            {.kind = kinds::company,
             .reads_dictionaries = true,
             .status = StatusQueries{"company_waiting", "company_startable", "company_start", "company_held",
                                     "company_release", "company_park", "company_ours", "company_touch",
                                     "company_abandoned", nullptr, nullptr, "company_waiting_in_small_scope"},
             .due = "company_due",
             .pending = "company_pending"}) {}

  std::size_t capacity(const Settings& settings, const RunOptions& run) const override {
    return settings.ai.company_profiles ? Work::capacity(settings, run) : 0;
  }

  Rows load(db::Connection& db, std::span<const Claim> /*claims*/, const store::Ids& ids) const override {
    return rows_of(store::load_companies(db, ids));
  }

  prompts::Step check(Claim& /*claim*/, std::any& row, const CheckContext& against) const override {
    return jobs::enrich(std::any_cast<const CompanyClues&>(row), *against.topics);
  }

  void write(Group& group) const override {
    store::complete_companies(group.db, group.products<outcome::CompanyAnswered>());
  }

  std::string title_of(const std::any& thing) const override {
    const auto* clues = std::any_cast<CompanyClues>(&thing);
    return clues != nullptr ? clues->short_name
                            : std::any_cast<const outcome::CompanyAnswered&>(thing).short_name;
  }
};

}  // namespace

std::vector<const Work*> job_works() {
  static const PostingWork postings;
  static const SkillWork skills;
  static const CompanyWork companies;
  return {&postings, &skills, &companies};
}

}  // namespace winnow
