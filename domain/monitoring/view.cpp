#include "domain/monitoring/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value_from.hpp>
#include <cmath>
#include <map>
#include <optional>

#include "domain/json.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::monitoring {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr auto blocked_after = 3s;
constexpr double saturated = 0.6;

double rounded(double value) {
  return std::round(value * 100) / 100;
}

/// What some actors did between two samples.
struct Activity {
  int actors = 0;
  std::int64_t queue = 0;
  std::int64_t rows = 0;
  Seconds row_time{0};
  Seconds busy{0};

  void add(const MeterReading& before, const MeterReading& now) {
    ++actors;
    queue += now.queued + now.held_rows;
    rows += now.rows - before.rows;
    row_time += now.row_time - before.row_time;
    busy += now.busy + now.blocked - before.busy - before.blocked;
  }
};

class View {
 public:
  View(const Sample& before, const Sample& now)
      : before_(before), now_(now), span_(std::max<Seconds>(now.uptime - before.uptime, 1ms)) {
    for (std::size_t i = 0; i < now.actors.size(); ++i) {
      const MeterReading earlier = i < before.actors.size() ? before.actors[i] : MeterReading{};
      stages_[stage_of(now.actors[i].name)].add(earlier, now.actors[i]);
      actors_.emplace_back().add(earlier, now.actors[i]);
    }
  }

  json::object bottleneck() const {
    for (const MeterReading& actor : now_.actors) {
      if (!actor.alive) return named("dead", actor, actor.name, actor.name + " is restarting");
    }
    const std::string pauses = now_.pauses.english();
    if (now_.pauses.has_part(Code::database_away)) return named("database_away", "writer", pauses, pauses);
    const auto longest = std::ranges::max_element(now_.actors, {}, &MeterReading::blocked);
    if (longest != now_.actors.end() && longest->blocked > blocked_after) {
      return named("blocked", *longest, longest->name,
                   fmt::format("{} has been blocked for {} s", longest->name, longest->blocked / 1s));
    }
    if (!now_.held_stages.empty()) {
      const std::string& stage = *now_.held_stages.begin();
      return named("operator", stage, stage, stage + " is paused by an operator");
    }
    const auto waiter = std::ranges::find_if(
        now_.actors, [](const MeterReading& actor) { return actor.waiting.cause != Waiting::For::nothing; });
    const Waiting waiting = waiter == now_.actors.end() ? Waiting{} : waiter->waiting;
    if (waiting.cause == Waiting::For::budget) return named("budget", *waiter, pauses, "budget reached");
    if (!pauses.empty()) return named("paused", "", pauses, "paused: " + pauses);
    if (waiting.cause == Waiting::For::quota)
      return named("quota", *waiter, waiting.on, "waiting for quota on " + waiting.on);
    if (auto overloaded = busiest_stage()) return *overloaded;
    if (waiting.cause == Waiting::For::model) {
      return named("model", *waiter, waiting.on, "waiting for replies from " + waiting.on);
    }
    const bool has_work = std::ranges::any_of(task_kinds(), [&](TaskKind kind) {
      return now_.claims[kind].in_flight > 0 || now_.claims[kind].ended > before_.claims[kind].ended;
    });
    return has_work ? named("none", "", "", "keeping up") : named("idle", "", "", "idle: nothing is waiting");
  }

  json::array stages() const {
    json::array list;
    for (const StagePlan& plan : stage_plans()) {
      if (!stages_.contains(plan.name)) continue;
      const Activity& stage = stages_.at(plan.name);
      json::array next;
      for (const std::string& name : plan.next) {
        if (stages_.contains(name)) next.emplace_back(name);
      }
      std::int64_t capacity = 0;
      std::int64_t credit = 0;
      for (const TaskKind kind : plan.kinds) {
        capacity += now_.claims[kind].capacity;
        credit += std::max<std::int64_t>(now_.claims[kind].capacity - now_.claims[kind].in_flight, 0);
      }
      list.push_back(json::object{
          {"name", plan.name},
          {"next", std::move(next)},
          {"rate", rate(stage.rows)},
          {"queue", stage.queue},
          {"credit", credit},
          {"capacity", capacity},
          {"latency_ms",
           stage.rows == 0 ? json::value() : json::value(rounded(stage.row_time / stage.rows / 1ms))},
          {"busy", busy(stage)},
          {"pausable", true},
          {"paused", now_.held_stages.contains(plan.name)}});
    }
    return list;
  }

  json::array lanes() const {
    json::array list;
    for (const TaskKind kind : task_kinds()) {
      const ClaimCounts& claims = now_.claims[kind];
      if (claims.capacity == 0) continue;
      list.push_back(json::object{{"kind", name_of(kind)},
                                  {"capacity", claims.capacity},
                                  {"in_flight", claims.in_flight},
                                  {"ended", claims.ended},
                                  {"rate", rate(claims.ended - before_.claims[kind].ended)}});
    }
    return list;
  }

  json::array actors() const {
    json::array list;
    for (std::size_t i = 0; i < now_.actors.size(); ++i) {
      const MeterReading& actor = now_.actors[i];
      list.push_back(
          json::object{{"name", actor.name},
                       {"parent", actor.name == "supervisor" ? json::value() : json::value("supervisor")},
                       {"stage", stage_of(actor.name)},
                       {"alive", actor.alive},
                       {"mailbox", actor.queued},
                       {"handled", actor.handled},
                       {"busy_ms", actor.busy / 1ms},
                       {"busy", busy(actors_[i])},
                       {"handling_ms", actor.blocked / 1ms},
                       {"blocked", actor.blocked > blocked_after},
                       {"restarts", actor.restarts},
                       {"last_error", actor.last_error},
                       {"summary", actor.summary}});
    }
    return list;
  }

 private:
  static json::object named(std::string_view code, std::string_view stage, std::string_view detail,
                            std::string_view text) {
    return {{"code", code}, {"stage", stage}, {"detail", detail}, {"text", text}};
  }

  static json::object named(std::string_view code, const MeterReading& actor, std::string_view detail,
                            std::string_view text) {
    return named(code, stage_of(actor.name), detail, text);
  }

  std::optional<json::object> busiest_stage() const {
    const auto most =
        std::ranges::max_element(stages_, {}, [&](const auto& stage) { return busy(stage.second); });
    if (most == stages_.end() || busy(most->second) < saturated) return std::nullopt;
    const std::string_view stage = most->first;
    if (stage == "claimer" || stage == "writer" || stage == "ai-store")
      return named("database_slow", stage, stage, "database slow");
    if (stage != "validator" && stage != "ai-caller" && stage != "ai-worker") return std::nullopt;
    return named("cpu", stage, stage, fmt::format("{} is limited by the processor", stage));
  }

  double rate(std::int64_t rows) const { return rounded(static_cast<double>(rows) / span_.count()); }
  double busy(const Activity& activity) const {
    return rounded(std::clamp(activity.busy / span_ / activity.actors, 0.0, 1.0));
  }

  const Sample& before_;
  const Sample& now_;
  Seconds span_;
  std::map<std::string_view, Activity> stages_;
  std::vector<Activity> actors_;
};

}  // namespace

json::object view(const Sample& before, const Sample& now) {
  const View figures(before, now);
  return {{"bottleneck", figures.bottleneck()},
          {"pauses", json::value_from(now.pauses.parts())},
          {"stages", figures.stages()},
          {"lanes", figures.lanes()},
          {"actors", figures.actors()}};
}

}  // namespace winnow::monitoring
