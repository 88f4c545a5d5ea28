#include "actors/pipeline/dispatch.hpp"

#include "actors/children.hpp"
#include "domain/jobs/questions/topics.hpp"
#include "infra/store/jobs/dictionary_check.hpp"

namespace winnow {
namespace {

void send_to_stage(Context& context, Claimed claimed) {
  const auto& validators = context.validators;
  switch (claimed.claim.kind.route().first) {
    case TaskRoute::Stage::validators:
      validators[static_cast<std::size_t>(claimed.claim.subject) % validators.size()].send(
          std::move(claimed));
      return;
    case TaskRoute::Stage::one_validator:
      validators.back().send(std::move(claimed));
      return;
    case TaskRoute::Stage::enricher:
      context.enricher.send(std::move(claimed));
      return;
    case TaskRoute::Stage::pusher:
      context.pusher.send(
          PushClaimed{claimed.claim, std::any_cast<records::AcceptedRecord>(std::move(claimed.row))});
  }
}

}  // namespace

std::size_t initial_capacity(const Context& context, TaskKind kind) {
  return work_of(kind).capacity(context.settings, context.run);
}

std::shared_ptr<const prompts::Topics> topics_for(Context& context,
                                                  std::shared_ptr<const Dictionaries> dictionaries) {
  if (context.run.engine != PostingEngine::model) return nullptr;
  const auto gate = context.gate.load();
  const auto extras = gate::job_extras(gate->rule_base());
  if (const auto last = context.topics.load();
      !last || last->dictionaries != dictionaries || last->job_extras != extras)
    context.topics = std::make_shared<const prompts::Topics>(
        std::move(dictionaries), context.settings.ai.prompt_files, context.settings.ai.endpoints, extras);
  return context.topics;
}

void pass_on(Context& context, Claim claim, prompts::Step step) {
  if (auto* question = std::get_if<prompts::Question>(&step)) {
    context.ai_caller.send(Ask{std::move(claim), std::move(*question)});
  } else {
    context.writer.send(Outcome{std::move(claim), std::get<Outcome::Result>(std::move(step))});
  }
}

void dispatch(Context& context, db::Connection& db, std::span<const Claim> taken) {
  if (taken.empty()) return;
  const Work& work = work_of(taken.front().kind);
  // Before the rows are read, as they may hold ids of the dictionaries too. An answer to a question from
  // before an import would be paid for in vain, and a record's type may have been added a moment ago.
  if (work.traits.reads_dictionaries && store::dictionary_version(db) != context.dictionary_version)
    try_to_refresh_dictionaries(context, db);
  if (work.traits.needs_newest_rules) refresh_rules(context, db);
  const std::int64_t version = context.dictionary_version;
  const auto dictionaries = context.dictionaries.load();
  const auto against = std::make_shared<const CheckContext>(
      CheckContext{context.settings, context.gate, topics_for(context, dictionaries), context.learned});

  Work::Rows rows = work.load(db, taken, list_of(taken, &Claim::subject));
  work.load_for_rules(db, rows, *against->gate);
  for (Claim claim : taken) {
    if (work.traits.reads_dictionaries) claim.dictionaries = dictionaries;
    claim.dictionary_version = version;
    std::any& row = rows[claim.subject];
    if (const auto* result = std::any_cast<Outcome::Result>(&row); result != nullptr || !row.has_value()) {
      context.writer.send(Outcome{std::move(claim), result != nullptr ? *result : outcome::Done{}});
    } else {
      send_to_stage(context, {std::move(claim), std::move(row), against});
    }
  }
}

}  // namespace winnow
