#include <deque>
#include <mutex>

#include "domain/text/utf8.hpp"
#include "infra/http/client.hpp"
#include "infra/push/sender.hpp"

namespace winnow::push {
namespace {

using Clock = std::chrono::steady_clock;
using records::Delivery;

constexpr auto rest_after_failure = std::chrono::seconds(5);
constexpr std::size_t quoted_chars = 200;

std::string reason_of(const http::Response& response) {
  if (response.status == 0) return response.error;
  std::string body = text::storable(text::trim(text::first_chars(response.body, quoted_chars)));
  std::ranges::replace_if(body, [](unsigned char byte) { return byte < ' '; }, ' ');
  return "HTTP " + std::to_string(response.status) + (body.empty() ? "" : ": " + body);
}

class HttpSender : public Sender {
 public:
  HttpSender(std::vector<std::string> urls, const RecordSettings& settings, OnReceipts on_receipts)
      : urls_(std::move(urls)),
        resting_until_(urls_.size()),
        settings_(settings),
        on_receipts_(std::move(on_receipts)) {}

  void send(Parcel parcel) override {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(parcel));
    start_waiting();
  }

 private:
  struct Call {
    Parcel parcel;
    std::deque<std::size_t> urls;  ///< The first is being tried.
    std::string doubt;
  };

  /// In turn, with those that failed lately last.
  std::deque<std::size_t> next_order() {
    std::deque<std::size_t> order;
    for (std::size_t i = 0; i < urls_.size(); ++i) order.push_back((turn_ + i) % urls_.size());
    const auto now = Clock::now();
    std::ranges::stable_partition(order, [&](std::size_t url) { return resting_until_[url] <= now; });
    turn_ = order.front() + 1;
    return order;
  }

  void start_waiting() {
    for (; !waiting_.empty() && calls_ < settings_.push_concurrency; ++calls_) {
      post(std::make_shared<Call>(Call{std::move(waiting_.front()), next_order()}));
      waiting_.pop_front();
    }
  }

  void post(const std::shared_ptr<Call>& call) {
    client_.send(
        {"POST", urls_[call->urls.front()], {{"Content-Type", "application/json"}}, call->parcel.body},
        {.timeout_seconds = std::chrono::duration<double>(settings_.push_timeout).count()},
        [this, call](const http::Response& response) { on_response(call, response); });
  }

  void on_response(const std::shared_ptr<Call>& call, const http::Response& response) {
    const std::lock_guard lock(mutex_);
    records::Receipt receipt{call->parcel.claim, records::delivery_of_status(response.status)};
    if (receipt.delivery != Delivery::accepted) receipt.reason = reason_of(response);
    if (receipt.delivery == Delivery::doubtful || receipt.delivery == Delivery::outage) {
      if (receipt.delivery == Delivery::doubtful) call->doubt = receipt.reason;
      resting_until_[call->urls.front()] = Clock::now() + rest_after_failure;
      call->urls.pop_front();
      if (!call->urls.empty()) return post(call);
      if (!call->doubt.empty()) receipt = {receipt.claim, Delivery::doubtful, call->doubt};
    }
    std::vector<records::Receipt> receipts{receipt};
    if (receipt.delivery == Delivery::outage) {
      for (const Parcel& parcel : waiting_)
        receipts.push_back({parcel.claim, Delivery::outage, receipt.reason});
      waiting_.clear();
    }
    on_receipts_(std::move(receipts));
    --calls_;
    start_waiting();
  }

  const std::vector<std::string> urls_;
  std::vector<Clock::time_point> resting_until_;
  const RecordSettings settings_;
  const OnReceipts on_receipts_;
  std::mutex mutex_;
  std::deque<Parcel> waiting_;
  std::size_t calls_ = 0;
  std::size_t turn_ = 0;
  http::Client client_;  // Last, so that its thread ends first.
};

}  // namespace

std::unique_ptr<Sender> http_sender(std::vector<std::string> urls, const RecordSettings& settings,
                                    OnReceipts on_receipts) {
  return std::make_unique<HttpSender>(std::move(urls), settings, std::move(on_receipts));
}

}  // namespace winnow::push
