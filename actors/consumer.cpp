#include "infra/kafka/consumer.hpp"

#include "actors/children.hpp"
#include "actors/runtime/spawn.hpp"
#include "infra/log.hpp"
#include "infra/store/intake.hpp"
#include "infra/store/stream.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto wait_when_held = 500ms;
constexpr auto time_between_warnings = 30s;

/// Moves messages from Kafka into the database. While it cannot, it reads no more, and the rest stay in
/// Kafka.
class TopicReader {
 public:
  using Protocol = TimedActor;

  TopicReader(Self<Protocol> self, Context& context)
      : self_(self),
        context_(context),
        settings_(context.settings.gate.kafka),
        db_(context.database),
        backlog_(context.settings.gate.records.max_backlog),
        consumer_(settings_) {
    self_.send(Tick{});
  }

  void on(const Tick& /*tick*/) {
    if (context_.progress.draining) return;
    bool is_full = false;
    const bool worked = try_database(context_, "consumer", [&] {
      is_full = std::ranges::any_of(
          settings_.topics, [&](const KafkaTopic& topic) { return backlog_.is_full(db_, topic.type); });
      if (!is_full) move_batch();
    });
    context_.progress.set_pause("kafka", is_full ? "Kafka is not read while the backlog is full" : "");
    self_.meter().describe(fmt::format("{} messages read", read_));
    if (worked && !is_full) return self_.send(Tick{});
    self_.send_after(wait_when_held, Tick{});
  }

 private:
  void move_batch() {
    if (batch_.empty()) batch_ = consumer_.poll();
    if (const std::string trouble = consumer_.take_trouble();
        !trouble.empty() && Clock::now() >= quiet_until_) {
      log::warning("reading from Kafka: {}", trouble);
      quiet_until_ = Clock::now() + time_between_warnings;
    }
    if (batch_.empty()) return;
    store::store_messages(db_, settings_.topics, batch_);
    consumer_.acknowledge(batch_);
    read_ += std::exchange(batch_, {}).size();
    context_.claimer.send(WorkArrived{});
  }

  Self<Protocol> self_;
  Context& context_;
  const KafkaSettings& settings_;
  db::Connection db_;
  store::Backlog backlog_;
  kafka::Consumer consumer_;
  std::vector<kafka::Message> batch_;  // Kept through a database outage.
  std::size_t read_ = 0;
  Clock::time_point quiet_until_;
};

}  // namespace

Child consumer_child(Context& context) {
  return make_child<TopicReader, blocking>(
      "consumer", [](const TimedActor& /*unaddressed*/) {}, std::ref(context));
}

}  // namespace winnow
