#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "infra/files/zipped_xml.hpp"

namespace winnow::files {

/// Gathers a string from its runs of rich text, without the phonetic guides.
class RichText {
 public:
  void open(std::string_view element);
  void close(std::string_view element, std::string_view text);
  std::string take();

 private:
  std::string text_;
  bool in_guide_ = false;
};

/// What the sheets of an xlsx file share.
class Workbook {
 public:
  struct Sheet {
    std::string name;
    std::string path;
  };

  /// Throws UsageError.
  explicit Workbook(int descriptor);

  const Archive& archive() const { return archive_; }

  /// The visible ones, in order.
  const std::vector<Sheet>& sheets() const { return sheets_; }

  /// A cell as text, from its attributes t and s and its stored value. Dates read 2025-03-01 09:30:00.
  std::string cell_text(std::string_view type, std::size_t style, std::string value) const;

 private:
  enum class Shows { number, date, date_and_time };

  void read(const std::string& path, ZippedXml::Handlers handlers) const;
  void read_strings(const std::string& path);
  void read_styles(const std::string& path);
  std::string date_text(double days, Shows shows) const;

  Archive archive_;
  std::vector<Sheet> sheets_;
  std::deque<std::string> strings_;
  std::vector<Shows> styles_;
  bool counts_from_1904_ = false;
};

/// 0 if the attribute is absent or no number.
std::size_t to_index(std::string_view digits);

}  // namespace winnow::files
