#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <cstdint>
#include <string>

#include "domain/gate/gate.hpp"
#include "domain/postings/posting.hpp"

// A row's text is stored once, as it arrived. Edits and repairs are fields that are laid over it.
namespace winnow::records {

/// What its sender and people have added to a row. The texts are JSON objects, or empty.
struct Amendments {
  std::string defaults;
  std::string edits;
  bool is_forced = false;  ///< A person wants it out, whatever the rules object to.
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

/// Empty for anything but a JSON object.
boost::json::object object_in(std::string_view json);

/// Empty for an empty object.
std::string text_of(const boost::json::object& fields);

boost::json::object overlaid(boost::json::object record, boost::json::object fields);

/// The fields that turn `before` into `after`.
boost::json::object changes_between(const boost::json::object& before, const boost::json::object& after);

boost::json::object record_of(const RawPosting& posting);
RawPosting posting_of(const boost::json::object& record);

gate::Arrival arrival_of(const StoredRecord& stored);

/// A posting in the form of a record, for what is not on the engine's hot path.
StoredRecord as_stored(const RawPosting& posting, std::string source, Amendments amendments);

}  // namespace winnow::records
