#include "infra/notify/notice_sender.hpp"

#include "infra/log.hpp"
#include "infra/notify/audience.hpp"
#include "infra/store/alerts/alerts.hpp"

namespace winnow::notify {
namespace {

using namespace std::chrono_literals;
using alerts::SendResult;

/// If this process dies in an attempt, another repeats it after this long.
constexpr std::chrono::milliseconds hold = 2 * Courier::timeout;

/// Most services answer within this. Recording that at once leaves a stop little to repeat.
constexpr auto prompt_answer = 300ms;

}  // namespace

void NoticeSender::tick(db::Connection& db) {
  const auto deadline = std::chrono::steady_clock::now() + (start_due(db) ? prompt_answer : 0ms);
  std::erase_if(attempts_, [&](const auto& entry) {
    const bool has_ended = entry.second.delivery.wait_until(deadline) == std::future_status::ready;
    if (has_ended) settle(db, entry.second);
    return has_ended;
  });
}

bool NoticeSender::start_due(db::Connection& db) {
  const std::vector<std::string> waiting = store::waiting_routes(db);
  if (waiting.empty()) return false;
  const alerts::AddressBook book = address_book(db, settings_);
  std::map<std::string, alerts::Routes> routes_by_key;
  for (const std::string& route : waiting) {
    if (const alerts::Address* address = book.find(route)) routes_by_key[address->key()].insert(route);
  }
  for (const std::string& key : store::busy_addresses(db)) routes_by_key.erase(key);
  const std::size_t before = attempts_.size();
  for (const auto& [key, routes] : routes_by_key) {
    const alerts::Address& address = *book.find(*routes.begin());
    if (attempts_.contains(key) || !courier_.has_room_for(address)) continue;
    const auto claim = store::claim_address(db, key, routes, hold.count());
    if (!claim) continue;
    const alerts::Message message =
        next_message(claim->waiting, settings_.style, limits_of(address.channel).text_bytes);
    attempts_[key] = {address, *routes.begin(), message, claim->failures, courier_.send(address, message)};
  }
  return attempts_.size() > before;
}

void NoticeSender::settle(db::Connection& db, const Attempt& attempt) const {
  SendResult delivery = attempt.delivery.get();
  delivery.error = log::redact(delivery.error);
  const bool retries = delivery.result == SendResult::retry;
  const std::int64_t failures = retries ? attempt.failures + 1 : 0;
  const bool told_alerts =
      delivery.result == SendResult::sent && attempt.message.notices.front().alert_id != 0;
  delivery.wait_ms =
      std::max({delivery.wait_ms, limits_of(attempt.address.channel).gap_ms,
                retries ? alerts::backoff_ms(failures) : 0, told_alerts ? settings_.spacing.count() : 0});
  store::settle_delivery(db, attempt.address.key(), attempt.message.settles, delivery, failures);
  if (failures == 1) log::warning("a message to {} will be tried again: {}", attempt.route, delivery.error);
  if (delivery.result == SendResult::give_up)
    log::warning("a message to {} was refused for good: {}", attempt.route, delivery.error);
}

}  // namespace winnow::notify
