#pragma once

#include <boost/json/fwd.hpp>
#include <chrono>
#include <memory>
#include <string>

namespace winnow::cluster {

/// Another node or a worker, as the inspector shows it.
struct Peer {
  std::int64_t id = 0;
  std::string name;
  bool is_worker = false;
  std::string address;
  std::string trouble;                              ///< Why it is out of reach, if it is.
  std::shared_ptr<const boost::json::object> view;  ///< Null until it reports.
  std::chrono::steady_clock::time_point reported_at;
};

}  // namespace winnow::cluster
