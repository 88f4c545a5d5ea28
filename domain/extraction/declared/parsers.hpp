#pragma once

#include <boost/json/value.hpp>
#include <memory>

#include "domain/extraction/declared/currency_signs.hpp"
#include "domain/extraction/declared/folded.hpp"
#include "domain/extraction/declared/schema.hpp"
#include "domain/gate/time_reading.hpp"
#include "domain/jobs/dictionaries/dictionaries.hpp"

namespace winnow::declared {

/// A value, and the words of the text that state it.
struct Parsed {
  boost::json::value value;
  Span span;
  Reason problem;  ///< Why there is no value.
  Reason doubt;    ///< Why a part of it is null.
};

/// Turns words into the value of a quote, a number, a sum of money, a time or a place.
struct Parsers {
  gate::TimeZone zone;
  std::optional<gate::TimeZone> source_zone;
  gate::DateOrder order = gate::DateOrder::unknown;
  std::optional<std::int64_t> written_at;  ///< What "yesterday" and a missing year count from.
  std::shared_ptr<const Dictionaries> dictionaries;
  CurrencySigns signs;

  /// It reads past the span where the value goes on, so 850 in 850万元 is not taken for 850.
  Parsed parse(Type type, std::string_view text, Span words) const;

  /// Where the text states that value in other words, as 850万元 states 8500000.
  std::optional<Parsed> find(Type type, std::string_view text, const boost::json::value& value) const;
};

/// Whether `found` says all that `given` does. A bare figure agrees with that figure in any currency.
bool agrees(const boost::json::value& given, const boost::json::value& found);

}  // namespace winnow::declared
