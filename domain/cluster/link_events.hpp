#pragma once

#include "domain/cluster/frames.hpp"

namespace winnow::cluster {

/// Both ends have shown a certificate of the cluster.
struct LinkOpened {
  LinkId link = 0;
  bool is_dialed = false;  ///< By this process.
  bool to_worker = false;  ///< By its certificate.
  std::string address;     ///< The one that was dialed, or else the other end's host.
};

struct LineReceived {
  LinkId link = 0;
  std::string line;
};

/// Also for a dial that failed.
struct LinkClosed {
  LinkId link = 0;
  std::string dialed;    ///< Empty if the other end dialed.
  bool is_gone = false;  ///< Its host says that nothing is there. Silence says no such thing.
  std::string reason;
};

using LinkEvent = std::variant<LinkOpened, LineReceived, LinkClosed>;

}  // namespace winnow::cluster
