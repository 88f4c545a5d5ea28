#pragma once

#include <caf/actor.hpp>
#include <functional>

#include "actors/runtime/meter.hpp"

namespace winnow {

namespace db {
class Connection;
}

/// An actor as the supervisor knows it. Its functions are destroyed after every actor has ended and
/// before the actor system does, so they may own I/O threads that send messages.
struct Child {
  std::string name;
  std::function<caf::actor(caf::actor_system&, Meter&)> start;
  std::function<void()> recover;  ///< Optional. Called after each restart, for the work that died with it.
  std::function<void(db::Connection&)> finish;  ///< Optional. Called once every actor has ended.
};

}  // namespace winnow
