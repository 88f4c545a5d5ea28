#include "domain/cluster/worker_pool.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace winnow::cluster {
namespace {

// Answers are cached under the model's name, so another model's must never be taken for them.
std::size_t slots_in(const Offer& offer, const providers::Endpoint& endpoint) {
  const auto slots = std::ranges::find(offer.endpoints, endpoint.name, &Slots::endpoint);
  return slots != offer.endpoints.end() && slots->model == endpoint.model ? slots->calls : 0;
}

}  // namespace

std::vector<std::int64_t> WorkerPool::set_offers(Offers offers) {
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
  for (const auto& [link, offer] : offers_) total += slots_in(offer, endpoint);
  return total;
}

std::optional<LinkId> WorkerPool::assign(std::int64_t call, const providers::Endpoint& endpoint) {
  std::optional<LinkId> best;
  std::int64_t most_credit = 0;
  for (const auto& [link, offer] : offers_) {
    const auto slots = static_cast<std::int64_t>(slots_in(offer, endpoint));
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
