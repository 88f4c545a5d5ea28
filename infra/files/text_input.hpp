#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "infra/files/bytes.hpp"

struct UConverter;

namespace winnow::files {

/// A file's text as UTF-8, with no BOM and every line ending in \n, and with room to look ahead. Bytes
/// that do not fit the encoding stay invalid, so that only their own record is refused.
///
/// A view lasts until the next call that looks further ahead.
class TextInput {
 public:
  /// Throws UsageError for an unknown encoding, or if most of the first lines do not fit it.
  TextInput(Bytes& bytes, const std::string& encoding);

  /// What lies ahead: at least `count` bytes, unless the file ends sooner.
  std::string_view ahead(std::size_t count);

  /// The line that starts `offset` bytes ahead, with its \n. Empty at the end. An over-long line is cut
  /// just past the limit on a record.
  std::string_view line_at(std::size_t offset);

  void skip(std::size_t count);

  /// Moves past the current line however long it is.
  void skip_line();

  std::int64_t line_number() const { return line_number_; }

  /// What to tell the user about bytes that do not fit.
  const std::string& encoding_advice() const { return encoding_advice_; }

 private:
  bool fill();
  std::string decode(std::string_view block);
  void append(std::string_view text);
  void reject_wrong_encoding() const;

  Bytes& bytes_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  std::string encoding_advice_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t carriage_returns_ = 0;  ///< Held back until it is known whether \n follows.
  bool ended_ = false;
  std::int64_t line_number_ = 1;
};

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace winnow::files
