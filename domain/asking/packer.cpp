#include "domain/asking/packer.hpp"

#include <algorithm>
#include <limits>

namespace winnow::asking {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double quiet_seconds = 0.1;
constexpr double busy_linger_seconds = 1;
constexpr double follower_linger_seconds = 30;
// From a posting's answer until its skills and company have been claimed.
constexpr double follower_lag_seconds = 0.5;

bool has_again_due(const Packer::Queue& queue, double now) {
  return !queue.again.empty() && queue.again.front().not_before <= now;
}

}  // namespace

std::vector<prompts::Question> questions_of(const Pack& pack) {
  std::vector<prompts::Question> questions;
  questions.reserve(pack.size());
  for (const Inquiry* inquiry : pack) questions.push_back(inquiry->question);
  return questions;
}

void Packer::add(Inquiry* inquiry, double now) {
  Queue& queue = queue_of(*inquiry);
  queue.fresh.push_back(inquiry);
  queue.last_added_at = now;
}

void Packer::add_again(Pack pack, double not_before) {
  if (pack.empty()) return;
  auto& again = queue_of(*pack.front()).again;
  const auto place = std::ranges::upper_bound(again, not_before, {}, &Queue::Again::not_before);
  again.insert(place, {std::move(pack), not_before});
}

void Packer::join_again(Inquiry* inquiry, double now) {
  auto& again = queue_of(*inquiry).again;
  const auto same = std::ranges::find(again, now, &Queue::Again::not_before);
  if (same == again.end()) return add_again({inquiry}, now);
  same->pack.push_back(inquiry);
}

Packer::Queue* Packer::ready(const prompts::Limits& limits, bool live_only, double now, double& next_due) {
  queues_.remove_if([](const Queue& queue) { return queue.fresh.empty() && queue.again.empty(); });
  // The kind with the fewest calls in flight goes first, so slow calls of one cannot crowd out another.
  const auto rank = [&](const Queue& queue) {
    return std::pair(kinds_[queue.kind].calls, kinds_[queue.kind].last_taken_at);
  };
  Queue* chosen = nullptr;
  for (Queue& queue : queues_) {
    const double due = std::min(queue.again.empty() ? never : queue.again.front().not_before,
                                live_only ? never : fresh_due_at(queue, limits));
    if (due > now) {
      next_due = std::min(next_due, due);
    } else if (chosen == nullptr || rank(queue) < rank(*chosen)) {
      chosen = &queue;
    }
  }
  return chosen;
}

Pack Packer::peek(const Queue& queue, const prompts::Limits& limits, double now) {
  Pack pack;
  if (has_again_due(queue, now)) {
    pack = queue.again.front().pack;
  } else {
    const std::size_t most = prompts::Prompts::pack_limit(queue.fresh.front()->question, limits);
    pack.assign(queue.fresh.begin(), queue.fresh.begin() + std::min(most, queue.fresh.size()));
  }
  pack.resize(queue.edition->prompts.fit(questions_of(pack), limits));
  return pack;
}

void Packer::take(Queue& queue, std::size_t count, const prompts::Limits& limits, double now) {
  Activity& activity = kinds_[queue.kind];
  ++activity.calls;
  activity.rows_in_calls += count;
  activity.last_taken_at = now;
  if (has_again_due(queue, now)) {
    Pack& pack = queue.again.front().pack;
    pack.erase(pack.begin(), pack.begin() + count);
    if (pack.empty()) queue.again.pop_front();
    return;
  }
  if (count > 1 &&
      queue.fresh.size() >= prompts::Prompts::pack_limit(queue.fresh.front()->question, limits)) {
    activity.last_full_at = now;
  }
  queue.fresh.erase(queue.fresh.begin(), queue.fresh.begin() + count);
}

void Packer::call_ended(TaskKind kind, std::size_t members, double now) {
  --kinds_[kind].calls;
  kinds_[kind].rows_in_calls -= members;
  kinds_[kind].last_ended_at = now;
}

Pack Packer::remove_older_than(double time) {
  Pack removed;
  for (Queue& queue : queues_) {
    for (; !queue.fresh.empty() && queue.fresh.front()->asked_at < time; queue.fresh.pop_front()) {
      removed.push_back(queue.fresh.front());
    }
    std::erase_if(queue.again, [&](const Queue::Again& again) {
      if (again.pack.front()->asked_at >= time) return false;
      removed.insert(removed.end(), again.pack.begin(), again.pack.end());
      return true;
    });
  }
  return removed;
}

std::size_t Packer::waiting(TaskKind kind) const {
  std::size_t count = 0;
  for (const Queue& queue : queues_)
    count += queue.kind == kind ? queue.fresh.size() + queue.again.size() : 0;
  return count;
}

Packer::Queue& Packer::queue_of(const Inquiry& inquiry) {
  const std::string_view group = inquiry.question.group();
  for (Queue& queue : queues_) {
    if (queue.edition == inquiry.edition && queue.group == group) return queue;
  }
  return queues_.emplace_back(Queue{inquiry.edition, group, inquiry.kind()});
}

double Packer::fresh_due_at(const Queue& queue, const prompts::Limits& limits) const {
  if (queue.fresh.empty()) return never;
  const Inquiry& oldest = *queue.fresh.front();
  if (queue.fresh.size() >= prompts::Prompts::pack_limit(oldest.question, limits)) return -never;
  const Activity& own = kinds_[queue.kind];
  const double busy_until = own.calls > 0 ? never : own.last_full_at + busy_linger_seconds;
  const double quiet_at = queue.last_added_at + quiet_seconds;
  const double due =
      std::min(is_ending_ ? quiet_at : std::max(quiet_at, busy_until), oldest.asked_at + busy_linger_seconds);
  if (queue.kind == TaskKind::posting) return due;
  const Activity& postings = kinds_[TaskKind::posting];
  const double flowing_until =
      postings.calls > 0 || waiting(TaskKind::posting) > 0
          ? never
          : postings.last_ended_at + (is_ending_ ? quiet_seconds : follower_lag_seconds);
  return std::max(due, std::min(flowing_until, oldest.asked_at + follower_linger_seconds));
}

}  // namespace winnow::asking
