#pragma once

#include "actors/engine.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {

/// For a command that works through some files, perhaps beside a daemon.
Settings one_off_settings(const Arguments& arguments, std::string_view command);

/// What the settings ask for; `otherwise` if they name no engine and no endpoint.
PostingEngine chosen_engine(const Settings& settings, PostingEngine otherwise);

struct RunEnd {
  std::string failure;
  bool interrupted = false;
};

/// Runs the engine until it finishes, or until SIGTERM or SIGINT has drained it. A second signal cuts the
/// drain short. Unless it is to stop when idle, it serves HTTP meanwhile.
RunEnd run_engine(Setup& setup, const RunOptions& options);

/// The same for a worker node.
RunEnd run_worker(const Settings& settings);

}  // namespace winnow::cli
