#pragma once

#include <cstdint>
#include <string>

// Records as the database holds them.
namespace winnow::records {

/// What its sender and people have added to a row. The texts are JSON objects, or empty.
struct Amendments {
  std::string defaults;
  std::string edits;
  bool is_recheck = false;
  bool is_forced = false;  ///< A person wants it out, whatever the rules object to.
  bool was_duplicate = false;
  bool is_no_duplicate = false;  ///< A person says so.
  std::string sent_id;  ///< Under which it had gone out before a person took it up. It keeps that id.
};

struct StoredRecord {
  std::string text;     ///< A JSON object, unless there is a problem.
  std::string problem;  ///< With its position.
  std::string type;
  std::string source;
  std::string position;  ///< Names the arrival among all others.
  std::int64_t arrived_ms = 0;
  Amendments amendments;
};

/// The record is `changes` laid over `text`. The texts are JSON, or empty.
struct AcceptedRecord {
  std::string type;
  std::string stable_id;
  std::string text;
  std::string changes;
  std::string findings;  ///< Only for an export.
};

}  // namespace winnow::records

namespace winnow::outcome {

/// The product of a push whose type has no interface any more: its record is kept for export.
struct Kept {};

}  // namespace winnow::outcome
