#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <variant>
#include <vector>

#include "domain/extraction/prompts/topic.hpp"
#include "domain/providers/reply.hpp"

// All that nodes say to each other. Whoever dials a node is another node or a worker.
//
//   both ─ Hello ─► both          node ─ Members ─► worker        node ─ Control ─► any
//   node ─ Watch ─► any           any ─ Report ─► node
//   worker ─ Offer ─► node ─ Order ─► worker ─ Answer ─► node
namespace winnow::cluster {

using LinkId = std::uint64_t;

/// Raise it with any change to a frame. Hello alone must never change.
constexpr int protocol_version = 3;

struct Hello {
  int protocol = protocol_version;
  std::int64_t id = 0;
  std::string name;
};

/// A node that has the database.
struct Member {
  std::int64_t id = 0;
  std::string name;
  std::string address;
};

struct Members {
  std::vector<Member> nodes;
};

/// Someone is looking at the inspector, so report now.
struct Watch {};

struct Report {
  boost::json::object view;
};

struct Control {
  enum class Action { restart, pause, resume };

  Action action = Action::restart;
  std::string target;  ///< An actor to restart, or else a stage.
};

struct Slots {
  std::string endpoint;
  std::string model;
  std::size_t calls = 0;

  bool operator==(const Slots&) const = default;
};

/// A node's credit with a worker. It replaces the last.
struct Offer {
  std::vector<Slots> endpoints;

  bool operator==(const Offer&) const = default;
};

/// A call to make. The address and the key are the worker's own, and the node checks the reply.
struct Order {
  std::int64_t id = 0;
  std::string endpoint;
  std::string system;
  std::string user;
  std::size_t max_output_tokens = 0;
  std::size_t input_tokens = 0;
  std::vector<providers::Concession> concessions;
  prompts::AnswerSchema answer_schema;
  std::size_t members = 0;
};

struct Answer {
  std::int64_t id = 0;
  bool was_made = false;
  providers::Reply reply;
};

using Frame = std::variant<Hello, Members, Watch, Report, Control, Offer, Order, Answer>;

/// One line of JSON, without its line break.
std::string encode(const Frame& frame);

/// Throws for anything else.
Frame decode(std::string_view line);

}  // namespace winnow::cluster
