#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>
#include <vector>

#include "infra/db/database.hpp"

namespace winnow::api {

/// Threads with a connection each, behind a bounded queue.
class Pool {
 public:
  using Job = std::function<void(db::Connection&)>;  ///< Must not throw.

  struct Limits {
    std::size_t threads;
    std::size_t jobs;
    std::size_t bytes;
  };

  Pool(db::Database& database, Limits limits);
  ~Pool() { stop(); }

  /// False if the queue is full, or the pool has stopped. `bytes` is what the job holds while it waits.
  bool submit(std::size_t bytes, Job job);

  /// A larger job is refused however empty the queue is.
  std::size_t most_bytes() const { return limits_.bytes; }

  /// Waits for the jobs that are running. Those that still wait are dropped.
  void stop();

 private:
  void work(db::Database& database);

  const Limits limits_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<std::size_t, Job>> queue_;
  std::size_t bytes_ = 0;
  bool stopped_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace winnow::api
