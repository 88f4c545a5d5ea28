#include "tools/winnow/running.hpp"

#include <boost/json/value.hpp>
#include <csignal>

#include "infra/log.hpp"
#include "infra/store/reports/totals.hpp"
#include "tools/winnow/progress_bar.hpp"
#include "tools/winnow/serving.hpp"

namespace winnow::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto drain_after_calls = 25s;

std::atomic<int> signals_received = 0;

void count_signal(int /*number*/) {
  ++signals_received;
}

std::int64_t rows_to_do(Setup& setup, const RunOptions& options) {
  if (options.main_kind == kinds::extract)
    return setup.db.value<std::int64_t>("extraction_count_to_do", options.scope.with({}));
  const std::int64_t open = store::postings_to_do(setup.db, options.scope);
  return std::min(open, options.limit.value_or(open));
}

void catch_signals() {
  std::signal(SIGTERM, count_signal);
  std::signal(SIGINT, count_signal);
}

/// Shows a progress bar if there is a `total` of rows of that kind.
RunEnd await_end(Engine& engine, const Settings& settings, std::int64_t total = 0, TaskKind kind = {}) {
  Progress& progress = engine.progress();
  ProgressBar bar(kind == kinds::extract ? "extracting" : "cleaning");
  std::optional<std::chrono::steady_clock::time_point> drain_ends;
  while (true) {
    if (auto failure = progress.wait(200ms)) return {std::move(*failure), drain_ends.has_value()};
    const auto now = std::chrono::steady_clock::now();
    if (signals_received > 0 && !drain_ends) {
      log::info("stopping: finishing what is in flight. A second signal stops at once");
      drain_ends = now + settings.tasks.drain.value_or(drain_after_calls);
      engine.drain();
    }
    // A call that is given up is paid for twice, and each has a timeout of its own.
    if (drain_ends && !settings.tasks.drain && progress.calls > 0) drain_ends = now + drain_after_calls;
    if (signals_received > 1 || (drain_ends && now > *drain_ends)) return {.interrupted = true};
    if (total == 0) continue;
    const std::int64_t done = progress.ended[kind];
    const char* rest = settings.ai.company_profiles ? "skills and companies" : "skills";
    const std::string note = !progress.pauses().empty()                ? "paused"
                             : done >= total && kind == kinds::posting ? rest
                                                                       : "";
    bar.update(done, static_cast<double>(done) / static_cast<double>(total), note);
  }
}

/// Trying out a file must never write to the production server that the settings happen to name.
Settings local_unless_named(const Arguments& arguments, std::string_view command) {
  Settings settings = settings_of(arguments);
  if (arguments.has("--db") || db::parse_url(settings.database).dialect == db::Dialect::sqlite)
    return settings;
  settings = with_local_database(std::move(settings));
  log::info("using {}: `{}` touches a database server only when --db names one", settings.database, command);
  return settings;
}

/// It joins the cluster of its database on a port of its own, as a daemon may have the one that is set.
Settings beside_the_daemon(Settings settings) {
  auto& cluster = settings.cluster;
  if (!cluster) return settings;
  if (cluster->is_worker() || db::parse_url(settings.database).dialect == db::Dialect::sqlite) {
    cluster.reset();
    return settings;
  }
  for (std::string* place : {&cluster->listen, &cluster->advertise}) {
    if (!place->empty()) place->replace(place->rfind(':'), std::string::npos, ":0");
  }
  return settings;
}

}  // namespace

Settings one_off_settings(const Arguments& arguments, std::string_view command) {
  return beside_the_daemon(local_unless_named(arguments, command));
}

PostingEngine chosen_engine(const Settings& settings, PostingEngine otherwise) {
  if (settings.ai.engine == AiEngine::builtin) return PostingEngine::builtin;
  if (!settings.ai.endpoints.empty()) return PostingEngine::model;
  return settings.ai.engine == AiEngine::model ? PostingEngine::none : otherwise;
}

RunEnd run_engine(Setup& setup, const RunOptions& options) {
  catch_signals();
  const std::int64_t total = options.until_idle && ProgressBar::is_visible() ? rows_to_do(setup, options) : 0;
  Engine engine(setup.settings, setup.database, setup.db, options);
  std::optional<Serving> serving;
  if (!options.until_idle && setup.settings.http.listen != "off") serving.emplace(setup, engine);
  return await_end(engine, setup.settings, total, options.main_kind);
}

RunEnd run_worker(const Settings& settings) {
  catch_signals();
  Engine engine(settings);
  return await_end(engine, settings);
}

}  // namespace winnow::cli
