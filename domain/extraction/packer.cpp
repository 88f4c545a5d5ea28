#include "domain/extraction/packer.hpp"

#include <algorithm>
#include <limits>
#include "domain/lists.hpp"

namespace winnow::extraction {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double quiet_seconds = 0.1;
constexpr double busy_linger_seconds = 1;
constexpr double follower_linger_seconds = 30;
// From an answer until the work that it feeds has been claimed.
constexpr double follower_lag_seconds = 0.5;

double again_due_at(const Packer::Queue& queue, const Packer::Room& room) {
  return queue.again.empty() || room.again[queue.kind] == 0 ? never : queue.again.front().not_before;
}

std::size_t full_size(const Packer::Queue& queue, const Packer::Room& room) {
  return std::min(room.fresh[queue.kind], prompts::pack_limit(queue.fresh.front()->question, room.limits));
}

}  // namespace

std::vector<prompts::Question> questions_of(const Pack& pack) {
  return list_of(pack, &Inquiry::question);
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

Packer::Queue* Packer::ready(const Room& room, double now, double& next_due) {
  queues_.remove_if([](const Queue& queue) { return queue.fresh.empty() && queue.again.empty(); });
  // The kind with the fewest calls in flight goes first, so slow calls of one cannot crowd out another.
  const auto rank = [&](const Queue& queue) {
    return std::pair(kinds_[queue.kind].calls, kinds_[queue.kind].last_taken_at);
  };
  Queue* chosen = nullptr;
  for (Queue& queue : queues_) {
    const double due = std::min(again_due_at(queue, room), fresh_due_at(queue, room));
    if (due > now) {
      next_due = std::min(next_due, due);
    } else if (chosen == nullptr || rank(queue) < rank(*chosen) || queue.kind == chosen->kind) {
      // Of one kind, the later queue mostly completes answers, whose rows are half paid for.
      chosen = &queue;
    }
  }
  return chosen;
}

Pack Packer::peek(const Queue& queue, const Room& room, double now) {
  Pack pack;
  if (again_due_at(queue, room) <= now) {
    pack = queue.again.front().pack;
    pack.resize(std::min(pack.size(), room.again[queue.kind]));
  } else {
    pack.assign(queue.fresh.begin(),
                queue.fresh.begin() + std::min(full_size(queue, room), queue.fresh.size()));
  }
  pack.resize(prompts::fit(questions_of(pack), room.limits));
  return pack;
}

bool Packer::take(Queue& queue, std::size_t count, const Room& room, double now) {
  Activity& activity = kinds_[queue.kind];
  ++activity.calls;
  activity.rows_in_calls += count;
  activity.last_taken_at = now;
  if (again_due_at(queue, room) <= now) {
    Pack& pack = queue.again.front().pack;
    pack.erase(pack.begin(), pack.begin() + count);
    if (pack.empty()) queue.again.pop_front();
    return false;
  }
  if (count > 1 && queue.fresh.size() >= full_size(queue, room)) activity.last_full_at = now;
  queue.fresh.erase(queue.fresh.begin(), queue.fresh.begin() + count);
  return true;
}

void Packer::call_ended(TaskKind kind, std::size_t members, double now) {
  --kinds_[kind].calls;
  kinds_[kind].rows_in_calls -= members;
  kinds_[kind].last_ended_at = now;
}

Pack Packer::remove_older_than(TaskKind kind, double time) {
  Pack removed;
  for (Queue& queue : queues_) {
    if (queue.kind != kind) continue;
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

bool Packer::has_fresh(TaskKind kind) const {
  return std::ranges::any_of(queues_,
                             [&](const Queue& queue) { return queue.kind == kind && !queue.fresh.empty(); });
}

Packer::Queue& Packer::queue_of(const Inquiry& inquiry) {
  const prompts::Topic* topic = &inquiry.question.topic();
  const auto found = std::ranges::find(queues_, topic, &Queue::topic);
  return found != queues_.end() ? *found : queues_.emplace_back(Queue{topic, inquiry.kind()});
}

double Packer::fresh_due_at(const Queue& queue, const Room& room) const {
  if (queue.fresh.empty() || room.fresh[queue.kind] == 0) return never;
  if (queue.fresh.size() >= full_size(queue, room)) return -never;
  const Inquiry& oldest = *queue.fresh.front();
  const Activity& own = kinds_[queue.kind];
  const double busy_until = own.calls > 0 ? never : own.last_full_at + (own.is_dry ? 0 : busy_linger_seconds);
  const double quiet_at = queue.last_added_at + quiet_seconds;
  const double due =
      std::min(is_ending_ ? quiet_at : std::max(quiet_at, busy_until), oldest.asked_at + busy_linger_seconds);
  const auto feeder = queue.topic->traits.fed_by;
  if (!feeder) return due;
  const double flowing_until =
      kinds_[*feeder].calls > 0 || waiting(*feeder) > 0
          ? never
          : kinds_[*feeder].last_ended_at + (is_ending_ ? quiet_seconds : follower_lag_seconds);
  return std::max(due, std::min(flowing_until, oldest.asked_at + follower_linger_seconds));
}

}  // namespace winnow::extraction
