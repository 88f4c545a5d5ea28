#include <fmt/core.h>

#include "actors/cluster/mesh.hpp"
#include "actors/runtime/spawn.hpp"
#include "domain/cluster/order_book.hpp"
#include "infra/llm/chat.hpp"

namespace winnow {
namespace {

using Clock = std::chrono::steady_clock;

double now() {
  return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

class RemoteWorker {
 public:
  using Protocol = RemoteWorkerActor;

  RemoteWorker(Self<Protocol> self, Mesh& mesh, const std::shared_ptr<http::Client>& client)
      : self_(self), mesh_(mesh), client_(*client), book_(mesh.settings.ai.endpoints) {
    if (mesh.progress.draining) self_.send(Drain{});
  }

  void on(const NodesListed& listed) {
    book_.set_nodes(listed.links);
    advance();
  }

  void on(Ordered& ordered) {
    const std::int64_t id = ordered.order.id;
    if (!book_.add(ordered.link, std::move(ordered.order), now()))
      mesh_.links.send(ordered.link, cluster::Answer{id});
    advance();
  }

  void on(const Fetched& fetched) {
    auto reply = llm::logged_reply(*fetched.endpoint, fetched.response, fetched.input_tokens);
    mesh_.links.send(fetched.link, cluster::Answer{fetched.id, true, std::move(reply)});
    book_.end(fetched.link, *fetched.endpoint, now());
    self_.meter().times().add(fetched.took);
    advance();
  }

  void on(const Drain& /*drain*/) {
    const auto unstarted = book_.drain();
    send_offers();  // First, or the orders would come straight back.
    for (const auto& entry : unstarted) mesh_.links.send(entry.link, cluster::Answer{entry.order.id});
    draining_ = true;
    advance();
  }

 private:
  void advance() {
    while (auto entry = book_.next()) start(*entry);
    send_offers();
    const std::size_t calls = book_.in_flight();
    mesh_.progress.calls = static_cast<std::int64_t>(calls);
    self_.meter().describe(fmt::format("{} calls in flight", calls));
    self_.meter().report(calls > 0 ? Waiting{Waiting::For::model, last_endpoint_} : Waiting{}, 0);
    if (draining_ && calls == 0) mesh_.progress.finish();
  }

  void send_offers() {
    for (auto& [link, offer] : book_.new_offers(now())) mesh_.links.send(link, std::move(offer));
  }

  void start(cluster::OrderBook::Entry& entry) {
    cluster::Order& order = entry.order;
    const prompts::Request prompt{.system = std::move(order.system),
                                  .user = std::move(order.user),
                                  .max_output_tokens = order.max_output_tokens,
                                  .answer_schema = std::move(order.answer_schema),
                                  .members = order.members};
    auto done = [self = self_.handle(),
                 fetched = Fetched{entry.link, order.id, entry.endpoint, order.input_tokens},
                 started = Clock::now()](http::Response response) mutable {
      fetched.response = std::move(response);
      fetched.took = Clock::now() - started;
      caf::anon_send(self, local(std::move(fetched)));
    };
    client_.send(providers::chat_request(*entry.endpoint, prompt, order.concessions),
                 llm::call_options(*entry.endpoint), std::move(done));
    last_endpoint_ = entry.endpoint->name;
  }

  Self<Protocol> self_;
  Mesh& mesh_;
  http::Client& client_;
  cluster::OrderBook book_;
  std::string last_endpoint_;
  bool draining_ = false;
};

}  // namespace

Child remote_worker_child(Mesh& mesh) {
  const auto publish = [&mesh](const RemoteWorkerActor& handle) { mesh.worker.set(handle); };
  Child child = make_child<RemoteWorker, pooled>("ai-worker-1", publish, std::ref(mesh),
                                                 std::make_shared<http::Client>());
  // A closed link is how the nodes learn that their calls are lost.
  child.recover = [&mesh] { mesh.links.reset(); };
  return child;
}

}  // namespace winnow
