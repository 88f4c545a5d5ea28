#include <librdkafka/rdkafka.h>

#include <list>
#include <thread>
#include <utility>

#include "domain/errors.hpp"
#include "infra/kafka/client.hpp"
#include "infra/push/sender.hpp"

namespace winnow::push {
namespace {

using records::Delivery;

constexpr int poll_ms = 100;

bool blames_record(rd_kafka_resp_err_t error) {
  return error == RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE || error == RD_KAFKA_RESP_ERR_RECORD_LIST_TOO_LARGE ||
         error == RD_KAFKA_RESP_ERR_INVALID_RECORD;
}

/// A broker refuses a whole batch for one record, so the records of such a batch go again alone.
enum class Batching { together, alone };

KafkaSettings with_batching(KafkaSettings settings, Batching batching) {
  if (batching == Batching::alone) settings.properties["batch.num.messages"] = std::to_string(1);
  return settings;
}

kafka::Properties producer_properties(const RecordSettings& settings) {
  return {{"acks", "all"},
          {"message.timeout.ms", std::to_string(settings.push_timeout.count())},
          {"topic.metadata.propagation.max.ms", std::to_string(settings.push_timeout.count() / 2)},
          {"message.max.bytes", "16777216"},  // The topic's own limit decides.
          {"partitioner", "murmur2_random"},  // As Java's clients do.
          {"linger.ms", "10"}};
}

class KafkaSender : public Sender {
 public:
  KafkaSender(std::string topic, const GateSettings& settings, OnReceipts on_receipts, Batching batching)
      : topic_(std::move(topic)),
        settings_(settings),
        on_receipts_(std::move(on_receipts)),
        batching_(batching),
        client_(kafka::Client::Role::producer, with_batching(settings.kafka, batching),
                producer_properties(settings.records),
                [](rd_kafka_conf_t* conf) { rd_kafka_conf_set_dr_msg_cb(conf, on_report); }),
        poller_([this](const std::stop_token& stop) { poll_until(stop); }) {}

  ~KafkaSender() override {
    poller_.request_stop();
    rd_kafka_yield(client_.handle());
  }

  void send(Parcel parcel) override {
    Flight& flight = keep(std::move(parcel));
    Parcel& kept = flight.parcel;
    const auto error = rd_kafka_producev(
        client_.handle(), RD_KAFKA_V_TOPIC(topic_.c_str()), RD_KAFKA_V_KEY(kept.id.data(), kept.id.size()),
        RD_KAFKA_V_VALUE(kept.body.data(), kept.body.size()),
        RD_KAFKA_V_HEADER("index", kept.index.c_str(), -1), RD_KAFKA_V_OPAQUE(&flight), RD_KAFKA_V_END);
    if (error != RD_KAFKA_RESP_ERR_NO_ERROR) on_receipts_({receipt_of(take(flight).claim, error)});
  }

 private:
  /// librdkafka reads the parcel's body in place, until it reports on it.
  struct Flight {
    KafkaSender* sender;
    Parcel parcel;
    std::list<Flight>::iterator self;
  };

  Flight& keep(Parcel parcel) {
    const std::lock_guard lock(mutex_);
    flights_.push_front({this, std::move(parcel)});
    flights_.front().self = flights_.begin();
    return flights_.front();
  }

  Parcel take(Flight& flight) {
    const std::lock_guard lock(mutex_);
    Parcel parcel = std::move(flight.parcel);
    flights_.erase(flight.self);
    return parcel;
  }

  records::Receipt receipt_of(const Claim& claim, rd_kafka_resp_err_t error) {
    if (error == RD_KAFKA_RESP_ERR_NO_ERROR) return {claim};
    std::string reason = "topic " + topic_ + ": " + rd_kafka_err2str(error);
    if (blames_record(error)) return {claim, Delivery::refused, reason};
    if (error != RD_KAFKA_RESP_ERR__MSG_TIMED_OUT) return {claim, Delivery::outage, reason};
    // Only the polling thread hears of a time-out.
    if (std::string trouble = client_.take_trouble(); !trouble.empty())
      trouble_ = trouble.substr(0, trouble.find(" (after "));
    return {claim, Delivery::outage, trouble_.empty() ? reason : trouble_};
  }

  static void on_report(rd_kafka_t* /*handle*/, const rd_kafka_message_t* message, void* /*client*/) {
    auto& flight = *static_cast<Flight*>(message->_private);
    flight.sender->reports_.emplace_back(flight.sender->take(flight), message->err);
  }

  void poll_until(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      rd_kafka_poll(client_.handle(), poll_ms);
      std::vector<records::Receipt> receipts;
      for (auto& [parcel, error] : std::exchange(reports_, {})) {
        if (error == RD_KAFKA_RESP_ERR_NO_ERROR) trouble_.clear();
        if (!blames_record(error) || batching_ == Batching::alone) {
          receipts.push_back(receipt_of(parcel.claim, error));
        } else {
          send_alone(std::move(parcel));
        }
      }
      if (!receipts.empty()) on_receipts_(std::move(receipts));
    }
  }

  void send_alone(Parcel parcel) {
    try {
      if (!alone_) alone_ = std::make_unique<KafkaSender>(topic_, settings_, on_receipts_, Batching::alone);
    } catch (const UsageError& error) {
      return on_receipts_({{parcel.claim, Delivery::outage, error.what()}});
    }
    alone_->send(std::move(parcel));
  }

  const std::string topic_;
  const GateSettings& settings_;
  const OnReceipts on_receipts_;
  const Batching batching_;
  std::mutex mutex_;
  std::list<Flight> flights_;
  std::vector<std::pair<Parcel, rd_kafka_resp_err_t>> reports_;
  std::string trouble_;
  std::unique_ptr<Sender> alone_;
  kafka::Client client_;
  std::jthread poller_;
};

}  // namespace

std::unique_ptr<Sender> kafka_sender(std::string topic, const GateSettings& settings,
                                     OnReceipts on_receipts) {
  return std::make_unique<KafkaSender>(std::move(topic), settings, std::move(on_receipts),
                                       Batching::together);
}

}  // namespace winnow::push
