#include "domain/cluster/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace winnow::cluster {
namespace {

constexpr double bench_seconds = 10;

}  // namespace

std::vector<std::int64_t> WorkerPool::set_offers(Offers offers, double now) {
  // Whoever was making a benched worker's calls may be the one that has left.
  const bool any_left = std::ranges::any_of(offers_, [&](const auto& entry) {
    const auto next = offers.find(entry.first);
    return next == offers.end() || next->second.endpoints.size() < entry.second.endpoints.size();
  });
  std::erase_if(benched_until_, [&](const auto& entry) { return any_left || entry.second <= now; });
  offers_ = std::move(offers);
  std::vector<std::int64_t> lost;
  for (const auto& [call, account] : calls_) {
    if (!offers_.contains(account.first)) lost.push_back(call);
  }
  for (const std::int64_t call : lost) calls_.erase(call);
  std::erase_if(in_flight_, [&](const auto& entry) { return !offers_.contains(entry.first.first); });
  return lost;
}

std::size_t WorkerPool::slots(const providers::Endpoint& endpoint) const {
  std::size_t total = 0;
  for (const auto& [link, offer] : offers_) total += slots_of(link, endpoint);
  return total;
}

std::optional<LinkId> WorkerPool::assign(std::int64_t call, const providers::Endpoint& endpoint) {
  std::optional<LinkId> best;
  std::int64_t most_credit = 0;
  for (const auto& [link, offer] : offers_) {
    const auto slots = static_cast<std::int64_t>(slots_of(link, endpoint));
    if (slots == 0) continue;
    const std::int64_t credit = slots - in_flight_[{link, endpoint.name}];
    if (best && credit <= most_credit) continue;
    best = link;
    most_credit = credit;
  }
  if (best) ++in_flight_[calls_[call] = {*best, endpoint.name}];
  return best;
}

bool WorkerPool::release(std::int64_t call, LinkId link) {
  const auto found = calls_.find(call);
  if (found == calls_.end() || found->second.first != link) return false;
  --in_flight_[found->second];
  calls_.erase(found);
  return true;
}

bool WorkerPool::bench(LinkId link, const providers::Endpoint& endpoint, providers::Cause cause, double now) {
  const providers::Action action = action_for(cause, 1);
  const bool may_be_own = action == providers::Action::pause_endpoint ||
                          (action == providers::Action::wait && cause != providers::Cause::rate_limit);
  if (!may_be_own || slots(endpoint) == slots_of(link, endpoint)) return false;
  benched_until_[{link, endpoint.name}] = now + bench_seconds;
  return true;
}

// Answers are cached under the model's name, so another model's must never be taken for them.
std::size_t WorkerPool::slots_of(LinkId link, const providers::Endpoint& endpoint) const {
  const auto& offered = offers_.at(link).endpoints;
  const auto slots = std::ranges::find(offered, endpoint.name, &Slots::endpoint);
  const bool is_usable = slots != offered.end() && slots->model == endpoint.model;
  return is_usable && !benched_until_.contains({link, endpoint.name}) ? slots->calls : 0;
}

bool is_only_the_workers(providers::Cause cause) {
  return cause != providers::Cause::timeout && cause != providers::Cause::overload;
}

std::string fault_in(const Offer& offer, const std::vector<providers::Endpoint>& endpoints) {
  for (const Slots& slots : offer.endpoints) {
    const auto ours = std::ranges::find(endpoints, slots.endpoint, &providers::Endpoint::name);
    if (ours == endpoints.end()) {
      return fmt::format("it offers the endpoint {}, which this node's ai.endpoints lacks", slots.endpoint);
    }
    if (ours->model != slots.model) {
      return fmt::format("its endpoint {} has the model {}, and this node's has {}", slots.endpoint,
                         slots.model, ours->model);
    }
  }
  return {};
}

}  // namespace winnow::cluster
