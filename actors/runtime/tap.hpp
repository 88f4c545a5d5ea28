#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <string>
#include <typeinfo>
#include <vector>

namespace winnow {

/// An actor's latest messages, kept only while someone is looking.
class Tap {
 public:
  struct Entry {
    std::int64_t number = 0;
    std::int64_t time_ms = 0;
    const std::type_info* type = nullptr;
    std::string detail;
  };

  bool is_open() const { return open_.load(std::memory_order_relaxed); }

  void add(const std::type_info& type, std::string detail);

  /// Opens the tap for a while. Secrets are masked.
  std::vector<Entry> read();

 private:
  std::atomic<bool> open_ = false;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point closes_at_;
  std::deque<Entry> entries_;
  std::int64_t count_ = 0;
};

/// "Outcome" for winnow::Outcome.
std::string short_name_of(const std::type_info& type);

}  // namespace winnow
