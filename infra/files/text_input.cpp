#include "infra/files/text_input.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <utility>

#include "domain/errors.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/options.hpp"

namespace winnow::files {

TextInput::TextInput(Bytes& bytes, const std::string& encoding)
    : bytes_(bytes), converter_(nullptr, ucnv_close) {
  const auto magic = bytes.magic();
  const bool marked_utf16 = magic.starts_with("\xFF\xFE") || magic.starts_with("\xFE\xFF");
  if (encoding.empty() || ucnv_compareNames(encoding.c_str(), "utf-8") == 0 ||
      ucnv_compareNames(encoding.c_str(), "utf-8-sig") == 0) {
    encoding_advice_ = fmt::format("the text is not UTF-8; name its encoding, such as --encoding {}",
                                   marked_utf16 ? "utf-16" : "gb18030");
  } else {
    UErrorCode status = U_ZERO_ERROR;
    converter_.reset(ucnv_open(encoding.c_str(), &status));
    ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) {
      throw UsageError(
          fmt::format("unknown encoding {}; try gb18030, big5, utf-16 or windows-1252", encoding));
    }
    encoding_advice_ = fmt::format("the text is not {}; check --encoding", encoding);
  }
  if (marked_utf16 && !converter_) throw UsageError("line 1: " + encoding_advice_);
  if (ahead(byte_order_mark.size()).starts_with(byte_order_mark)) skip(byte_order_mark.size());
  reject_wrong_encoding();
}

// One message serves better than one for every row.
void TextInput::reject_wrong_encoding() const {
  auto lines = text::split(buffer_, '\n');
  lines.pop_back();  // It may stop in the middle of a character.
  const auto first = std::ranges::find_if_not(lines, text::is_valid_utf8);
  const auto fitting = std::ranges::count_if(
      lines, [](auto line) { return !text::trim(line).empty() && text::is_valid_utf8(line); });
  if (std::ssize(lines) - std::ranges::count_if(lines, text::is_valid_utf8) > fitting) {
    throw UsageError(fmt::format("line {}: {}", first - lines.begin() + 1, encoding_advice_));
  }
}

std::string TextInput::decode(std::string_view block) {
  std::string decoded;
  std::u16string units(2 * block.size() + 16, u'\0');
  const char* source = block.empty() ? "" : block.data();
  const char* const end = source + block.size();
  for (;;) {
    UErrorCode status = U_ZERO_ERROR;
    char16_t* target = units.data();
    ucnv_toUnicode(converter_.get(), &target, units.data() + units.size(), &source, end, nullptr,
                   static_cast<UBool>(block.empty()), &status);
    icu::UnicodeString(0, units.data(), static_cast<std::int32_t>(target - units.data()))
        .toUTF8String(decoded);
    if (U_SUCCESS(status)) return decoded;
    decoded += '\xFF';
    if (block.empty()) return decoded;
  }
}

// Python's csv module on Windows ends lines in \r\r\n, which is one ending too.
void TextInput::append(std::string_view text) {
  while (!text.empty()) {
    if (text.front() == '\r') {
      if (++carriage_returns_ > 2) buffer_.append(std::exchange(carriage_returns_, 2) - 2, '\n');
      text.remove_prefix(1);
      continue;
    }
    if (text.front() != '\n') buffer_.append(carriage_returns_, '\n');
    carriage_returns_ = 0;
    const auto run = text.substr(0, text.find('\r'));
    buffer_ += run;
    text.remove_prefix(run.size());
  }
}

bool TextInput::fill() {
  if (ended_) return false;
  if (start_ >= buffer_.size() / 2) buffer_.erase(0, std::exchange(start_, 0));
  const auto block = bytes_.read();
  ended_ = block.empty();
  if (converter_) {
    append(decode(block));
  } else {
    append(block);
  }
  if (ended_ && buffer_.size() > start_ && !buffer_.ends_with('\n')) buffer_ += '\n';
  return true;
}

std::string_view TextInput::ahead(std::size_t count) {
  while (buffer_.size() - start_ < count && fill()) continue;
  return std::string_view(buffer_).substr(start_);
}

std::string_view TextInput::line_at(std::size_t offset) {
  for (std::size_t searched = offset;;) {
    const auto text = ahead(searched + 1);
    if (offset >= text.size()) return {};
    const auto end = std::min(text.find('\n', searched), text.size() - 1) + 1;
    if (text[end - 1] == '\n' || end == searched || end - offset > limits::record_bytes) {
      return text.substr(offset, std::min(end - offset, limits::record_bytes + 1));
    }
    searched = end;
  }
}

void TextInput::skip(std::size_t count) {
  const auto text = std::string_view(buffer_).substr(start_, count);
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) ++line_number_;
  start_ += text.size();
}

void TextInput::skip_line() {
  for (auto line = line_at(0); !line.empty(); line = line_at(0)) {
    skip(line.size());
    if (line.ends_with('\n')) return;
  }
}

}  // namespace winnow::files
