#include "actors/runtime/meter.hpp"

#include <algorithm>

namespace winnow {
namespace {

std::int64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void end_visit(const Claim& claim, std::chrono::steady_clock::time_point now) {
  if (claim.visit.stage != nullptr) claim.visit.stage->add(now - claim.visit.since);
}

void Meter::on_start() {
  report({}, 0);
  queued_ = 0;
  ++starts_;
  alive_ = true;
}

void Meter::on_handling() {
  queued_.fetch_sub(1, std::memory_order_relaxed);
  handling_since_ns_.store(now_ns(), std::memory_order_relaxed);
}

void Meter::on_handled() {
  busy_ns_.fetch_add(now_ns() - handling_since_ns_.exchange(0), std::memory_order_relaxed);
  handled_.fetch_add(1, std::memory_order_relaxed);
}

void Meter::on_death(std::string error) {
  alive_ = false;
  const std::lock_guard lock(mutex_);
  last_error_ = std::move(error);
}

void Meter::describe(std::string summary) {
  const std::lock_guard lock(mutex_);
  summary_ = std::move(summary);
}

void Meter::report(Waiting waiting, std::int64_t held_rows) {
  const std::lock_guard lock(mutex_);
  waiting_ = std::move(waiting);
  held_rows_ = held_rows;
}

void Meter::admit(Claim& claim, std::chrono::steady_clock::time_point now) {
  end_visit(claim, now);
  claim.visit = {&times_, now};
}

MeterReading Meter::read() const {
  const std::int64_t since = handling_since_ns_;
  const std::lock_guard lock(mutex_);
  return {.name = name_,
          .alive = alive_,
          .queued = alive_ ? std::max<std::int64_t>(queued_, 0) : 0,
          .handled = handled_,
          .busy = std::chrono::nanoseconds(busy_ns_),
          .blocked = std::chrono::nanoseconds(since == 0 ? 0 : now_ns() - since),
          .restarts = std::max<std::int64_t>(starts_ - 1, 0),
          .last_error = last_error_,
          .summary = summary_,
          .waiting = waiting_,
          .held_rows = held_rows_,
          .rows = times_.rows,
          .row_time = std::chrono::nanoseconds(times_.nanoseconds)};
}

}  // namespace winnow
