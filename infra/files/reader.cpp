#include "infra/files/reader.hpp"

#include <fmt/core.h>

#include <boost/json/value.hpp>
#include <utility>

#include "domain/errors.hpp"
#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/source.hpp"
#include "infra/files/survey.hpp"
#include "infra/files/writer.hpp"
#include "infra/log.hpp"

namespace winnow::files {
namespace {

void reject_unreadable_kinds(std::string_view magic) {
  constexpr std::pair<std::string_view, const char*> kinds[] = {
      {"\xD0\xCF\x11\xE0", "this is an old .xls or a password-protected workbook; save it as xlsx or CSV"},
      {"\x1F\x8B", "this file is compressed; pipe it through zcat, and give - as its name"},
      {"PAR1", "this is a Parquet file; save it as JSON Lines or CSV"},
      {"%PDF", "this is a PDF file; the formats read are CSV, TSV, JSON, JSON Lines and xlsx"}};
  for (const auto& [start, message] : kinds) {
    if (magic.starts_with(start)) throw UsageError(message);
  }
}

bool is_json(const std::string& path, TextInput& input) {
  const auto extension = text::ascii_lower(text::split(path, '.').back());
  if (extension == "csv" || extension == "tsv") return false;
  return extension == "json" || extension == "jsonl" || extension == "ndjson" || looks_like_json(input);
}

}  // namespace

struct Reader::State {
  template <class Origin>
  State(Origin&& origin, const std::string& shown_name, const ReadOptions& options) try
      : bytes(std::forward<Origin>(origin)), mapper(options), columns(options.columns), name(shown_name) {
    open(options);
    survey();
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", shown_name, error.what()));
  }

  void open(const ReadOptions& options) {
    reject_unreadable_kinds(bytes.magic());
    const auto format = options.format;
    if (format == Format::xlsx || (!format && bytes.magic() == "PK\3\4")) {
      source = open_xlsx(bytes, mapper, workbook_bytes_read);
      return;
    }
    auto& input = text.emplace(bytes, options.encoding);
    if (format == Format::json || format == Format::jsonl || (!format && is_json(name, input))) {
      source = open_json(input, mapper, format ? std::optional(format == Format::jsonl) : std::nullopt);
    } else {
      source = open_csv(input, mapper, format == Format::tsv ? std::optional('\t') : std::nullopt);
    }
  }

  /// Empty at the end of the section too, and then `opener` is the first item of the next.
  std::optional<Item> next_in_section() {
    auto item = source->next();
    if (!item) return {};
    rename_found(item->record);
    if (std::exchange(section, source->section) == source->section) return item;
    opener = std::move(item);
    return {};
  }

  void survey() {
    sample.clear();
    sampled = 0;
    if (opener) sample.push_back(*std::exchange(opener, {}));
    while (needs_larger_sample(sample, columns)) {
      auto item = next_in_section();
      if (!item) break;
      sample.push_back(std::move(*item));
    }
    for (ColumnChoice& found : columns_by_values(sample, columns)) {
      source->mapping.push_back(fmt::format("{} ← {}", found.column, found.header));
      found_by_values.push_back(std::move(found));
    }
    for (Item& item : sample) rename_found(item.record);
    if (opener) rename_found(opener->record);
  }

  /// Rows have been handed out by now, so only those of this section are refused.
  void survey_later_section() {
    section_problem.clear();
    try {
      survey();
    } catch (const UsageError& error) {
      section_problem = fmt::format("under this row's header, {}", error.what());
    }
  }

  std::optional<Item> next() {
    std::optional<Item> item;
    if (sampled == sample.size() && !opener) item = next_in_section();
    if (sampled == sample.size() && opener) survey_later_section();
    if (sampled < sample.size()) item = std::move(sample[sampled++]);
    if (item && item->problem.empty() && !section_problem.empty()) {
      item->problem = section_problem;
      item->raw = text::storable(as_text(std::exchange(item->record, {})));
    }
    return item;
  }

  void rename_found(boost::json::object& record) const {
    for (const auto& [column, header] : found_by_values) {
      auto* value = record.if_contains(header);
      const auto* own = record.if_contains(column);
      if (value == nullptr || (own != nullptr && !is_blank(*own))) continue;
      boost::json::value moved = std::move(*value);
      record.erase(header);
      record[column] = std::move(moved);
    }
  }

  Bytes bytes;
  ColumnMapper mapper;
  std::vector<Column> columns;
  std::optional<TextInput> text;
  std::uint64_t workbook_bytes_read = 0;
  std::unique_ptr<Source> source;
  std::vector<Item> sample;  ///< The section's first items, of which `sampled` have been handed out.
  std::size_t sampled = 0;
  std::size_t section = 0;
  std::optional<Item> opener;
  std::string section_problem;
  std::vector<ColumnChoice> found_by_values;
  std::string name;
  std::string digest;
  bool ended = false;
};

Reader::Reader(std::unique_ptr<State> state) : state_(std::move(state)) {}

Reader::Reader(const std::string& path, const ReadOptions& options)
    : Reader(std::make_unique<State>(path, path == "-" ? "standard input" : path, options)) {}

Reader Reader::of_text(std::string content, const std::string& name, const ReadOptions& options) {
  return Reader(std::make_unique<State>(Bytes::InMemory{std::move(content)}, name, options));
}

Reader::Reader(Reader&&) noexcept = default;
Reader::~Reader() = default;

std::optional<Item> Reader::next() {
  state_->bytes.stream();
  auto item = state_->next();
  for (const auto& warning : std::exchange(state_->source->warnings, {}))
    log::warning("{}: {}", name(), warning);
  state_->ended = !item;
  return item;
}

const std::string& Reader::name() const {
  return state_->name;
}

const std::string& Reader::digest() {
  if (state_->digest.empty()) state_->digest = state_->bytes.digest();
  return state_->digest;
}

std::string Reader::mapping() const {
  return joined(state_->source->mapping, ", ");
}

std::uint64_t Reader::bytes_read() const {
  if (state_->text) return state_->bytes.offset();
  return state_->ended ? size() : state_->workbook_bytes_read;
}

std::uint64_t Reader::size() const {
  return state_->bytes.size();
}

}  // namespace winnow::files
