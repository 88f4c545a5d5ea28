#include "actors/children.hpp"
#include "actors/runtime/periodic.hpp"
#include "domain/errors.hpp"
#include "domain/gate/gate.hpp"
#include "domain/reasons/codes.hpp"
#include "infra/log.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/jobs/category_lesson.hpp"
#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/jobs/dictionary_check.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow {
namespace {

using Clock = std::chrono::steady_clock;

/// Sees other programs' changes to the dictionaries at the next full reading. The writer sees those to the
/// entries that it stores, and the claimer sees an import.
struct Refresher {
  Context& context;
  Clock::time_point last_reading = Clock::now();
  std::int64_t last_version = context.dictionary_version;

  void operator()(db::Connection& db) {
    refresh_rules(context, db);
    const bool is_due = Clock::now() - last_reading >= context.settings.postings.dictionary_refresh;
    const std::int64_t version = store::dictionary_version(db);
    if (!is_due && version == last_version) return;
    if (const auto problem = try_to_refresh_dictionaries(context, db))
      log::error("the dictionaries cannot be used: {}", *problem);
    last_version = version;
    last_reading = Clock::now();
  }
};

}  // namespace

void refresh_dictionaries(Context& context, db::Connection& db) {
  const std::lock_guard lock(context.dictionary_mutex);
  const std::int64_t version = store::dictionary_version(db);
  DictionaryEntries entries = store::load_dictionaries(db);
  const auto current = context.dictionaries.load();
  std::string ranker = store::load_category_ranker(db, entries);
  const bool have_changed = !current || current->entries() != entries || current->category_ranker() != ranker;
  if (have_changed) {
    auto loaded = std::make_shared<const Dictionaries>(
        std::move(entries), context.settings.postings.other_category, std::move(ranker));
    if (loaded->category_leaves().empty()) {
      throw UsageError("the category table has no leaves. Fill it with `winnow dict import categories FILE`");
    }
    context.dictionaries = std::move(loaded);
  }
  context.dictionary_version = version;
  if (current && have_changed) log::info("the dictionaries have changed");
}

std::optional<std::string> try_to_refresh_dictionaries(Context& context, db::Connection& db) try {
  refresh_dictionaries(context, db);
  return std::nullopt;
} catch (const UsageError& error) {
  return error.what();
}

void refresh_rules(Context& context, db::Connection& db) {
  const std::int64_t version = store::read_counter(db, store::rule_base_counter);
  const std::lock_guard lock(context.rule_mutex);
  if (version <= context.rule_version) return;
  const bool is_first = !context.gate.load();
  try {
    gate::RuleBase base = store::load_rule_base(db);
    // Compiling the articles' keywords would only delay a run on postings.
    std::erase_if(base.rules, [&](const gate::Rule& rule) {
      return !context.run.takes_records() && std::ranges::count(rule.types, gate::job_type) == 0;
    });
    const bool lacks_model =
        context.run.engine == PostingEngine::none &&
        std::ranges::any_of(base.types, [](const auto& type) { return type.extract.has_value(); });
    context.progress.set_pause("fields", lacks_model ? Reason(Code::no_endpoint_for_fields) : Reason());
    context.gate = std::make_shared<const gate::Gate>(std::move(base));
    if (!is_first) log::info("the rules have changed");
  } catch (const UsageError& error) {
    if (is_first) throw;
    log::error("keeping the earlier rules: {}", error.what());
  }
  context.rule_version = version;
}

Child refresher_child(Context& context) {
  return periodic_child(context, "refresher", std::chrono::milliseconds(500),
                        [&context] { return Refresher{context}; });
}

}  // namespace winnow
