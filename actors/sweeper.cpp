#include "actors/children.hpp"
#include "actors/periodic.hpp"
#include "infra/store/retention.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto period = 1s;
constexpr auto time_at_once = 250ms;

struct Sweeper {
  const RetentionSettings& settings;
  std::shared_ptr<store::RetentionPass> pass;
  Clock::time_point next_pass;

  void operator()(db::Connection& db) {
    const auto began = Clock::now();
    if (began < next_pass) return;
    if (!pass) pass = std::make_shared<store::RetentionPass>(settings, db.value<std::int64_t>("clock_ms"));
    while (!pass->advance(db)) {
      if (Clock::now() - began > time_at_once) return;
    }
    pass.reset();
    next_pass =
        began + std::min<Clock::duration>(std::min(settings.records, settings.closed_anomalies) / 4, 6h);
  }
};

}  // namespace

Child sweeper_child(Context& context) {
  return periodic_child(context, "sweeper", period,
                        [&context] { return Sweeper{context.settings.gate.retention}; });
}

}  // namespace winnow
