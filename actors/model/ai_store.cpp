#include "actors/model/ai_children.hpp"
#include "actors/runtime/spawn.hpp"
#include "infra/store/model/answers.hpp"
#include "infra/store/model/ledger.hpp"
#include "infra/store/model/shares.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_group_records = 256;
constexpr std::int64_t day_ms = quota::seconds_a_day * 1'000;

/// Like the writer, it commits whatever arrived during the last commit as one group.
class AiStore {
 public:
  using Protocol = AiStoreActor;

  AiStore(Self<Protocol> self, Context& context, AiContext& ai)
      : self_(self), context_(context), ai_(ai), db_(context.database) {
    self_.send_after(10s, Tick{});
    flush_soon();
  }

  void on(extraction::Lookup& lookup) {
    std::ranges::move(lookup.keys, std::back_inserter(lookup_.keys));
    flush_soon();
  }

  void on(extraction::Commit& record) {
    records_.push_back(std::move(record));
    flush_soon();
  }

  void on(extraction::Bid& bid) {
    bid_ = std::move(bid);
    flush_soon();
  }

  void on(const Flush& /*flush*/) {
    const bool worked = try_database(context_, "ai-store", [&] { work(); });
    flush_sent_ = !worked || !records_.empty();
    if (flush_sent_) self_.send_after(worked ? 0s : 1s, Flush{});
  }

  void on(const Tick& /*tick*/) {
    const AiSettings& settings = context_.settings.ai;
    bool more = false;
    try_database(context_, "ai-store", [&] {
      store::prune_shares(db_);
      more = store::prune_answers(db_, settings.keep_answers_days * day_ms);
      more |= store::prune_ledger(db_, std::time(nullptr) * 1'000 - settings.keep_ledger_days * day_ms);
    });
    self_.send_after(more ? 100ms : 10min, Tick{});
  }

 private:
  void flush_soon() {
    if (!std::exchange(flush_sent_, true)) self_.send(Flush{});
  }

  void work() {
    // The model or the prompts may have changed since they were set aside.
    if (!has_recalled_) {
      for (const TaskKind kind : model_kinds()) store::recall_set_aside(db_, kind);
    }
    has_recalled_ = true;
    if (const std::size_t count = std::min(records_.size(), max_group_records); count > 0) {
      for (const auto& recorded : store::commit_records(db_, std::span(records_).first(count))) {
        ai_.caller.send(recorded);
      }
      records_.erase(records_.begin(), records_.begin() + count);
    }
    if (!lookup_.keys.empty()) ai_.caller.send(store::look_up(db_, lookup_));
    lookup_ = {};
    if (!bid_) return;
    store::publish_bid(db_, context_.node.id, *bid_);
    ai_.caller.send(store::read_standing(db_, context_.node.id, *bid_));
    bid_.reset();
  }

  Self<Protocol> self_;
  Context& context_;
  AiContext& ai_;
  db::Connection db_;
  std::vector<extraction::Commit> records_;
  extraction::Lookup lookup_;
  std::optional<extraction::Bid> bid_;
  bool flush_sent_ = false;
  bool has_recalled_ = false;
};

}  // namespace

Child ai_store_child(Context& context, const std::shared_ptr<AiContext>& ai) {
  const auto publish = [ai](const AiStoreActor& handle) { ai->store.set(handle); };
  Child child = make_child<AiStore, blocking>("ai-store", publish, std::ref(context), std::ref(*ai));
  child.recover = [ai] { ai->caller.send(StoreRestarted{}); };
  child.finish = [&context, ai](db::Connection& db) {
    store::publish_bid(db, context.node.id, {.hold = *ai->owed.load()});
  };
  return child;
}

}  // namespace winnow
