#pragma once

#include <boost/json/object.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "domain/gate/rule_base.hpp"

// What a record says, apart from how it was crawled, in a few hundred bytes however long it is.
namespace winnow::records {

/// A text, cut into pieces at its punctuation and after every eight letters. White space does not count.
struct Sketch {
  std::uint64_t digest = 0;  ///< 0 for no text.
  std::uint64_t letters = 0;
  std::uint64_t ceiling = 0;            ///< The sample has the pieces whose hash is below it.
  std::uint64_t cut_piece = 0;          ///< The last piece, unless a full stop shows that it is whole.
  std::uint64_t ending = 0;             ///< Of the last two pieces.
  std::vector<std::uint32_t> sample;    ///< In no order.
  std::vector<std::uint32_t> openings;  ///< Of the first 1, 2, 4, 8… pieces, short of the last.

  bool operator==(const Sketch&) const = default;
};

/// The numbers are digests, and 0 for an empty field. Times are their digits, as 20240502120000.
struct Substance {
  Sketch body;
  std::uint64_t title = 0;
  std::uint64_t account = 0;
  std::uint64_t address = 0;
  std::uint64_t published = 0;
  std::uint64_t gathered = 0;
  bool is_notice = false;  ///< A block page or the like, which went out all the same.

  /// Equal for the same words by the same account.
  std::string identity() const;

  /// The same as a number, which is never 0. It is stored.
  std::int64_t fingerprint() const;

  bool operator==(const Substance&) const = default;
};

Substance substance_of(const gate::DataType& type, const boost::json::object& record);

/// How a record stands to an earlier one that shares its key. Of several, the last in this order counts.
enum class Relation {
  different,
  fills,    ///< The earlier one is only a notice.
  revises,  ///< It is a fuller or a revised text.
  trails,   ///< It is the same text cut short, or an older version.
  repeats,
};

/// In doubt they are different: a wrong match hides a record, and a missed one only repeats it.
/// `arrived_later` decides between two versions with one gather time.
Relation relation_of(const Substance& record, const Substance& earlier, bool arrived_later);

/// The stored form. Its hashes must never change, or stored keys would match nothing.
std::string to_text(const Substance& substance);
Substance substance_in(std::string_view text);

}  // namespace winnow::records
