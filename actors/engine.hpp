#pragma once

#include <memory>

#include "actors/progress.hpp"
#include "actors/run_options.hpp"
#include "infra/config/settings.hpp"

namespace winnow {

class Inspector;

/// The running actors, as seen from outside. Any thread may call it.
class Engine {
 public:
  /// Starts work. The database's schema must be current.
  Engine(const Settings& settings, db::Database& database, RunOptions run);

  /// Stops every actor, and releases the claims that are left.
  ~Engine();

  Progress& progress();

  /// Takes no new work. The run finishes once what is in flight has been written.
  void drain();

  Inspector& inspector();

  /// Kills the actor, for the supervisor to restart. False if none has that name.
  bool restart_actor(std::string_view name);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace winnow
