#include "tools/winnow/importing.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/mapping.hpp"
#include "infra/files/postings.hpp"
#include "infra/log.hpp"
#include "infra/store/ingest/arrivals.hpp"
#include "tools/winnow/arrival_options.hpp"
#include "tools/winnow/progress_bar.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

constexpr std::size_t batch_rows = 2'000;
constexpr std::uint64_t batch_bytes = 8 << 20;

/// The options that decide what a file's bytes mean. Empty if there are none.
std::string reading_text(const Arguments& arguments, const files::ReadOptions& options) {
  std::string text;
  for (const auto& [column, header] : options.map)
    text.append("\n").append(column).append("=").append(header);
  for (const std::string& pair : arguments.list("--map")) {
    const auto parts = text::split(pair, '=');
    if (text::trim(parts.back()) == "none") text += fmt::format("\nno {}", text::trim(parts.front()));
  }
  if (const auto encoding = files::folded(options.encoding); !encoding.empty() && encoding != "utf8")
    text += "\nencoding " + encoding;
  if (options.format) text += "\nformat " + *arguments.text("--format");
  return text;
}

/// A file that is read in another way is new input, so that a corrected option takes effect.
store::Origin origin_of(files::Reader& reader, const gate::Arrival& arrival, const std::string& reading,
                        bool merges_jobs) {
  store::Origin origin{.digest = reader.digest(),
                       .name = reader.name(),
                       .source = arrival.source,
                       .type = arrival.type,
                       .defaults = arrival.defaults,
                       .quarantines_problems = false};
  const bool is_of_jobs = arrival.type == gate::job_type;
  // Unless they are merged, postings that came in twice would each give two jobs.
  if (is_of_jobs && !merges_jobs) return origin;
  if (!is_of_jobs || !arrival.defaults.empty())
    origin.digest = store::digest_with_reading(origin.digest, origin);
  if (!reading.empty()) origin.digest = text::digest_of({origin.digest, reading});
  return origin;
}

class FileImport {
 public:
  FileImport(db::Connection& db, files::Reader& reader, store::Origin origin, ImportReport& report)
      : db_(db), reader_(reader), report_(report), origin_(std::move(origin)) {}

  void run() {
    ProgressBar bar("importing");
    std::int64_t rows = 0;
    std::uint64_t saved_bytes = 0;
    while (auto item = reader_.next()) {
      store::Incoming& incoming = batch_.emplace_back(incoming_of(*item));
      incoming.place = item->position;
      incoming.line = item->line;
      if (incoming.posting) survey_.add(*incoming.posting, incoming.extra);
      if (batch_.size() < batch_rows && reader_.bytes_read() - saved_bytes < batch_bytes) continue;
      rows += std::ssize(batch_);
      saved_bytes = reader_.bytes_read();
      save();
      bar.update(rows, static_cast<double>(saved_bytes) / static_cast<double>(reader_.size()));
    }
    report_.origins.push_back(save());
    if (!reader_.mapping().empty()) log::info("{}: {}", reader_.name(), reader_.mapping());
    const auto defaulted = std::views::keys(origin_.defaults);
    for (const std::string& note : survey_.notes({defaulted.begin(), defaulted.end()}))
      log::warning("{}: {}", reader_.name(), printable(note));
  }

 private:
  store::Incoming incoming_of(files::Item& item) {
    if (!item.problem.empty()) return store::unreadable("", item.problem);
    if (origin_.type == gate::job_type) return store::incoming_posting(item.record);
    if (!origin_.is_gated) {
      report_.columns.add(item.record);
      return store::incoming_document(item.record);
    }
    return store::incoming_record(std::move(item.record), origin_.type);
  }

  /// Returns the origin's id.
  std::int64_t save() {
    constexpr std::int64_t max_listed = 100;
    const store::ArrivalReport saved = store::store_arrivals(db_, origin_, batch_);
    batch_.clear();
    report_.added += saved.added;
    report_.known += saved.known;
    for (const auto& [line, cause] : saved.problems) {
      if (++report_.unreadable <= max_listed) log::error("{}:{}: {}", reader_.name(), line, cause);
      if (report_.unreadable == max_listed + 1) log::error("further bad lines are only counted");
    }
    return saved.origin;
  }

  db::Connection& db_;
  files::Reader& reader_;
  ImportReport& report_;
  const store::Origin origin_;
  std::vector<store::Incoming> batch_;
  files::PostingSurvey survey_;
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

ImportReport import_files(Setup& setup, const Arguments& arguments, const files::ReadOptions& options,
                          const gate::Arrival& arrival) {
  ImportReport report;
  for (const std::string& path : arguments.list("FILE")) {
    files::Reader reader(path, options);
    FileImport(setup.db, reader,
               origin_of(reader, arrival, reading_text(arguments, options), setup.settings.postings.merges),
               report)
        .run();
  }
  return report;
}

ImportReport import_documents(Setup& setup, const Arguments& arguments, const files::ReadOptions& options) {
  // How the columns are named decides what the records are.
  std::string reading;
  for (const files::Column& column : options.columns) reading.append("\n").append(column.name);
  reading += reading_text(arguments, options);
  ImportReport report;
  for (const std::string& path : arguments.list("FILE")) {
    files::Reader reader(path, options);
    const store::Origin origin{.digest = text::digest_of({"documents", reader.digest(), reading}),
                               .name = reader.name(),
                               .quarantines_problems = false,
                               .is_gated = false};
    FileImport(setup.db, reader, origin, report).run();
  }
  return report;
}

ImportReport import_postings(Setup& setup, const Arguments& arguments, const files::ReadOptions& options) {
  return import_files(
      setup, arguments, options,
      {std::string(gate::job_type), arguments.text("--source").value_or(""), defaults_from(arguments)});
}

}  // namespace winnow::cli
