#include "infra/push/sender.hpp"

#include "domain/errors.hpp"
#include "domain/records/submission.hpp"
#include "infra/files/writer.hpp"

namespace winnow::push {
namespace {

constexpr std::size_t kafka_window = 2'048;
constexpr std::size_t parcels_for_each_call = 16;

class Unusable : public Sender {
 public:
  Unusable(std::string reason, OnReceipts on_receipts)
      : reason_(std::move(reason)), on_receipts_(std::move(on_receipts)) {}

  void send(Parcel parcel) override { on_receipts_({{parcel.claim, records::Delivery::outage, reason_}}); }

 private:
  std::string reason_;
  OnReceipts on_receipts_;
};

}  // namespace

Parcel parcel_of(const Claim& claim, const records::AcceptedRecord& record, const gate::DataType& type) {
  boost::json::value message{{"index", type.index}, {"id", record.stable_id}, {"type", type.name}};
  message.as_object()["record"] =
      records::overlaid(records::object_in(record.text), records::object_in(record.changes));
  return {claim, record.stable_id, type.index, files::as_text(message)};
}

std::unique_ptr<Sender> sender_for(const gate::PushInterface& target, const GateSettings& settings,
                                   OnReceipts on_receipts) {
  if (target.topic.empty()) return http_sender(target.urls, settings.records, std::move(on_receipts));
  try {
    if (settings.kafka.brokers.empty()) throw UsageError("it has a topic, but kafka.brokers is not set");
    return kafka_sender(target.topic, settings, on_receipts);
  } catch (const UsageError& error) {
    return std::make_unique<Unusable>(error.what(), std::move(on_receipts));
  }
}

std::size_t window_for(const gate::PushInterface& target, const GateSettings& settings) {
  return target.topic.empty() ? settings.records.push_concurrency * parcels_for_each_call : kafka_window;
}

}  // namespace winnow::push
