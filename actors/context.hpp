#pragma once

#include <deque>

#include "actors/progress.hpp"
#include "actors/runtime/address.hpp"
#include "actors/runtime/child.hpp"
#include "infra/config/settings.hpp"
#include "infra/store/tasks/nodes.hpp"
#include "infra/work/work.hpp"
#include "messages/protocol.hpp"

namespace winnow {

struct Mesh;

/// The latest version of something immutable.
template <class T>
using Latest = std::atomic<std::shared_ptr<const T>>;

/// What all actors share. It outlives them, and each member is constant or safe to use from any thread.
struct Context {
  const Settings& settings;
  db::Database& database;
  Progress& progress;
  const RunOptions run;
  const store::Node& node;
  Mesh* const mesh;  ///< Null without cluster settings.

  Latest<Dictionaries> dictionaries;
  std::atomic<std::int64_t> dictionary_version = 0;  ///< Set after the dictionaries: read it before them.
  std::mutex dictionary_mutex;                       ///< For changing them.
  Latest<prompts::Topics> topics;  ///< For the dictionaries that rows were last read against.
  Latest<gate::Gate> gate;
  Latest<learning::Learned> learned;
  std::mutex rule_mutex;
  std::int64_t rule_version = -1;  ///< Under that mutex.

  /// When our heartbeat last reached the database, and when it last resumed after a gap of half the lease
  /// (`connected_since`) or half the short lease (`steady_since`). See actors/upkeep/reaper.cpp.
  std::atomic<std::chrono::steady_clock::time_point> last_beat{std::chrono::steady_clock::now()};
  std::atomic<std::chrono::steady_clock::time_point> connected_since{std::chrono::steady_clock::now()};
  std::atomic<std::chrono::steady_clock::time_point> steady_since{std::chrono::steady_clock::now()};

  Address<ClaimerActor> claimer;
  std::deque<Address<ValidatorActor>> validators;
  Address<AskActor> ai_caller;
  Address<ValidatorActor> enricher;
  Address<WriterActor> writer;
  Address<PusherActor> pusher;
};

/// Runs `work`, and returns whether the database let it. Otherwise the work of `who` is reported as paused,
/// and the caller tries again later.
bool try_database(Context& context, const std::string& who, const std::function<void()>& work);

/// After the actor's restart, the kinds of task that pass through its stage are released and claimed afresh.
Child holding_claims(Context& context, Child child);

}  // namespace winnow
