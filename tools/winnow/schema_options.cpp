#include "tools/winnow/schema_options.hpp"

#include "domain/gate/place.hpp"
#include "domain/lists.hpp"
#include "infra/config/schema_file.hpp"
#include "infra/files/seen_columns.hpp"
#include "infra/log.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {

Parameter schema_parameter(bool required) {
  return {"--schema",
          "The fields to extract: a YAML file, a JSON Schema, or job_extras, news, products or tenders",
          Parameter::Takes::one, required};
}

std::shared_ptr<const declared::Schema> schema_from(const Arguments& arguments) {
  return std::make_shared<const declared::Schema>(config::read_schema(*arguments.text("--schema")));
}

files::ReadOptions read_options(const Arguments& arguments, const declared::Schema& schema) {
  std::vector<files::Column> columns;
  for (const std::string& name : schema.from) {
    const files::Column* usual = gate::find_named(files::article_columns(), name);
    if (usual == nullptr) usual = gate::find_named(files::posting_columns(), name);
    columns.push_back({name, usual != nullptr ? usual->aliases : std::vector<std::string>()});
  }
  return read_options(arguments, std::move(columns));
}

std::int64_t for_each_document(const Arguments& arguments, const declared::Schema& schema,
                               const std::function<bool(files::Item&)>& on_record,
                               const std::vector<std::string>& labels) {
  files::ReadOptions options = read_options(arguments, schema);
  for (const std::string& name : labels) {
    if (gate::find_named(options.columns, name) == nullptr) options.columns.push_back({name});
  }
  std::int64_t unreadable = 0;
  files::SeenColumns columns;
  for (const std::string& path : arguments.list("FILE")) {
    files::Reader reader(path, options);
    while (auto item = reader.next()) {
      columns.add(item->record);
      if (item->problem.empty() && !on_record(*item)) break;
      if (item->problem.empty()) continue;
      log::warning("{}:{}: {}", reader.name(), item->line, item->problem);
      ++unreadable;
    }
  }
  check_sources(schema, columns.names());
  return unreadable;
}

void check_sources(const declared::Schema& schema, const std::vector<std::string>& columns) {
  const auto is_missing = [&](const std::string& name) { return std::ranges::count(columns, name) == 0; };
  const auto missing = std::ranges::find_if(schema.from, is_missing);
  if (columns.empty() || missing == schema.from.end()) return;
  // Posts have no title, and that is no reason to stop.
  if (*missing == "title" && std::ranges::count_if(schema.from, is_missing) == 1 && schema.from.size() > 1)
    return;
  const std::string& name = *std::ranges::find_if(schema.from.rbegin(), schema.from.rend(), is_missing);
  throw UsageError(
      printable(fmt::format("the schema reads \"{}\", which no record has. The columns are {}. Name one with "
                            "--map {}=COLUMN, or change `from`",
                            name, joined(columns, ", "), name)));
}

}  // namespace winnow::cli
