#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct zip;
struct zip_file;
struct XML_ParserStruct;

namespace winnow::files {

using Archive = std::unique_ptr<zip, void (*)(zip*)>;

/// Throws UsageError. The descriptor stays the caller's.
Archive open_archive(int descriptor);

/// Streams an XML file inside a zip archive to callbacks. Names come without their prefixes.
class ZippedXml {
 public:
  struct Element {
    std::string_view name;
    const char** attributes;

    /// Empty if absent.
    std::string_view operator[](std::string_view attribute) const;
  };

  struct Handlers {
    std::function<void(const Element&)> open;
    std::function<void(std::string_view name, std::string& text)>
        close;  ///< With the text since the last tag.
  };

  /// Throws UsageError, as `advance` does, for a missing, damaged or over-large file.
  ZippedXml(const Archive& archive, const std::string& path, Handlers handlers);
  ZippedXml(const ZippedXml&) = delete;
  ZippedXml& operator=(const ZippedXml&) = delete;

  /// Parses one more block. False at the end.
  bool advance();

  /// How much of the archive that has taken, roughly.
  std::uint64_t packed_bytes_read() const;

 private:
  template <class Step>
  static void guarded(void* self, Step step);

  std::string path_;
  Handlers handlers_;
  std::unique_ptr<zip_file, int (*)(zip_file*)> file_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::exception_ptr failure_;  ///< Exceptions must not cross the C parser.
  std::string text_;
  std::size_t depth_ = 0;
  std::uint64_t packed_size_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t bytes_at_last_tag_ = 0;
  bool ended_ = false;
};

}  // namespace winnow::files
