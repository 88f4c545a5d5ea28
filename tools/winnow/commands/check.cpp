#include <fmt/core.h>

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
#include "tools/winnow/command.hpp"
#include "tools/winnow/file_options.hpp"

namespace winnow::cli {
namespace {

template <typename Named>
std::string known_name(const Arguments& arguments, const std::string& option, const std::vector<Named>& all) {
  std::string name = arguments.text(option).value_or("");
  if (name.empty() || gate::find_named(all, name)) return name;
  const std::string names = gate::listed(all, [](const Named& each) { return each.name; });
  throw UsageError(fmt::format("{} {}: the rules have {}", option, name,
                               all.empty() ? "none; --rules FILE can add one" : "only " + names));
}

gate::Arrival arrival_from(const Arguments& arguments, const gate::RuleBase& base) {
  gate::Arrival arrival{.type = known_name(arguments, "--type", base.types),
                        .source = known_name(arguments, "--source", base.sources)};
  for (const std::string& pair : arguments.list("--default")) {
    const std::size_t equals = pair.find('=');
    if (equals == 0 || equals == std::string::npos || !text::is_valid_utf8(pair)) {
      throw UsageError(fmt::format("--default {}: write FIELD=VALUE, such as collector_id=spider-1",
                                   text::storable(pair)));
    }
    arrival.defaults[pair.substr(0, equals)] = pair.substr(equals + 1);
  }
  return arrival;
}

/// A table's headers are matched to the type's fields, under their usual other names too.
std::vector<files::Column> columns_for(const gate::DataType* type) {
  if (!type) return files::article_columns();
  if (type->name == gate::job_type) return files::posting_columns();
  std::vector<files::Column> columns;
  for (const gate::Field& field : type->fields) {
    const files::Column* usual = gate::find_named(files::article_columns(), field.name);
    columns.push_back(usual ? *usual : files::Column{field.name});
  }
  return columns;
}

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
  Run run(arguments);
  for (const std::string& path : arguments.list("FILE")) run.check(path);
  fmt::print(stderr, "{}", run.summary());
  return 0;
}

const Registration registration({
    .name = "check",
    .summary = "Run the quality gate on files, with no database",
    .examples =
        "winnow check news.jsonl --type news > checked.jsonl\n"
        "winnow check news.csv --type news --default collector_id=spider-1 --default gather_time=now\n"
        "winnow check mixed.jsonl --rules my-rules.yaml --source city-portal",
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
