#include "infra/store/ingest/kafka_messages.hpp"

#include <fmt/core.h>

#include "infra/store/ingest/arrivals.hpp"

namespace winnow::store {
namespace {

// A message's time is part of its position, since a topic that is made anew starts its offsets again. The
// high bits choose the origin, which so covers 70 minutes, and the low ones follow the offset in the place.
constexpr int low_bits = 22;

}  // namespace

void store_messages(db::Connection& db, const std::vector<KafkaTopic>& topics,
                    const std::vector<kafka::Message>& messages) {
  std::map<std::tuple<const KafkaTopic*, std::int32_t, std::int64_t>, std::map<std::int64_t, Incoming>>
      origins;
  for (const kafka::Message& message : messages) {
    const KafkaTopic* topic = gate::find_named(topics, message.topic);
    if (message.payload.empty()) continue;
    Incoming item = incoming_message(message.payload, topic->type);
    item.line = message.offset;
    item.place = message.offset << low_bits | (message.stamp_ms & ((1 << low_bits) - 1));
    const std::int64_t place = item.place;
    // After a rebalance one batch can hold a message twice.
    origins[{topic, message.partition, message.stamp_ms >> low_bits}].emplace(place, std::move(item));
  }
  for (auto& [key, by_place] : origins) {
    const auto& [topic, partition, time] = key;
    const std::string name = fmt::format("kafka:{}:{}", topic->name, partition);
    std::vector<Incoming> items = values_of(std::move(by_place));
    Origin origin{.name = name, .source = topic->source, .type = topic->type, .defaults = topic->defaults};
    origin.digest = digest_with_reading(name + ':' + std::to_string(time), origin);
    store_arrivals(db, origin, items);
  }
}

}  // namespace winnow::store
