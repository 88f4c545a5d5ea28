#include "tools/winnow/running.hpp"

#include <malloc.h>

#include <boost/json/value.hpp>
#include <csignal>

#include "infra/log.hpp"
#include "infra/store/totals.hpp"
#include "tools/winnow/progress_bar.hpp"
#include "tools/winnow/serving.hpp"

namespace winnow::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<int> signals_received = 0;

void count_signal(int /*number*/) {
  ++signals_received;
}

std::int64_t postings_to_do(Setup& setup, const RunOptions& options) {
  const auto totals = store::posting_totals(setup.db, options.scope);
  const std::int64_t open = totals.at("waiting").as_int64() + totals.at("in_progress").as_int64();
  return std::min(open, options.limit.value_or(open));
}

}  // namespace

PostingEngine chosen_engine(const Settings& settings, PostingEngine otherwise) {
  if (settings.ai.engine == AiEngine::builtin) return PostingEngine::builtin;
  if (!settings.ai.endpoints.empty()) return PostingEngine::model;
  return settings.ai.engine == AiEngine::model ? PostingEngine::none : otherwise;
}

RunEnd run_engine(Setup& setup, const RunOptions& options) {
  // Rows are freed by another thread than made them, and an arena for each would hold on to their memory.
  mallopt(M_ARENA_MAX, 4);
  std::signal(SIGTERM, count_signal);
  std::signal(SIGINT, count_signal);
  const std::int64_t total =
      options.until_idle && ProgressBar::is_visible() ? postings_to_do(setup, options) : 0;
  Engine engine(setup.settings, setup.database, options);
  std::optional<Serving> serving;
  if (!options.until_idle && setup.settings.http.listen != "off") serving.emplace(setup, engine);
  Progress& progress = engine.progress();
  ProgressBar bar("cleaning");
  std::optional<std::chrono::steady_clock::time_point> drain_ends;
  while (true) {
    if (auto failure = progress.wait(200ms)) return {std::move(*failure), drain_ends.has_value()};
    const auto now = std::chrono::steady_clock::now();
    if (signals_received > 0 && !drain_ends) {
      log::info("stopping: finishing what is in flight");
      drain_ends = now + setup.settings.tasks.drain;
      engine.drain();
    }
    if (signals_received > 1 || (drain_ends && now > *drain_ends)) return {.interrupted = true};
    if (total == 0) continue;
    const std::int64_t done = progress.ended[TaskKind::posting];
    const std::string note = !progress.pauses().empty() ? "paused"
                             : done >= total            ? "skills and companies"
                                                        : "";
    bar.update(done, static_cast<double>(done) / static_cast<double>(total), note);
  }
}

}  // namespace winnow::cli
