#pragma once

#include <map>
#include <optional>

#include "domain/cluster/frames.hpp"

namespace winnow::cluster {

using Offers = std::map<LinkId, Offer>;

/// A node's credit with the worker nodes, and which of them has which call.
class WorkerPool {
 public:
  /// Returns the calls that were with workers that have gone.
  std::vector<std::int64_t> set_offers(Offers offers, double now);

  std::size_t slots(const providers::Endpoint& endpoint) const;

  /// The worker with the most credit left. No value if none offers the endpoint.
  std::optional<LinkId> assign(std::int64_t call, const providers::Endpoint& endpoint);

  /// False if that worker does not have the call.
  bool release(std::int64_t call, LinkId link);

  /// For a failure that may be one worker's own, such as a wrong key or a server that is down. Leaves the
  /// worker out for a while and returns true, unless no other could make the call.
  bool bench(LinkId link, const providers::Endpoint& endpoint, providers::Cause cause, double now);

 private:
  using Account = std::pair<LinkId, std::string>;  ///< A worker and an endpoint.

  std::size_t slots_of(LinkId link, const providers::Endpoint& endpoint) const;

  Offers offers_;
  std::map<Account, double> benched_until_;
  std::map<std::int64_t, Account> calls_;
  std::map<Account, std::int64_t> in_flight_;
};

/// Why the offer is of no use to a node with those endpoints. Empty if all of it is.
std::string fault_in(const Offer& offer, const std::vector<providers::Endpoint>& endpoints);

/// Whether a failure that got a worker benched can be forgotten. The others may be a row's doing.
bool is_only_the_workers(providers::Cause cause);

}  // namespace winnow::cluster
