#include "tools/winnow/importing.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "infra/files/postings.hpp"
#include "infra/files/writer.hpp"
#include "infra/log.hpp"
#include "infra/store/arrivals.hpp"
#include "tools/winnow/progress_bar.hpp"

namespace winnow::cli {
namespace {

constexpr std::size_t batch_rows = 2'000;
constexpr std::uint64_t batch_bytes = 8 << 20;

bool is_marked_valid(const boost::json::object& record) {
  const auto* mark = record.if_contains("is_valid");
  const std::string text = mark == nullptr ? "" : files::as_text(*mark);
  return text != "0" && text != "false" && text != "FALSE";
}

class FileImport {
 public:
  FileImport(db::Connection& db, files::Reader& reader, const std::string& source, ImportReport& report)
      : db_(db),
        reader_(reader),
        report_(report),
        origin_(store::find_or_create_origin(db, {reader.digest(), reader.name(), source})) {
    report.origins.push_back(origin_);
  }

  void run() {
    ProgressBar bar("importing");
    std::int64_t rows = 0;
    std::uint64_t saved_bytes = 0;
    while (auto item = reader_.next()) {
      if (!item->problem.empty()) {
        refuse(item->line, item->problem);
        continue;
      }
      batch_.push_back(
          {item->position, item->line, files::to_raw_posting(item->record), is_marked_valid(item->record)});
      if (batch_.size() < batch_rows && reader_.bytes_read() - saved_bytes < batch_bytes) continue;
      rows += std::ssize(batch_);
      saved_bytes = reader_.bytes_read();
      save();
      bar.update(rows, static_cast<double>(saved_bytes) / static_cast<double>(reader_.size()));
    }
    save();
  }

 private:
  void save() {
    store::write_isolating(
        std::span(batch_),
        [&](std::span<store::PostingArrival> part) {
          const auto added = static_cast<std::int64_t>(store::append_postings(db_, origin_, part));
          report_.added += added;
          report_.known += std::ssize(part) - added;
        },
        [&](const store::PostingArrival& arrival, const db::Error& error) {
          refuse(arrival.line, fmt::format("the database refused it: {}", error.what()));
        });
    batch_.clear();
  }

  void refuse(std::int64_t line, const std::string& cause) {
    constexpr std::int64_t max_listed = 100;
    if (++report_.unreadable <= max_listed) log::error("{}:{}: {}", reader_.name(), line, cause);
    if (report_.unreadable == max_listed + 1) log::error("further bad lines are only counted");
  }

  db::Connection& db_;
  files::Reader& reader_;
  ImportReport& report_;
  std::int64_t origin_;
  std::vector<store::PostingArrival> batch_;
};

}  // namespace

std::string ImportReport::sentence(std::string_view noun) const {
  std::string text = fmt::format("Imported {} {}{}", added, noun, added == 1 ? "" : "s");
  if (known > 0) text += fmt::format("; {} had been imported before", known);
  if (unreadable > 0) text += fmt::format("; {} could not be read (see above)", unreadable);
  return text + '.';
}

void check_files(const Arguments& arguments, const files::ReadOptions& options) {
  for (const std::string& path : arguments.list("FILE")) {
    // A pipe can be read only once.
    if (path != "-" && !std::filesystem::is_fifo(path)) files::Reader(path, options).name();
  }
}

ImportReport import_postings(Setup& setup, const Arguments& arguments, const files::ReadOptions& options) {
  ImportReport report;
  for (const std::string& path : arguments.list("FILE")) {
    files::Reader reader(path, options);
    FileImport(setup.db, reader, arguments.text("--source").value_or(""), report).run();
    if (!reader.mapping().empty()) log::info("{}: {}", reader.name(), reader.mapping());
  }
  return report;
}

}  // namespace winnow::cli
