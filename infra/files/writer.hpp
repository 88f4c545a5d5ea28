#pragma once

#include <boost/json/fwd.hpp>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "infra/files/options.hpp"

namespace winnow::files {

/// Writes records as JSON Lines, or as CSV that a spreadsheet opens unharmed. A failed write throws.
class Writer {
 public:
  /// `format` is csv or jsonl. `columns` is the header of a CSV file; JSON Lines keeps every key.
  Writer(std::ostream& out, Format format, std::vector<std::string> columns = {});

  /// In CSV, null is an empty cell, and a list or an object is its JSON text.
  void write(const boost::json::object& record);

  /// Flushes, so that a full disk is noticed. Call it last.
  void finish();

 private:
  void write_line(std::string_view ending);

  std::ostream& out_;
  Format format_;
  std::vector<std::string> columns_;
  std::string line_;
};

/// Text in any of a JSON value's types: a string as it is, null as nothing, anything else as JSON.
std::string as_text(const boost::json::value& value);

}  // namespace winnow::files
