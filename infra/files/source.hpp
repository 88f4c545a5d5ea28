#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "infra/files/mapping.hpp"
#include "infra/files/reader.hpp"
#include "infra/files/text_input.hpp"

// What the Reader asks of each format. Opening throws UsageError.
namespace winnow::files {

class Source {
 public:
  virtual ~Source() = default;
  virtual std::optional<Item> next() = 0;

  std::vector<std::string> mapping;
  std::vector<std::string> warnings;  ///< For the Reader to log and clear.
  std::size_t section = 0;            ///< Of the last item. It changes with each new header or sheet.
};

/// Without `by_line`, it tells JSON Lines from a JSON document by the first two lines.
std::unique_ptr<Source> open_json(TextInput& input, const ColumnMapper& mapper, std::optional<bool> by_line);

/// Whether the first or second line starts as JSON does.
bool looks_like_json(TextInput& input);

/// Without a separator, it takes the one that makes the best table.
std::unique_ptr<Source> open_csv(TextInput& input, const ColumnMapper& mapper, std::optional<char> separator);

/// Keeps `bytes_read` up to date, as the share of the file that has been dealt with.
std::unique_ptr<Source> open_xlsx(Bytes& bytes, const ColumnMapper& mapper, std::uint64_t& bytes_read);

inline std::string too_large_message() {
  return "the record is over the limit of " + std::to_string(limits::record_bytes >> 20) + " MB";
}

/// How much of a record that is over the limit goes into Item::raw.
constexpr std::size_t oversize_excerpt = 1024;

}  // namespace winnow::files
