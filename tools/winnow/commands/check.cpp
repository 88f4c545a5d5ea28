#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <unordered_map>

#include "domain/gate/gate.hpp"
#include "domain/gate/place.hpp"
#include "domain/gate/tally.hpp"
#include "domain/text/utf8.hpp"
#include "infra/config/rules_file.hpp"
#include "infra/files/reader.hpp"
#include "infra/files/writer.hpp"
#include "tools/winnow/arrival_options.hpp"
#include "tools/winnow/file_options.hpp"

namespace winnow::cli {
namespace {

class Run {
 public:
  explicit Run(const Arguments& arguments)
      : gate_(arguments.has("--rules") ? config::read_rules_file(*arguments.text("--rules"))
                                       : config::default_rules()),
        arrival_(arrival_from(arguments, gate_.rule_base())),
        options_(
            read_options(arguments, columns_for(gate::find_named(gate_.rule_base().types, arrival_.type)))),
        tally_(gate_.rule_base()) {}

  void check(const std::string& path) {
    files::Reader reader(path, options_);
    if (!reader.mapping().empty()) fmt::print(stderr, "{}: {}\n", reader.name(), reader.mapping());
    const std::string& name = names_.emplace_back(text::storable(reader.name()));
    while (auto item = reader.next()) {
      arrival_.now = std::time(nullptr);
      gate::Judgement judgement =
          item->problem.empty()
              ? gate_.judge(std::move(item->record), arrival_)
              : gate::malformed(item->raw, fmt::format("{}:{}: {}", name, item->line, item->problem));
      if (!judgement.deduplication_key.empty()) {
        const auto [first, is_new] =
            accepted_.try_emplace(judgement.deduplication_key, names_.size() - 1, item->line);
        const auto& [file, line] = first->second;
        if (!is_new)
          gate::mark_duplicate(judgement, fmt::format("is the same as at {}:{}", names_[file], line));
      }
      tally_.add(judgement);
      output_.write(gate::to_json(std::move(judgement)));
    }
    output_.finish();
  }

  std::string summary() const { return tally_.summary(); }

 private:
  gate::Gate gate_;
  gate::Arrival arrival_;
  files::ReadOptions options_;
  gate::Tally tally_;
  files::Writer output_{std::cout, files::Format::jsonl};
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::pair<std::size_t, std::int64_t>>
      accepted_;  ///< File and line, by key.
};

int check(const Arguments& arguments) {
  // The usual 4 KB would cost a system call a record.
  static std::array<char, 1 << 18> buffer;
  if (!isatty(STDOUT_FILENO)) static_cast<void>(std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size()));
  Run run(arguments);
  for (const std::string& path : arguments.list("FILE")) run.check(path);
  fmt::print(stderr, "{}", run.summary());
  return 0;
}

const Registration registration({
    .name = "check",
    .summary = "Run the quality gate on files, with no database",
    .examples =
        "  winnow check news.jsonl --type news > checked.jsonl\n"
        "  winnow check news.csv --type news --default collector_id=spider-1 --default gather_time=now\n"
        "  winnow check mixed.jsonl --rules my-rules.yaml --source city-portal",
    .parameters = with_file_parameters({
        {.name = "FILE",
         .help = "JSON Lines, JSON, CSV or xlsx; - is standard input",
         .takes = Parameter::Takes::many,
         .required = true},
        {.name = "--type",
         .help = "The records' data type, such as news; without it, each record's data_type counts"},
        {.name = "--default",
         .help = "FIELD=VALUE for records that lack the field; a time can be now, and {other} copies a field",
         .takes = Parameter::Takes::many},
        {.name = "--source",
         .help = "The records' source in the rules; without it, the URL's domain chooses one"},
        {.name = "--rules", .help = "A rules file to use in place of the default rules"},
    }),
    .run = check,
});

}  // namespace
}  // namespace winnow::cli
