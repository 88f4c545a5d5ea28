#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace winnow::files {

/// The bytes of a file or a pipe. A file that grows meanwhile is read as it was when opened.
class Bytes {
 public:
  /// "-" is standard input. Throws UsageError.
  explicit Bytes(const std::string& path);

  struct InMemory {
    std::string content;
  };
  explicit Bytes(InMemory memory);

  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  ~Bytes();

  /// The next block, valid until the next call. Empty at the end.
  std::string_view read();

  /// The first few bytes. Call it before `read`.
  std::string_view magic();

  /// A descriptor of the whole content that can seek: a pipe is first copied to a temporary file.
  int seekable();

  /// Of the whole content.
  std::string digest();

  /// Lets a pipe's bytes go once they are read, after which `seekable` and `digest` cannot be had.
  void stream() { is_streaming_ = true; }

  std::uint64_t offset() const { return offset_; }
  std::uint64_t size() const { return size_; }

 private:
  std::string_view read_at(std::uint64_t offset);

  int descriptor_ = -1;  ///< None for bytes in memory, which are like a pipe that has ended.
  bool is_pipe_ = true;
  bool is_streaming_ = false;
  std::uint64_t size_ = 0;
  std::uint64_t offset_ = 0;
  std::string block_;
  std::string kept_;  ///< What a pipe has given so far.
};

}  // namespace winnow::files
