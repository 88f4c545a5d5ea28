#include "infra/notify/outage_alarm.hpp"

#include "domain/records/submission.hpp"
#include "infra/log.hpp"

namespace winnow::notify {

using alerts::SendResult;
using alerts::Sign;
using alerts::State;

OutageAlarm::OutageAlarm(const Settings& settings)
    : settings_(settings), notify_(notify_settings(settings)), courier_(notify_) {}

void OutageAlarm::database_works(db::Connection& db) {
  if (const std::int64_t now_ms = records::now_ms();
      std::abs(now_ms - audience_read_ms_) >= notify_.check_every.count()) {
    audience_ = Audience(db, settings_);
    audience_read_ms_ = now_ms;
  }
  judge(Sign::good, "");
}

void OutageAlarm::database_fails(std::string_view reason) {
  if (audience_) judge(Sign::bad, reason);
}

void OutageAlarm::judge(Sign sign, std::string_view reason) {
  const std::int64_t now_ms = records::now_ms();
  if (!alert_ && sign == Sign::bad)
    alert_ = {
        .kind = alerts::Kind::pause, .name = "database", .opened_ms = now_ms, .jump = {.since_ms = now_ms}};
  if (alert_) {
    const State before = alert_->state;
    alert_->reason = reason;
    advance(*alert_, sign, now_ms, notify_.patience.count());
    if (alert_->state != before && alert_->state != State::dropped) announce(now_ms);
    if (alert_->state != State::pending && alert_->state != State::open) alert_.reset();
  }
  for (auto& [key, recipient] : recipients_) deliver(recipient, now_ms);
}

void OutageAlarm::announce(std::int64_t now_ms) {
  alerts::Notice notice = audience_->wording.of_alert(*alert_, {});
  notice.id = now_ms;
  log::info("alert: {}", notice.title);
  for (const std::string& route : audience_->book.operators()) {
    const alerts::Address& address = *audience_->book.find(route);
    Recipient& recipient = recipients_[address.key()];
    recipient.address = address;
    // People can share a group's bot.
    if (recipient.waiting.empty() || recipient.waiting.back().id != notice.id)
      recipient.waiting.push_back(notice);
  }
}

void OutageAlarm::deliver(Recipient& recipient, std::int64_t now_ms) {
  if (recipient.waiting.empty()) return;
  const alerts::ChannelLimits limits = limits_of(recipient.address.channel);
  if (!recipient.attempt.valid()) {
    if (now_ms < recipient.due_ms || !courier_.has_room_for(recipient.address)) return;
    recipient.attempt = courier_.send(
        recipient.address, next_message({&recipient.waiting.front(), 1}, notify_.style, limits.text_bytes));
  }
  if (recipient.attempt.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  const SendResult delivery = recipient.attempt.get();
  if (delivery.result != SendResult::sent)
    log::warning("an alert about the database was not sent: {}", delivery.error);
  const bool retries =
      delivery.result == SendResult::retry && now_ms - recipient.waiting.front().id < alerts::day_ms;
  recipient.failures = retries ? recipient.failures + 1 : 0;
  recipient.due_ms = now_ms + std::max({delivery.wait_ms, limits.gap_ms,
                                        retries ? alerts::backoff_ms(recipient.failures) : 0});
  if (!retries) recipient.waiting.pop_front();
}

}  // namespace winnow::notify
