#include "domain/people/throttle.hpp"

#include <algorithm>
#include <array>

#include "domain/text/digest.hpp"

namespace winnow::people {
namespace {

using namespace std::chrono_literals;

struct Limit {
  std::string key;
  int free_failures;
};

std::array<Limit, 3> limits_for(std::string_view name, std::string_view address) {
  return {{{text::digest_of({"both", name, address}), 5},
           {text::digest_of({"address", address}), 30},
           {text::digest_of({"name", name}), 50}}};
}

}  // namespace

LoginThrottle::Entry LoginThrottle::read(const std::string& key, Time now) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return {};
  Entry entry = found->second;
  if (now - entry.last > 1h) entry.failures = 0;
  return entry;
}

void LoginThrottle::write(const std::string& key, const Entry& entry) {
  if (entries_.size() == capacity && !entries_.contains(key)) {
    entries_.erase(std::ranges::min_element(entries_, {}, [](const auto& kept) { return kept.second.last; }));
  }
  entries_[key] = entry;
}

std::chrono::seconds LoginThrottle::wait(std::string_view name, std::string_view address, Time now) const {
  const auto limits = limits_for(name, address);
  const bool is_familiar = read(limits[0].key, now).has_succeeded;
  std::chrono::seconds longest{0};
  for (const Limit& limit : limits) {
    const Entry entry = read(limit.key, now);
    if (const int excess = entry.failures - limit.free_failures; excess >= 0) {
      const auto pause = std::min<std::chrono::seconds>(15s * (1 << std::min(excess, 6)), 15min);
      longest = std::max(longest, std::chrono::ceil<std::chrono::seconds>(entry.last + pause - now));
    }
    if (is_familiar) break;
  }
  return longest;
}

void LoginThrottle::failed(std::string_view name, std::string_view address, Time now) {
  for (const Limit& limit : limits_for(name, address)) {
    const Entry entry = read(limit.key, now);
    write(limit.key, {entry.failures + 1, entry.has_succeeded, now});
  }
}

void LoginThrottle::succeeded(std::string_view name, std::string_view address, Time now) {
  write(limits_for(name, address)[0].key, {0, true, now});
}

}  // namespace winnow::people
