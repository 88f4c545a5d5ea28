#pragma once

#include "domain/records/extraction.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {

struct FieldCorrection {
  std::string field;
  boost::json::value value;
  std::optional<boost::json::value> expected;  ///< The value that the person saw.
  bool lacks_engine = false;  ///< No model is set, so a record that was handed to the engine would wait.
};

/// Commits a person's value for an extracted field of a record or a posting, and has the engine deliver the
/// row again. Throws NotFound, Conflict, or UsageError if the field's parser refuses the value.
void correct_field(db::Connection& db, const std::string& who, TaskKind kind, Id id,
                   const FieldCorrection& correction, const records::ExtractionContext& context);

}  // namespace winnow::store
