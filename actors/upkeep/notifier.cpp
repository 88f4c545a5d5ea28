#include "actors/children.hpp"
#include "actors/runtime/periodic.hpp"
#include "infra/log.hpp"
#include "infra/notify/detector.hpp"
#include "infra/notify/notice_sender.hpp"
#include "infra/notify/outage_alarm.hpp"

namespace winnow {
namespace {

class Notifier {
 public:
  explicit Notifier(const Context& context)
      : progress_(context.progress),
        detector_(context.settings),
        sender_(notify_settings(context.settings)),
        outage_alarm_(context.settings) {}

  void tick(db::Connection& db) try {
    sender_.tick(db);
    detector_.tick(db, is_behind(kinds::posting) || is_behind(kinds::record));
    outage_alarm_.database_works(db);
  } catch (const db::Error& error) {
    outage_alarm_.database_fails(error.what());
    throw;
  } catch (const UsageError& error) {
    // As when a newer node has stored them.
    if (std::exchange(last_fault_, error.what()) != error.what())
      log::error("no alert can be raised, as the rules cannot be read: {}", error.what());
  }

 private:
  /// A stage that has no credit left has more rows waiting for it.
  bool is_behind(TaskKind kind) const {
    const std::int64_t in_flight = progress_.in_flight[kind];
    return in_flight > 0 && in_flight >= progress_.capacity[kind] * 3 / 4;
  }

  const Progress& progress_;
  notify::Detector detector_;
  notify::NoticeSender sender_;
  notify::OutageAlarm outage_alarm_;
  std::string last_fault_;
};

}  // namespace

std::optional<Child> notifier_child(Context& context) {
  const NotifySettings& settings = notify_settings(context.settings);
  if (context.run.until_idle || !settings.enabled) return std::nullopt;
  const auto period = std::min<std::chrono::milliseconds>(settings.check_every, std::chrono::seconds(2));
  return periodic_child(context, "notifier", period, [&context]() -> Chore {
    return std::bind_front(&Notifier::tick, std::make_shared<Notifier>(context));
  });
}

}  // namespace winnow
