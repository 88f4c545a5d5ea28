#pragma once

#include <random>

#include "domain/extraction/demand.hpp"
#include "domain/extraction/retries.hpp"
#include "domain/extraction/shares.hpp"
#include "domain/extraction/tuning.hpp"
#include "domain/monitoring/reading.hpp"

namespace winnow::extraction {

struct DispatcherOptions {
  std::span<const providers::Endpoint> endpoints;  ///< They must outlive the dispatcher.
  quota::Cost daily_budget;
  std::string currency;
  double longest_hold_seconds =
      600;  ///< A row that has waited this long is given back, before its claim lapses.
  unsigned seed = 0;
  double lease_seconds = 15;  ///< After so long without the database, others may have taken our rows.
  quota::Hold owed;           ///< By an earlier Dispatcher of this process.
};

/// The ai-caller's logic: from a question to a paid, stored answer.
///
///   ask ─► look up ─► pack ─► call ─► record ─► outcome
///
/// Tell it of each event, then call `advance`. Every row that is asked gets exactly one outcome.
class Dispatcher {
 public:
  using Moment = quota::Moment;

  Dispatcher(DispatcherOptions options, Host& host);

  void ask(const Claim& claim, prompts::Question question, const Moment& now);
  void on(const Found& found, const Moment& now);
  void on(CallEnded ended, const Moment& now);
  void on(const Committed& recorded, const Moment& now);
  void on(const Grant& grant, const Moment& now) { shares_.on(grant, now.seconds); }

  /// See EndpointLimiter. `lane` is the endpoint's index.
  void set_remote_slots(std::size_t lane, std::size_t slots, const Moment& now) {
    router_[lane].set_remote_slots(slots, now.seconds);
  }

  /// Its worker died, so it is sent again.
  void call_lost(std::int64_t id, const Moment& now);

  /// Its worker has handed it back unmade.
  void call_returned(std::int64_t id, const Moment& now);

  /// Repeats whatever the store has not answered.
  void store_restarted();

  /// See Packer.
  void set_ending(bool is_ending) { packer_.set_ending(is_ending); }
  void set_dry(TaskKind kind, bool is_dry) { packer_.set_dry(kind, is_dry); }

  /// Gives back every row that is not in a call, as when their questions are out of date.
  void give_back_waiting();

  /// Sends nothing more, and gives back every row that is not in a call.
  void drain() { draining_ = true; }

  /// Does all that can be done now. Returns the seconds after which to call it again.
  double advance(const Moment& now);

  std::string summary() const;

  /// What holds work back, as of the last `advance`.
  Waiting waiting(const Moment& now) const;
  std::size_t questions() const { return inquiries_.size(); }
  quota::Hold owed() const { return spending_.budget.is_set() ? spending_.budget.owed() : quota::Hold(); }

 private:
  /// A pack from when it is sent until what came of it is committed.
  struct Flight {
    std::size_t lane = 0;
    TaskKind kind;
    Pack pack;  ///< Empty for a canary.
    std::string topic;
    std::vector<Member> members;
    std::size_t input_tokens = 0;
    std::size_t context_tokens = 0;  ///< That it was made to fit.
    std::size_t concessions = 0;     ///< How many of the endpoint's it went out with.
    quota::Cost reserved;
    std::optional<quota::EndpointLimiter::Permit> permit;  ///< None for a line of a batch.
    std::optional<quota::WasteGuard::Ticket> ticket;       ///< None for a canary either.
    bool is_first_try = false;
    std::size_t pack_size = 1;         ///< That the settings allow.
    bool was_cut_down = false;         ///< To less than that, as packs were failing.
    std::size_t own_input_tokens = 0;  ///< Without the prefix.
    std::size_t expected_output_tokens = 0;
    std::optional<CallEnded> ended;
  };

  /// An answer from a batch, on its way into the cache.
  struct Collected {
    Inquiry* inquiry;
    std::string answer;
    std::string model;
  };

  /// The canary that shows whether a lane works.
  struct Probe {
    std::optional<prompts::Question> like;  ///< The last question that failed, or else the first.
    std::size_t sent = 0;
  };

  /// What holds one kind back, and what has been said of it.
  struct Hold {
    std::optional<double> since;
    std::optional<quota::Stall> announced;
    Reason why_set_aside;
    double set_aside_until = 0;
  };

  // dispatcher_sending.cpp
  void send_probes(const Moment& now, double& next_due);
  bool send_canary(std::size_t lane, const Moment& now);
  Packer::Room room_at(const quota::Opening& opening, bool in_batch, double now) const;
  bool send_pack(const quota::Opening& opening, bool as_probe, const Moment& now, double& next_due);
  bool lacks_witness(const Retries::Suspect& suspect, double now) const;
  std::optional<Call> render(std::size_t lane, std::vector<prompts::Question> questions, Tuning::Cap cap,
                             bool is_probe, const Moment& now);
  void launch(Call call, Flight flight, bool is_probe, const Moment& now);
  void gather(const Call& call, Flight flight);

  // dispatcher_settling.cpp
  void collect(const Inquiries::Known& known, Commit& record, const Moment& now);
  std::optional<quota::Cost> send_again(std::int64_t id, const Moment& now);
  bool gives_way(const Flight& flight, const providers::Reply& reply, const Moment& now);
  void settle(Flight flight, const Moment& now);
  void note_end(std::size_t lane, const quota::EndpointLimiter::Permit& permit, const providers::Reply& reply,
                const Moment& now);
  void commit(Commit record);

  // dispatcher_waste.cpp
  void weigh(const Flight& flight, std::size_t answered, const Pack& failed, const Retries::Failure& failure,
             double now);
  void charge(const Flight& flight, std::size_t useful, double now);
  void convict(const Retries::Suspect& suspect, double now);
  void release_suspects(std::size_t lane, TaskKind kind, const Moment& now);

  // dispatcher.cpp
  void bid(const Moment& now, double& next_due);
  std::int64_t next_id(const Moment& now);
  std::optional<quota::Stall> stall_of(TaskKind kind, const Moment& now) const;
  void watch_stall(TaskKind kind, const Moment& now);
  void give_back(TaskKind kind);
  void give_back_stale(TaskKind kind, double now);

  DispatcherOptions options_;
  const std::vector<TaskKind> kinds_ = model_kinds();
  Host& host_;
  Inquiries inquiries_;
  Packer packer_;
  Retries retries_{packer_};
  quota::Router router_;
  std::vector<Tuning> tunings_;
  std::vector<Probe> probes_;
  std::map<std::int64_t, Flight> flights_;
  std::map<std::int64_t, std::vector<Collected>> collected_;
  std::map<std::int64_t, Commit> uncommitted_;

  Spending spending_;
  Shares shares_{router_, spending_};
  Demand demand_{inquiries_, packer_, host_};

  PerKind<Hold> holds_;
  bool draining_ = false;
  bool is_paced_ = false;  ///< A pack is ready, and something other than max_concurrency holds it.

  std::mt19937 random_;
  std::int64_t last_id_ = 0;
};

}  // namespace winnow::extraction
