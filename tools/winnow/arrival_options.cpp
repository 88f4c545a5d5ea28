#include "tools/winnow/arrival_options.hpp"

#include <fmt/core.h>

#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"
#include "infra/config/rules_file.hpp"
#include "infra/files/columns.hpp"
#include "infra/log.hpp"

namespace winnow::cli {
namespace {

template <typename Named>
std::string known_name(const Arguments& arguments, const std::string& option, const std::vector<Named>& all) {
  std::string name = arguments.text(option).value_or("");
  if (name.empty() || gate::find_named(all, name)) return name;
  throw UsageError(fmt::format(
      "{} {}: the rules have {}. Add it with `winnow rules import`, or for `check` in a --rules file", option,
      name, all.empty() ? "none" : "only " + joined(all, ", ", &Named::name)));
}

std::vector<files::Column> columns_for(const gate::DataType* type) {
  if (!type) return files::article_columns();
  if (type->name == gate::job_type) return files::posting_columns();
  return list_of(type->fields, [](const gate::Field& field) {
    const files::Column* usual = gate::find_named(files::article_columns(), field.name);
    return usual ? *usual : files::Column{field.name};
  });
}

}  // namespace

Parameter default_parameter() {
  return {"--default",
          "FIELD=VALUE for records that lack the field; a time can be now, and {other} copies a field",
          Parameter::Takes::many};
}

std::vector<Parameter> with_judging_parameters(std::vector<Parameter> more) {
  more.insert(more.begin(),
              {{"FILE", "JSON Lines, JSON, CSV or xlsx; - is standard input", Parameter::Takes::many, true},
               {"--type", "The records' data type, such as news; without it, each record's data_type counts"},
               {"--rules", "A rules file to use in place of the default rules"}});
  return with_file_parameters(std::move(more));
}

gate::RuleBase rules_from(const Arguments& arguments) {
  for (const char* option : {"--db", "--config"}) {
    if (!arguments.has(option)) continue;
    log::warning(
        "{0} is ignored, as this command reads no database or settings. To use a database's rules, run "
        "`winnow rules export {0} … > rules.yaml`, and give --rules rules.yaml",
        option);
  }
  const auto path = arguments.text("--rules");
  return path ? config::read_rules_file(*path) : config::default_rules();
}

gate::FieldValues defaults_from(const Arguments& arguments) {
  gate::FieldValues defaults;
  for (const std::string& pair : arguments.list("--default")) {
    const std::size_t equals = pair.find('=');
    if (equals == 0 || equals == std::string::npos || !text::is_valid_utf8(pair)) {
      throw UsageError(fmt::format("--default {}: write FIELD=VALUE, such as collector_id=spider-1",
                                   text::storable(pair)));
    }
    defaults[pair.substr(0, equals)] = pair.substr(equals + 1);
  }
  return defaults;
}

gate::Arrival arrival_from(const Arguments& arguments, const gate::RuleBase& base) {
  return {.type = known_name(arguments, "--type", base.types),
          .source = known_name(arguments, "--source", base.sources),
          .defaults = defaults_from(arguments)};
}

files::ReadOptions read_options(const Arguments& arguments, const gate::RuleBase& base,
                                std::string_view type) {
  return read_options(arguments, columns_for(gate::find_named(base.types, type)));
}

}  // namespace winnow::cli
