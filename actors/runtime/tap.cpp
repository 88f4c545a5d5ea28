#include "actors/runtime/tap.hpp"

#include <boost/core/demangle.hpp>

#include "domain/text/utf8.hpp"
#include "infra/log.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_entries = 200;
constexpr std::size_t max_detail_chars = 200;
constexpr std::size_t max_unmasked_chars = 4'000;
constexpr auto open_for = 30s;

}  // namespace

void Tap::add(const std::type_info& type, std::string detail) {
  const std::lock_guard lock(mutex_);
  if (std::chrono::steady_clock::now() > closes_at_) {
    open_ = false;
    entries_.clear();
    return;
  }
  if (entries_.size() == max_entries) entries_.pop_front();
  detail.resize(text::first_chars(detail, max_unmasked_chars).size());
  entries_.push_back(
      {++count_, std::chrono::system_clock::now().time_since_epoch() / 1ms, &type, std::move(detail)});
}

std::vector<Tap::Entry> Tap::read() {
  std::unique_lock lock(mutex_);
  closes_at_ = std::chrono::steady_clock::now() + open_for;
  open_ = true;
  std::vector<Entry> copy(entries_.begin(), entries_.end());
  lock.unlock();
  // Masked before it is cut, so that no part of a secret is left.
  for (Entry& entry : copy)
    entry.detail = text::storable(text::first_chars(log::redact(entry.detail), max_detail_chars));
  return copy;
}

std::string short_name_of(const std::type_info& type) {
  const std::string name = boost::core::demangle(type.name());
  return name.substr(name.rfind(':') + 1);
}

}  // namespace winnow
