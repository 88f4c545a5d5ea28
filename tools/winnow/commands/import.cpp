#include <iostream>

#include "infra/files/columns.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "tools/winnow/arrival_options.hpp"
#include "tools/winnow/importing.hpp"

namespace winnow::cli {
namespace {

int run_import(const Arguments& arguments) {
  const bool is_mixed = arguments.has("--mixed");
  if (is_mixed && arguments.has("--type")) throw UsageError("give either --type or --mixed");
  const bool of_postings = !is_mixed && arguments.text("--type").value_or("job") == gate::job_type;
  if (of_postings) check_files(arguments, read_options(arguments, files::posting_columns()));
  Setup setup(arguments, Schema::creatable);
  const gate::RuleBase base = store::load_rule_base(setup.db);

  // As for `clean`, the source of postings may be a mere label for `reprocess --source`.
  Arguments checked = arguments;
  if (of_postings) checked.values.erase("--source");
  gate::Arrival arrival = arrival_from(checked, base);
  arrival.source = arguments.text("--source").value_or("");
  if (of_postings) arrival.type = gate::job_type;

  const files::ReadOptions reading = of_postings ? read_options(arguments, files::posting_columns())
                                                 : read_options(arguments, base, arrival.type);
  if (!of_postings) check_files(arguments, reading);
  const ImportReport imported = import_files(setup, arguments, reading, arrival);
  std::cout << imported.sentence(of_postings ? "posting" : "record") << '\n';
  return imported.unreadable > 0 ? 1 : 0;
}

const Registration import_command{{
    .name = "import",
    .summary = "Store files for `winnow run` to process. The same file twice adds nothing",
    .examples =
        "  winnow import crawl-01.jsonl crawl-02.jsonl\n"
        "  winnow import news.csv --type news --default collector_id=spider-1 --default gather_time=now",
    .parameters = with_file_parameters({
        {"FILE", "JSON Lines, JSON, CSV, TSV or xlsx; - is standard input", Parameter::Takes::many, true},
        {"--type", "The records' data type, such as news (default: job)"},
        {"--mixed", "Each record's data_type gives its type", Parameter::Takes::nothing},
        {"--source", "The source that the rows came from"},
        default_parameter(),
    }),
    .run = run_import,
}};

}  // namespace
}  // namespace winnow::cli
