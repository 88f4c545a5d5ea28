#include "domain/cluster/order_book.hpp"

#include <algorithm>

namespace winnow::cluster {
namespace {

constexpr double idle_after_seconds = 2;

}  // namespace

OrderBook::OrderBook(std::span<const providers::Endpoint> endpoints) {
  for (const providers::Endpoint& endpoint : endpoints) desks_.push_back({&endpoint});
}

void OrderBook::set_nodes(const std::vector<LinkId>& links) {
  const auto is_gone = [&](LinkId link) { return std::ranges::count(links, link) == 0; };
  std::erase_if(offered_, [&](const auto& entry) { return is_gone(entry.first); });
  for (const LinkId link : links) offered_.try_emplace(link);
  for (Desk& desk : desks_) {
    std::erase_if(desk.queue, [&](const Job& job) { return is_gone(job.link); });
    std::erase_if(desk.users, [&](const auto& entry) { return is_gone(entry.first); });
  }
}

bool OrderBook::add(LinkId link, Order order, double now) {
  Desk* desk = desk_of(order.endpoint);
  if (desk == nullptr || draining_ || !offered_.contains(link)) return false;
  desk->users[link] = {desk->users[link].calls + 1, now};
  desk->queue.push_back({link, desk->endpoint, std::move(order)});
  return true;
}

std::optional<OrderBook::Job> OrderBook::next() {
  for (Desk& desk : desks_) {
    if (desk.queue.empty() || desk.in_flight >= desk.endpoint->max_concurrency) continue;
    Job job = std::move(desk.queue.front());
    desk.queue.pop_front();
    ++desk.in_flight;
    return job;
  }
  return std::nullopt;
}

void OrderBook::end(LinkId link, const providers::Endpoint& endpoint, double now) {
  Desk& desk = *desk_of(endpoint.name);
  --desk.in_flight;
  if (const auto use = desk.users.find(link); use != desk.users.end())
    use->second = {use->second.calls - 1, now};
}

std::vector<OrderBook::Job> OrderBook::drain() {
  draining_ = true;
  std::vector<Job> unstarted;
  for (Desk& desk : desks_) std::ranges::move(std::exchange(desk.queue, {}), std::back_inserter(unstarted));
  return unstarted;
}

std::map<LinkId, Offer> OrderBook::new_offers(double now) {
  for (Desk& desk : desks_) {
    std::erase_if(desk.users, [&](const auto& entry) {
      return entry.second.calls == 0 && now - entry.second.last > idle_after_seconds;
    });
  }
  std::map<LinkId, Offer> changed;
  for (auto& [link, last] : offered_) {
    Offer offer;
    for (const Desk& desk : draining_ ? std::span<const Desk>() : desks_) {
      const std::size_t users = desk.users.size() + (desk.users.contains(link) ? 0 : 1);
      offer.endpoints.push_back(
          {desk.endpoint->name, desk.endpoint->model, (desk.endpoint->max_concurrency + users - 1) / users});
    }
    if (offer != last) changed[link] = last = offer;
  }
  return changed;
}

std::size_t OrderBook::in_flight() const {
  std::size_t total = 0;
  for (const Desk& desk : desks_) total += desk.in_flight;
  return total;
}

OrderBook::Desk* OrderBook::desk_of(const std::string& endpoint) {
  const auto desk = std::ranges::find(desks_, endpoint, [](const Desk& each) { return each.endpoint->name; });
  return desk == desks_.end() ? nullptr : &*desk;
}

}  // namespace winnow::cluster
