#pragma once

#include <boost/json/object.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/fake_provider/rate_limit.hpp"

namespace winnow::fake {

struct Fault {
  std::string kind;
  double share = 1;         ///< Of the requests that it could hit.
  std::int64_t times = -1;  ///< How many more it hits. Negative for no end.
  std::string containing;   ///< It hits only requests whose user message holds this.
};

/// How the server acts. docs/development.md lists the fields.
struct Behaviour {
  double least_latency_seconds = 0;
  double most_latency_seconds = 0;
  RateLimit requests;
  RateLimit tokens;
  std::size_t concurrency = 0;
  bool retry_after = false;
  bool rate_headers = false;
  std::string key;
  std::string model;
  std::size_t context_tokens = 0;
  double token_factor = 1;
  std::size_t shared_context_tokens = 0;
  std::vector<std::string> unknown_fields;
  bool reasoning_model = false;
  bool content_parts = false;
  std::vector<Fault> faults;
  bool hasty = false;
  bool contrary = false;
  std::vector<boost::json::object> known_answers;

  double batch_seconds = 0;
  std::string batch_ending = "completed";
  double batch_share = 1;  ///< Of its lines that a batch finishes.
  bool batch_hang_up = false;
  std::string batch_model;
  std::string batch_url;
  std::size_t batch_queue_tokens = 0;
  bool batch_fails_fast = false;

  /// Changes the fields that are named. Throws for an unknown name or a value of the wrong type.
  void change(const boost::json::object& fields);
};

}  // namespace winnow::fake
