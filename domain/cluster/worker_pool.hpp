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
  std::vector<std::int64_t> set_offers(Offers offers);

  std::size_t slots(const providers::Endpoint& endpoint) const;

  /// The worker with the most credit left. No value if none offers the endpoint.
  std::optional<LinkId> assign(std::int64_t call, const providers::Endpoint& endpoint);

  /// False if that worker does not have the call.
  bool release(std::int64_t call, LinkId link);

 private:
  using Account = std::pair<LinkId, std::string>;  ///< A worker and an endpoint.

  Offers offers_;
  std::map<std::int64_t, Account> calls_;
  std::map<Account, std::int64_t> in_flight_;
};

/// Why the offer is of no use to a node with those endpoints. Empty if all of it is.
std::string fault_in(const Offer& offer, const std::vector<providers::Endpoint>& endpoints);

}  // namespace winnow::cluster
