#include "infra/files/workbook.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>
#include <charconv>
#include <cmath>
#include <ctime>
#include <map>
#include <utility>

#include "domain/errors.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/options.hpp"

namespace winnow::files {
namespace {

/// Excel writes a control character as _x000D_.
std::string unescaped(std::string stored) {
  static const RE2 escape("_x(00[[:xdigit:]]{2})_");
  static const RE2 line_ending("\r\n?");
  if (text::contains(stored, "_x00")) {
    std::string result;
    for (re2::StringPiece rest = stored; !rest.empty();) {
      if (unsigned code = 0; rest[0] == '_' && RE2::Consume(&rest, escape, RE2::Hex(&code))) {
        text::append_char(result, code);
      } else {
        result += rest[0];
        rest.remove_prefix(1);
      }
    }
    stored = std::move(result);
  }
  if (text::contains(stored, "\r")) RE2::GlobalReplace(&stored, line_ending, "\n");
  return stored;
}

/// A stand-in for each built-in format that shows a date or a time, the East Asian ones too.
std::string built_in_format(std::size_t id) {
  if ((id >= 18 && id <= 22) || (id >= 32 && id <= 35) || (id >= 45 && id <= 47) || id == 55 || id == 56)
    return "h";
  return (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "d" : "";
}

}  // namespace

std::size_t to_index(std::string_view digits) {
  return text::parse_number<std::size_t>(text::trim(digits)).value_or(0);
}

void RichText::open(std::string_view element) {
  in_guide_ |= element == "rPh";
}

void RichText::close(std::string_view element, std::string_view text) {
  if (element == "rPh") in_guide_ = false;
  if (element == "t" && !in_guide_ && text_.size() <= limits::record_bytes) text_ += text;
}

std::string RichText::take() {
  return unescaped(std::exchange(text_, {}));
}

Workbook::Workbook(int descriptor) : archive_(open_archive(descriptor)) {
  std::map<std::string, std::string, std::less<>> sheet_paths;
  std::string strings_path;
  std::string styles_path;
  read("xl/_rels/workbook.xml.rels", {.open = [&](const auto& element) {
         const auto target = element["Target"];
         const auto path =
             target.starts_with('/') ? std::string(target.substr(1)) : "xl/" + std::string(target);
         if (element["Type"].ends_with("/worksheet")) sheet_paths.emplace(element["Id"], path);
         if (element["Type"].ends_with("/sharedStrings")) strings_path = path;
         if (element["Type"].ends_with("/styles")) styles_path = path;
       }});
  read("xl/workbook.xml", {.open = [&](const auto& element) {
         counts_from_1904_ |= element["date1904"] == "1" || element["date1904"] == "true";
         if (element.name != "sheet" || (!element["state"].empty() && element["state"] != "visible")) return;
         if (const auto found = sheet_paths.find(element["id"]); found != sheet_paths.end()) {
           sheets_.push_back({std::string(element["name"]), found->second});
           sheet_paths.erase(found);
         }
       }});
  if (!strings_path.empty()) read_strings(strings_path);
  if (!styles_path.empty()) read_styles(styles_path);
}

void Workbook::read(const std::string& path, ZippedXml::Handlers handlers) const {
  ZippedXml xml(archive_, path, std::move(handlers));
  while (xml.advance()) continue;
}

void Workbook::read_strings(const std::string& path) {
  RichText rich;
  std::size_t bytes = 0;
  const auto close = [&](std::string_view element, const std::string& text) {
    rich.close(element, text);
    if (element != "si") return;
    bytes += sizeof(std::string) + strings_.emplace_back(rich.take()).size();
    if (bytes > limits::shared_string_bytes) {
      throw UsageError(fmt::format("the workbook has over {} MB of text; save it as CSV, which has no limit",
                                   limits::shared_string_bytes >> 20));
    }
  };
  read(path, {[&](const auto& element) { rich.open(element.name); }, close});
}

void Workbook::read_styles(const std::string& path) {
  static const RE2 literal(R"("[^"]*"|\[[^\]]*\]|[\\_*].)");
  std::map<std::size_t, std::string> formats;
  bool in_cell_styles = false;
  const auto open = [&](const ZippedXml::Element& element) {
    const auto id = to_index(element["numFmtId"]);
    in_cell_styles |= element.name == "cellXfs";
    if (element.name == "numFmt") {
      auto code = text::ascii_lower(element["formatCode"]);
      RE2::GlobalReplace(&code, literal, "");
      formats.emplace(id, std::move(code));
    } else if (element.name == "xf" && in_cell_styles) {
      const auto& code = formats.try_emplace(id, built_in_format(id)).first->second;
      const auto has = [&](const char* letters) { return code.find_first_of(letters) != std::string::npos; };
      styles_.push_back(has("hs") ? Shows::date_and_time : has("ymd") ? Shows::date : Shows::number);
    }
  };
  read(path, {open, [&](std::string_view element, const auto&) { in_cell_styles &= element != "cellXfs"; }});
}

std::string Workbook::date_text(double days, Shows shows) const {
  constexpr std::time_t day = 86'400;
  const std::time_t seconds = std::llround(days * day) - (counts_from_1904_ ? 24'107 : 25'569) * day;
  const bool has_time = shows == Shows::date_and_time || seconds % day != 0;
  std::tm parts{};
  std::array<char, 32> text{};
  const char* form = !has_time ? "%F" : days < 1 ? "%T" : "%F %T";
  return {text.data(), std::strftime(text.data(), text.size(), form, gmtime_r(&seconds, &parts))};
}

std::string Workbook::cell_text(std::string_view type, std::size_t style, std::string value) const {
  constexpr double year_10000 = 2'958'466;
  if (value.empty()) return value;
  if (type == "s") {
    if (to_index(value) >= strings_.size()) throw UsageError("a cell names a text that the workbook lacks");
    return strings_[to_index(value)];
  }
  if (type == "b") return value == "0" ? "false" : "true";
  if (!type.empty() && type != "n") return unescaped(std::move(value));

  double number = 0;
  if (std::from_chars(value.data(), value.data() + value.size(), number).ec != std::errc{}) return value;
  if (style < styles_.size() && styles_[style] != Shows::number && number >= 0 && number < year_10000) {
    return date_text(number, styles_[style]);
  }
  // Excel shows 15 digits, and stores 0.1 as 0.10000000000000001.
  return value.find_first_of(".eE") == std::string::npos ? value : fmt::format("{:.15g}", number);
}

}  // namespace winnow::files
