#include "actors/engine.hpp"

#include <caf/actor_system_config.hpp>
#include <thread>

#include "actors/children.hpp"
#include "actors/inspector.hpp"
#include "actors/notifier.hpp"
#include "actors/redis_mirror.hpp"
#include "infra/kafka/client.hpp"
#include "infra/log.hpp"

namespace winnow {
namespace {

unsigned pool_threads() {
  return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
}

struct SystemConfig : caf::actor_system_config {
  SystemConfig() {
    // Work stealing polls, which costs an idle daemon several percent of a core.
    set("scheduler.policy", caf::atom("sharing"));
    set("scheduler.max-threads", pool_threads());
    set("scheduler.max-throughput", 64);
  }
};

/// Each stage starts before those that feed it.
std::vector<Child> children_for(Context& context) {
  std::vector<Child> children{heartbeat_child(context), writer_child(context)};
  if (context.run.engine == PostingEngine::model) {
    std::ranges::move(ai_children(context), std::back_inserter(children));
    children.push_back(company_enricher_child(context));
  }
  for (unsigned i = 0; i < pool_threads(); ++i) children.push_back(validator_child(context));
  if (context.takes_records())
    children.insert(children.end(), {pusher_child(context), sweeper_child(context)});
  children.insert(children.end(), {refresher_child(context), reaper_child(context), claimer_child(context)});
  const PostingSettings& postings = context.settings.postings;
  if (context.run.scope.origins.empty() && (postings.update_changed || postings.unlist_invalid)) {
    children.push_back(follower_child(context));
  }
  if (context.takes_records() && context.settings.redis) children.push_back(redis_mirror_child(context));
  if (auto notifier = notifier_child(context)) children.push_back(std::move(*notifier));
  const KafkaSettings& kafka = context.settings.gate.kafka;
  if (!context.takes_records() || kafka.brokers.empty()) return children;
  kafka::check_settings(kafka);
  if (kafka.topics.empty()) return children;
  if (context.run.until_idle) {
    log::info("the Kafka topics are not read: a stream has no end to wait for");
  } else {
    children.push_back(consumer_child(context));
  }
  return children;
}

}  // namespace

/// Destroyed from the last to the first: handles and I/O threads must go before the actor system.
struct Engine::Parts {
  Parts(const Settings& settings, db::Database& database, RunOptions run)
      : context{settings, database, progress, std::move(run), store::new_node()} {}

  Progress progress;
  std::deque<Meter> meters;
  SystemConfig config;
  caf::actor_system system{config};
  Context context;
  std::vector<Child> children;
  Address<SupervisorActor> supervisor;
  Inspector inspector{context.node, progress, meters};
};

Engine::Engine(const Settings& settings, db::Database& database, RunOptions run)
    : parts_(std::make_unique<Parts>(settings, database, std::move(run))) {
  Context& context = parts_->context;
  db::Connection db(database);
  refresh_dictionaries(context, db);
  refresh_rules(context, db);
  parts_->children = children_for(context);
  for (const Child& child : parts_->children) parts_->meters.emplace_back(child.name);
  parts_->meters.emplace_back("supervisor");
  store::beat(db, context.node);
  parts_->supervisor.set(
      spawn_supervisor(parts_->system, parts_->progress, parts_->children, parts_->meters));
}

Engine::~Engine() {
  const Context& context = parts_->context;
  parts_->supervisor.send(Stop{});
  parts_->system.await_all_actors_done();
  try {
    db::Connection db(context.database);
    const std::size_t left = store::retire_node(db, context.node.id, false, context.settings.tasks.retry);
    if (left > 0) log::info("released {} unfinished tasks", left);
  } catch (const db::Error& error) {
    log::warning("unfinished tasks are left for the next process to free: {}", error.what());
  }
}

Progress& Engine::progress() {
  return parts_->progress;
}

void Engine::drain() {
  parts_->progress.draining = true;
  parts_->context.claimer.send(Drain{});
  parts_->context.ai_caller.send(Drain{});
}

Inspector& Engine::inspector() {
  return parts_->inspector;
}

bool Engine::restart_actor(std::string_view name) {
  const auto child = std::ranges::find(parts_->children, name, &Child::name);
  if (child == parts_->children.end()) return false;
  parts_->supervisor.send(KillChild{static_cast<std::size_t>(child - parts_->children.begin())});
  return true;
}

}  // namespace winnow
