#include <iostream>

#include "tools/winnow/file_options.hpp"
#include "tools/winnow/importing.hpp"

namespace winnow::cli {
namespace {

int import_files(const Arguments& arguments) {
  const files::ReadOptions reading = read_options(arguments, files::posting_columns());
  check_files(arguments, reading);
  Setup setup(arguments, Schema::creatable);
  const ImportReport imported = import_postings(setup, arguments, reading);
  std::cout << imported.sentence("posting") << '\n';
  return imported.unreadable > 0 ? 1 : 0;
}

const Registration registered{{
    .name = "import",
    .summary = "Store files for `winnow run` to process. The same file twice adds nothing",
    .examples = "  winnow import crawl-01.jsonl crawl-02.jsonl",
    .parameters = with_file_parameters({
        {"FILE", "JSON Lines, JSON, CSV, TSV or xlsx; - is standard input", Parameter::Takes::many, true},
        {"--source", "The source that the rows came from"},
    }),
    .run = import_files,
}};

}  // namespace
}  // namespace winnow::cli
