#include "domain/cluster/order_book.hpp"

#include <algorithm>
#include "domain/lists.hpp"

namespace winnow::cluster {
namespace {

constexpr double idle_after_seconds = 2;

}  // namespace

OrderBook::OrderBook(std::span<const providers::Endpoint> endpoints) {
  for (const providers::Endpoint& endpoint : endpoints) queues_.push_back({&endpoint});
}

void OrderBook::set_nodes(const std::vector<LinkId>& links) {
  const auto is_gone = [&](LinkId link) { return std::ranges::count(links, link) == 0; };
  std::erase_if(offered_, [&](const auto& entry) { return is_gone(entry.first); });
  for (const LinkId link : links) offered_.try_emplace(link);
  for (Queue& queue : queues_) {
    std::erase_if(queue.waiting, [&](const Entry& entry) { return is_gone(entry.link); });
    std::erase_if(queue.users, [&](const auto& entry) { return is_gone(entry.first); });
  }
}

bool OrderBook::add(LinkId link, Order order, double now) {
  Queue* queue = queue_of(order.endpoint);
  if (queue == nullptr || draining_ || !offered_.contains(link)) return false;
  queue->users[link] = {queue->users[link].calls + 1, now};
  queue->waiting.push_back({link, queue->endpoint, std::move(order)});
  return true;
}

std::optional<OrderBook::Entry> OrderBook::next() {
  for (Queue& queue : queues_) {
    if (queue.waiting.empty() || queue.in_flight >= queue.endpoint->max_concurrency) continue;
    Entry entry = std::move(queue.waiting.front());
    queue.waiting.pop_front();
    ++queue.in_flight;
    return entry;
  }
  return std::nullopt;
}

void OrderBook::end(LinkId link, const providers::Endpoint& endpoint, double now) {
  Queue& queue = *queue_of(endpoint.name);
  --queue.in_flight;
  if (const auto user = queue.users.find(link); user != queue.users.end())
    user->second = {user->second.calls - 1, now};
}

std::vector<OrderBook::Entry> OrderBook::drain() {
  draining_ = true;
  std::vector<Entry> unstarted;
  for (Queue& queue : queues_)
    std::ranges::move(std::exchange(queue.waiting, {}), std::back_inserter(unstarted));
  return unstarted;
}

std::map<LinkId, Offer> OrderBook::new_offers(double now) {
  for (Queue& queue : queues_) {
    std::erase_if(queue.users, [&](const auto& entry) {
      return entry.second.calls == 0 && now - entry.second.last_active > idle_after_seconds;
    });
  }
  std::map<LinkId, Offer> changed;
  for (auto& [link, last] : offered_) {
    Offer offer;
    for (const Queue& queue : draining_ ? std::span<const Queue>() : queues_) {
      const std::size_t users = queue.users.size() + (queue.users.contains(link) ? 0 : 1);
      offer.endpoints.push_back({queue.endpoint->name, queue.endpoint->model,
                                 (queue.endpoint->max_concurrency + users - 1) / users});
    }
    if (offer != last) changed[link] = last = offer;
  }
  return changed;
}

std::size_t OrderBook::in_flight() const {
  std::size_t total = 0;
  for (const Queue& queue : queues_) total += queue.in_flight;
  return total;
}

OrderBook::Queue* OrderBook::queue_of(const std::string& endpoint) {
  return find_by(queues_, endpoint, [](const Queue& each) { return each.endpoint->name; });
}

}  // namespace winnow::cluster
