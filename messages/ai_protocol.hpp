#pragma once

#include "domain/extraction/call.hpp"
#include "domain/extraction/storage.hpp"
#include "messages/cluster_protocol.hpp"

// The path of a question:
//
//   ai-caller ─ Lookup ─► ai-store ─ Found ─► ai-caller ─ Call ─► ai-worker ─ CallEnded ─► ai-caller
//   ai-caller ─ Commit ─► ai-store ─ Committed ─► ai-caller ─ Outcome ─► writer
//
// The ai-batcher talks to none of them: it moves batches between the database and the providers.
namespace winnow {

/// The calls that this ai-worker had before its restart are lost.
struct WorkerRestarted {
  std::size_t worker;
};

/// What the ai-store had not answered before its restart must be sent again.
struct StoreRestarted {};

/// The ai-caller's timer. Only the one that it set last counts.
struct Alarm {
  std::uint64_t number;
};

/// From the HTTP client's thread to the worker that made the call.
struct Responded {
  extraction::Call call;
  http::Response response;
  std::chrono::nanoseconds took;
};

using AiCallerActor =
    Actor<Ask, Drain, Flush, Alarm, extraction::Found, extraction::CallEnded, extraction::Committed,
          extraction::Grant, WorkerRestarted, StoreRestarted, WorkersListed, Answered>;
using AiWorkerActor = Actor<extraction::Call, Responded>;
using AiStoreActor = Actor<extraction::Lookup, extraction::Commit, extraction::Bid, Flush, Tick>;

}  // namespace winnow
