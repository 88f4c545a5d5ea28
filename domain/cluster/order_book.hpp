#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>

#include "domain/cluster/frames.hpp"

namespace winnow::cluster {

/// A worker node's calls. It splits each endpoint's max_concurrency among the nodes that use it, and
/// queues the few that are sent while that changes.
class OrderBook {
 public:
  struct Job {
    LinkId link = 0;
    const providers::Endpoint* endpoint = nullptr;
    Order order;
  };

  /// The endpoints must outlive it.
  explicit OrderBook(std::span<const providers::Endpoint> endpoints);

  /// Forgets the orders of any other node.
  void set_nodes(const std::vector<LinkId>& links);

  /// False if the order must be handed back.
  bool add(LinkId link, Order order, double now);

  /// A job that may start now.
  std::optional<Job> next();

  void end(LinkId link, const providers::Endpoint& endpoint, double now);

  /// Takes no more orders, and returns those that have not started.
  std::vector<Job> drain();

  /// The offers that differ from those that it returned before.
  std::map<LinkId, Offer> new_offers(double now);

  std::size_t in_flight() const;

 private:
  struct Use {
    std::size_t calls = 0;
    double last = 0;
  };

  struct Desk {
    const providers::Endpoint* endpoint;
    std::deque<Job> queue;
    std::size_t in_flight = 0;
    std::map<LinkId, Use> users;
  };

  Desk* desk_of(const std::string& endpoint);

  std::vector<Desk> desks_;
  std::map<LinkId, Offer> offered_;
  bool draining_ = false;
};

}  // namespace winnow::cluster
