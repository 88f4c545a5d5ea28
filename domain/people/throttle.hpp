#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>

namespace winnow::people {

/// Slows down password guessing. Failures count against a name at an address, the address, and the name.
/// The name's own limit is high, and spares addresses that it has logged in from, so that a stranger cannot
/// lock its owner out.
class LoginThrottle {
 public:
  using Time = std::chrono::steady_clock::time_point;

  static constexpr std::size_t capacity = 10'000;

  /// Zero if an attempt may be made now.
  std::chrono::seconds wait(std::string_view name, std::string_view address, Time now) const;

  void failed(std::string_view name, std::string_view address, Time now);
  void succeeded(std::string_view name, std::string_view address, Time now);

  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    int failures = 0;
    bool has_succeeded = false;
    Time last;
  };

  Entry read(const std::string& key, Time now) const;
  void write(const std::string& key, const Entry& entry);

  std::map<std::string, Entry> entries_;
};

}  // namespace winnow::people
