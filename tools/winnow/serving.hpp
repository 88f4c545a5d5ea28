#pragma once

#include <thread>

#include "actors/engine.hpp"
#include "infra/api/service.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {

/// The daemon's HTTP server. An address that the user chose must be free. The default one is waited for, so
/// that a second daemon works at once, and takes over the port when the first has gone.
class Serving {
 public:
  Serving(Setup& setup, Engine& engine);

 private:
  void announce(const std::string& url, db::Connection& db);
  void wait_for_default_address(const std::stop_token& stop);

  Setup& setup_;
  api::Service service_;
  std::jthread waiter_;
};

}  // namespace winnow::cli
