#pragma once

#include <boost/json/object.hpp>
#include <span>

#include "domain/extraction/declared/schema.hpp"
#include "domain/extraction/prompts/topic.hpp"

// What a model is told about declared fields.
namespace winnow::declared {

/// A line for each field, and then how each of their types is answered. A brief reply gives options by their
/// numbers, and the small objects of a list without their keys. That confuses small models, and
/// `answer_schema` does not allow it.
std::string instructions_for(std::span<const Field> fields, bool is_brief);

/// The JSON Schema of an object with these fields, as OpenAI's strict mode takes it.
boost::json::object answer_schema(std::span<const Field> fields);

/// Adds to `size`, whose input is known, what the fields will take of the reply. Only the first member of a
/// pack gets room for the longest answer, which the others share.
void add_output(prompts::Size& size, std::span<const Field> fields, bool is_first);

/// Whether any of them, at any level, is `many`.
bool has_list(std::span<const Field> fields);

}  // namespace winnow::declared
