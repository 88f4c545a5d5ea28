#include "infra/files/zipped_xml.hpp"

#include <expat.h>
#include <fmt/core.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>
#include <array>

#include "domain/errors.hpp"
#include "infra/files/options.hpp"

namespace winnow::files {
namespace {

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

[[noreturn]] void damaged(std::string_view part, std::string_view cause) {
  throw UsageError(fmt::format("not a readable xlsx workbook ({}: {})", part, cause));
}

}  // namespace

Archive open_archive(int descriptor) {
  const int own = dup(descriptor);
  Archive archive(zip_fdopen(own, 0, nullptr), zip_discard);
  if (archive) return archive;
  close(own);
  damaged("its zip archive", "damaged or cut short");
}

std::string_view ZippedXml::Element::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair; pair += 2) {
    if (without_prefix(pair[0]) == attribute) return pair[1];
  }
  return {};
}

template <class Step>
void ZippedXml::guarded(void* self, Step step) {
  auto& xml = *static_cast<ZippedXml*>(self);
  try {
    if (!xml.failure_) step(xml);
  } catch (...) {
    xml.failure_ = std::current_exception();
    XML_StopParser(xml.parser_.get(), XML_FALSE);
  }
}

ZippedXml::ZippedXml(const Archive& archive, const std::string& path, Handlers handlers)
    : path_(path),
      handlers_(std::move(handlers)),
      file_(zip_fopen(archive.get(), path.c_str(), ZIP_FL_NOCASE), zip_fclose),
      parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  zip_stat_t status;
  if (!file_ || zip_stat(archive.get(), path.c_str(), ZIP_FL_NOCASE, &status) != 0) {
    damaged(path, zip_strerror(archive.get()));
  }
  packed_size_ = status.comp_size;
  size_ = status.size;
  if (size_ > limits::record_bytes && size_ / limits::expansion > packed_size_) {
    damaged(path, fmt::format("it unpacks to over {} times its size", limits::expansion));
  }

  XML_SetUserData(parser_.get(), this);
  XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** attributes) {
    guarded(self, [&](ZippedXml& xml) {
      if (++xml.depth_ > limits::nesting)
        damaged(xml.path_, fmt::format("nested over {} deep", limits::nesting));
      xml.text_.clear();
      xml.bytes_at_last_tag_ = xml.bytes_read_;
      if (xml.handlers_.open) xml.handlers_.open({without_prefix(name), attributes});
    });
  });
  XML_SetEndElementHandler(parser_.get(), [](void* self, const char* name) {
    guarded(self, [&](ZippedXml& xml) {
      --xml.depth_;
      if (xml.handlers_.close) xml.handlers_.close(without_prefix(name), xml.text_);
    });
  });
  XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
    guarded(self, [&](ZippedXml& xml) { xml.text_.append(text, size); });
  });
  XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, const char*, const char*, const char*, int) {
    guarded(self, [](ZippedXml& xml) { damaged(xml.path_, "a workbook has no DOCTYPE"); });
  });
}

bool ZippedXml::advance() {
  if (ended_) return false;
  std::array<char, 1 << 16> block;
  const auto count = zip_fread(file_.get(), block.data(), block.size());
  if (count < 0) damaged(path_, zip_file_strerror(file_.get()));
  bytes_read_ += count;
  ended_ = count == 0;
  if (bytes_read_ > size_) damaged(path_, "it is longer than it says");
  if (bytes_read_ - bytes_at_last_tag_ > limits::record_bytes) {
    damaged(path_, fmt::format("a value is over {} MB", limits::record_bytes >> 20));
  }
  const auto result = XML_Parse(parser_.get(), block.data(), static_cast<int>(count), ended_ ? 1 : 0);
  if (failure_) std::rethrow_exception(failure_);
  if (result != XML_STATUS_OK) damaged(path_, XML_ErrorString(XML_GetErrorCode(parser_.get())));
  return true;
}

std::uint64_t ZippedXml::packed_bytes_read() const {
  const double share =
      static_cast<double>(bytes_read_) / static_cast<double>(std::max<std::uint64_t>(size_, 1));
  return static_cast<std::uint64_t>(share * static_cast<double>(packed_size_));
}

}  // namespace winnow::files
