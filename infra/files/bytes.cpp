#include "infra/files/bytes.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "domain/errors.hpp"
#include "domain/text/digest.hpp"

namespace winnow::files {
namespace {

constexpr std::size_t block_size = 1 << 17;

template <class Call>
std::size_t checked(const char* doing, Call call) {
  for (;;) {
    if (const auto result = call(); result >= 0) return result;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), doing);
  }
}

int unlinked_temporary_file() {
  const char* folder = std::getenv("TMPDIR");
  std::string path = std::string(folder && *folder ? folder : "/tmp") + "/winnow-XXXXXX";
  const auto descriptor =
      checked("cannot create a file in TMPDIR", [&] { return mkostemp(path.data(), O_CLOEXEC); });
  unlink(path.c_str());
  return static_cast<int>(descriptor);
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(checked("cannot copy the input to TMPDIR",
                                [&] { return write(descriptor, bytes.data(), bytes.size()); }));
  }
}

}  // namespace

Bytes::Bytes(const std::string& path)
    : descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) throw UsageError(std::strerror(errno));
  if (S_ISDIR(status.st_mode)) {
    close(descriptor_);
    throw UsageError("this is a folder; name the files in it");
  }
  if (S_ISREG(status.st_mode) && status.st_size > 0 && lseek(descriptor_, 0, SEEK_CUR) == 0) {
    is_pipe_ = false;
    size_ = status.st_size;
  }
}

Bytes::Bytes(InMemory memory) : size_(memory.content.size()), kept_(std::move(memory.content)) {}

Bytes::~Bytes() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string_view Bytes::read_at(std::uint64_t offset) {
  if (offset < kept_.size()) return std::string_view(kept_).substr(offset, block_size);
  if (descriptor_ < 0) return {};
  block_.resize(block_size);
  const auto count = checked("cannot read the input", [&] {
    if (is_pipe_) return ::read(descriptor_, block_.data(), block_size);
    return pread(descriptor_, block_.data(), std::min<std::uint64_t>(block_size, size_ - offset),
                 static_cast<off_t>(offset));
  });
  if (is_pipe_ && !is_streaming_) kept_.append(block_, 0, count);
  return {block_.data(), count};
}

std::string_view Bytes::read() {
  const auto block = read_at(offset_);
  offset_ += block.size();
  return block;
}

std::string_view Bytes::magic() {
  constexpr std::size_t length = 4;
  while (is_pipe_ && kept_.size() < length && !read_at(kept_.size()).empty()) continue;
  return (is_pipe_ ? std::string_view(kept_) : read_at(0)).substr(0, length);
}

int Bytes::seekable() {
  if (!is_pipe_) return descriptor_;
  if (is_streaming_) throw std::logic_error("a pipe's digest must be asked for before its first record");
  is_streaming_ = true;
  size_ = 0;
  const int copy = unlinked_temporary_file();
  try {
    for (std::string_view block; !(block = read_at(size_)).empty(); size_ += block.size())
      write_all(copy, block);
  } catch (...) {
    close(copy);
    throw;
  }
  if (descriptor_ >= 0) close(descriptor_);
  is_pipe_ = false;
  kept_ = {};
  return descriptor_ = copy;
}

std::string Bytes::digest() {
  if (descriptor_ >= 0) seekable();
  text::Digest digest;
  std::uint64_t offset = 0;
  for (std::string_view block; !(block = read_at(offset)).empty(); offset += block.size()) digest.add(block);
  return digest.finish();
}

}  // namespace winnow::files
