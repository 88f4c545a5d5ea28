#pragma once

#include "infra/config/notify_settings.hpp"
#include "infra/db/database.hpp"

namespace winnow::notify {

/// Looks for trouble, and queues alerts and digests. Processes that share a database take turns.
class Detector {
 public:
  explicit Detector(const Settings& settings) : settings_(settings) {}

  /// Does nothing until a check is due. `is_behind` says that rows wait here unjudged.
  void tick(db::Connection& db, bool is_behind);

 private:
  const Settings& settings_;
  std::map<std::string, std::string> last_judged_;  ///< By kind of source, when one check cannot take all.
};

}  // namespace winnow::notify
