#include "infra/api/pool.hpp"

namespace winnow::api {

Pool::Pool(db::Database& database, Limits limits) : limits_(limits) {
  for (std::size_t i = 0; i < limits.threads; ++i) threads_.emplace_back([&] { work(database); });
}

bool Pool::submit(std::size_t bytes, Job job) {
  const std::lock_guard lock(mutex_);
  if (stopped_ || queue_.size() == limits_.jobs || bytes_ + bytes > limits_.bytes) return false;
  bytes_ += bytes;
  queue_.emplace_back(bytes, std::move(job));
  changed_.notify_one();
  return true;
}

void Pool::stop() {
  decltype(queue_) dropped;
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    dropped.swap(queue_);
  }
  changed_.notify_all();
  dropped.clear();
  threads_.clear();
}

void Pool::work(db::Database& database) {
  db::Connection db(database);
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stopped_ || !queue_.empty(); });
    if (stopped_) return;
    const auto [bytes, job] = std::move(queue_.front());
    queue_.pop_front();
    bytes_ -= bytes;
    lock.unlock();
    job(db);
  }
}

}  // namespace winnow::api
