#pragma once

#include "domain/extraction/prompts/topic.hpp"
#include "domain/reasons/reason.hpp"
#include "domain/records/destination.hpp"
#include "domain/records/stored.hpp"
#include "domain/tasks/outcome.hpp"
#include "messages/caf.hpp"

// The path of a row:
//
//   claimer ─ Claimed ─► validator or company-enricher ─ Ask ─► ai-caller ─ Outcome ─► writer
//   claimer ─ PushClaimed ─► pusher ◄─ Pushed ─ a destination's sender; pusher ─ Outcome ─► writer
//   writer ─ Ask ─► ai-caller, for a posting that proves to be new
//   writer ─ Written ─► claimer
//
// A stage that can end a claim by itself sends its Outcome straight to the writer. Every claim ends in
// one last Outcome, unless an actor dies: then the claimer is told to Recover.
namespace winnow {

/// An actor's own timer.
struct Tick {};

/// An actor's note to itself, which it reads after all that is in its mailbox now.
struct Flush {};

/// Take no new work, finish what has been paid for, and defer the rest.
struct Drain {};

struct CheckContext;

/// A row as its kind of work has read it.
struct Claimed {
  Claim claim;
  std::any row;
  std::shared_ptr<const CheckContext> against;
};

struct PushClaimed {
  Claim claim;
  records::AcceptedRecord record;
};

struct Pushed {
  std::string destination;
  std::vector<records::Receipt> receipts;
};

/// A question for the model. Its Outcome goes to the writer.
struct Ask {
  Claim claim;
  prompts::Question question;
};

/// These claims are committed or void, and their credit is free again.
struct Written {
  std::vector<Claim> ended;
  std::vector<Claim> returned;  ///< Their tasks will be claimed again.
};

/// How many claims of a kind the stages behind the claimer can use at once.
struct CapacityChanged {
  TaskKind kind;
  std::size_t rows;
};

/// Claim nothing of this kind for a while. A duration of zero ends a pause.
struct Paused {
  TaskKind kind;
  Reason reason;
  std::chrono::milliseconds duration;
  bool needs_person = false;  ///< Then a run that ends when idle gives up, rather than wait.
  bool holds_claims = true;   ///< False only gives the reason, while other rows go on.
};

/// An actor died that may have held claims of these kinds. Release them, and count a crash against each.
struct Recover {
  std::vector<TaskKind> kinds;
};

/// There are new tasks to claim. Any number of these cause one look, where each Flush would cause its own.
struct WorkArrived {};

using ClaimerActor = Actor<Tick, Flush, WorkArrived, Written, CapacityChanged, Paused, Recover, Drain>;
using ValidatorActor = Actor<Claimed>;
using WriterActor = Actor<Outcome, Flush>;
using PusherActor = Actor<PushClaimed, Pushed, Tick>;

/// The ai-caller as the other stages see it.
using AskActor = Actor<Ask, Drain>;

/// The heartbeat, the reaper, the refresher, the sweeper and the consumer.
using TimedActor = Actor<Tick>;

/// The wait after that child's death is over.
struct StartChild {
  std::size_t index;
};

/// It is then restarted, like any that dies.
struct KillChild {
  std::size_t index;
};

struct Stop {};

using SupervisorActor = Actor<StartChild, KillChild, Stop>;

}  // namespace winnow
