#include "infra/store/tasks/counters.hpp"

#include <algorithm>

namespace winnow::store {

std::int64_t read_counter(db::Connection& db, std::string_view name) {
  return db.value<std::int64_t>("counter_read", {{"name", name}});
}

std::int64_t lock_counter(db::Connection& db, std::string_view name) {
  if (read_counter(db, name) == 0) db.insert_one("counter_create", {name});
  return db.value<std::int64_t>("counter_lock", {{"name", name}});
}

void set_counter(db::Connection& db, std::string_view name, std::int64_t value) {
  lock_counter(db, name);
  db.execute("counter_set", {{"name", name}, {"value", value}});
}

std::int64_t raise_counter(db::Connection& db, std::string_view name) {
  const std::int64_t value = lock_counter(db, name) + 1;
  db.execute("counter_set", {{"name", name}, {"value", value}});
  return value;
}

void IdBlock::reserve(db::Connection& db, std::size_t count) {
  if (end_ - next_ >= static_cast<std::int64_t>(count)) return;
  constexpr std::string_view counter = "business_id";
  const auto size = static_cast<std::int64_t>(count * 8);
  next_ = db.transaction([&] {
    const std::int64_t counted = lock_counter(db, counter);
    const std::int64_t first =
        std::max(counted, std::ranges::max(db.column<std::int64_t>("highest_business_ids")) + 1);
    db.execute("counter_set", {{"name", counter}, {"value", first + size}});
    return first;
  });
  end_ = next_ + size;
}

std::int64_t IdBlock::take() {
  if (next_ == end_) throw std::logic_error("too few ids were reserved");
  return next_++;
}

}  // namespace winnow::store
