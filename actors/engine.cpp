#include "actors/engine.hpp"

#include <caf/actor_system_config.hpp>
#include <future>
#include <thread>

#include "actors/children.hpp"
#include "actors/cluster/mesh.hpp"
#include "actors/inspector.hpp"
#include "domain/monitoring/sample.hpp"
#include "infra/kafka/client.hpp"
#include "infra/log.hpp"
#include "infra/store/jobs/stored_jobs.hpp"
#include "infra/store/tasks/stage_pauses.hpp"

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
  if (context.mesh != nullptr) children.insert(children.begin(), mesh_child(*context.mesh));
  if (context.run.engine == PostingEngine::model) {
    std::ranges::move(ai_children(context), std::back_inserter(children));
    children.push_back(company_enricher_child(context));
  }
  for (unsigned i = 0; i < pool_threads(); ++i) children.push_back(validator_child(context));
  if (context.run.takes_records())
    children.insert(children.end(), {pusher_child(context), sweeper_child(context)});
  children.insert(children.end(), {refresher_child(context), reaper_child(context), claimer_child(context)});
  if (context.run.takes_records() || context.run.main_kind == kinds::extract)
    children.push_back(learner_child(context));
  const PostingSettings& postings = context.settings.postings;
  if (context.run.scope.origins.empty() &&
      (postings.update_changed || postings.unlist_invalid || postings.unlist_after_days > 0)) {
    children.push_back(follower_child(context));
  }
  if (context.run.takes_records() && context.settings.redis) children.push_back(redis_mirror_child(context));
  if (auto notifier = notifier_child(context)) children.push_back(std::move(*notifier));
  const KafkaSettings& kafka = context.settings.gate.kafka;
  if (!context.run.takes_records() || kafka.brokers.empty()) return children;
  kafka::check_settings(kafka);
  if (kafka.topics.empty()) return children;
  if (context.run.until_idle) {
    log::info("the Kafka topics are not read: a stream has no end to wait for");
  } else {
    children.push_back(consumer_child(context));
  }
  return children;
}

std::vector<std::string> paused_stages(db::Connection& db) {
  std::vector<std::string> stages;
  for (const monitoring::StagePlan& plan : monitoring::stage_plans()) {
    if (store::is_paused(db, plan.name)) stages.emplace_back(plan.name);
  }
  return stages;
}

}  // namespace

/// Destroyed from the last to the first: handles and I/O threads must go before the actor system.
struct Engine::Parts {
  Parts(const Settings& settings, Engine& engine) {
    if (!settings.cluster) return;
    mesh.emplace(settings, node, progress, inspector).obey = [&engine](const auto& control) {
      engine.obey(control);
    };
  }

  void start(const std::vector<std::string>& paused = {}) {
    for (const Child& child : children) meters.emplace_back(child.name);
    meters.emplace_back("supervisor");
    for (const std::string& stage : paused) inspector.hold(stage, true);
    supervisor.set(spawn_supervisor(system, progress, children, meters));
  }

  Progress progress;
  std::deque<Meter> meters;
  store::Node node = store::new_node();
  Inspector inspector{node, progress, meters};
  SystemConfig config;
  caf::actor_system system{config};
  std::optional<Mesh> mesh;
  std::unique_ptr<Context> context;  ///< Null on a worker node.
  std::vector<Child> children;
  Address<SupervisorActor> supervisor;
};

Engine::Engine(const Settings& settings, db::Database& database, db::Connection& db, RunOptions run)
    : parts_(std::make_unique<Parts>(settings, *this)) {
  parts_->context.reset(new Context{settings, database, parts_->progress, std::move(run), parts_->node,
                                    parts_->mesh ? &*parts_->mesh : nullptr});
  Context& context = *parts_->context;
  // Each can take tens of milliseconds.
  auto dictionaries = std::async(std::launch::async, [&] {
    db::Connection own(database);
    refresh_dictionaries(context, own);
  });
  refresh_rules(context, db);
  refresh_lessons(context, db);
  dictionaries.get();
  store::index_stored_jobs(db, *context.dictionaries.load(), *context.gate.load(), settings.postings.merges);
  parts_->children = children_for(context);
  // A run that ends when idle has no API through which to resume it.
  const auto paused = context.run.until_idle ? std::vector<std::string>() : paused_stages(db);
  store::beat(db, context.node);
  parts_->start(paused);
}

Engine::Engine(const Settings& settings) : parts_(std::make_unique<Parts>(settings, *this)) {
  parts_->children = {remote_worker_child(*parts_->mesh), mesh_child(*parts_->mesh)};
  parts_->start();
}

Engine::~Engine() {
  parts_->supervisor.send(Stop{});
  parts_->system.await_all_actors_done();
  if (!parts_->context) return;
  const Context& context = *parts_->context;
  try {
    db::Connection db(context.database);
    const std::size_t left = store::retire_node(db, context.node.id, false, context.settings.tasks.retry);
    if (left > 0) log::info("released {} unfinished tasks", left);
    for (const Child& child : parts_->children) {
      if (child.finish) child.finish(db);
    }
  } catch (const db::Error& error) {
    log::warning("unfinished tasks are left for the next process to free: {}", error.what());
  }
}

Progress& Engine::progress() {
  return parts_->progress;
}

void Engine::drain() {
  parts_->progress.draining = true;
  if (parts_->context) {
    parts_->context->claimer.send(Drain{});
    parts_->context->ai_caller.send(Drain{});
  } else {
    parts_->mesh->worker.send(Drain{});
  }
}

Inspector& Engine::inspector() {
  return parts_->inspector;
}

bool Engine::obey(const cluster::Control& control) {
  using Action = cluster::Control::Action;
  if (control.action != Action::restart)
    return parts_->context && parts_->inspector.hold(control.target, control.action == Action::pause);
  const auto child = std::ranges::find(parts_->children, control.target, &Child::name);
  if (child == parts_->children.end()) return false;
  parts_->supervisor.send(KillChild{static_cast<std::size_t>(child - parts_->children.begin())});
  return true;
}

void Engine::forward(const cluster::Control& control, std::int64_t node) {
  if (parts_->mesh) parts_->mesh->actor.send(Forward{control, node});
}

}  // namespace winnow
