#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace winnow {

struct MeterReading {
  std::string name;
  bool alive = false;
  std::int64_t queued = 0;
  std::int64_t handled = 0;
  std::chrono::nanoseconds busy{0};     ///< In all its handlers so far.
  std::chrono::nanoseconds blocked{0};  ///< In the handler that it is running now.
  std::int64_t restarts = 0;
  std::string last_error;
  std::string summary;
};

/// One actor's figures. It outlives restarts, and can be read while the actor is blocked.
class Meter {
 public:
  explicit Meter(std::string name) : name_(std::move(name)) {}

  const std::string& name() const { return name_; }

  void on_start();
  void on_enqueue() { queued_.fetch_add(1, std::memory_order_relaxed); }
  void on_handling();
  void on_handled();
  void on_death(std::string error);

  /// The actor's state in a few words.
  void describe(std::string summary);

  MeterReading read() const;

 private:
  const std::string name_;
  std::atomic<bool> alive_ = false;
  std::atomic<std::int64_t> queued_ = 0;
  std::atomic<std::int64_t> handled_ = 0;
  std::atomic<std::int64_t> busy_ns_ = 0;
  std::atomic<std::int64_t> handling_since_ns_ = 0;
  std::atomic<std::int64_t> starts_ = 0;
  mutable std::mutex mutex_;
  std::string last_error_;
  std::string summary_;
};

}  // namespace winnow
