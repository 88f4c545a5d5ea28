#include <fmt/core.h>

#include <iostream>

#include "domain/gate/rule_base_json.hpp"
#include "infra/config/rules_file.hpp"
#include "infra/store/admin/dependents.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

int import_rules(const Arguments& arguments) {
  const bool is_piped = arguments.text("FILE") == "-";
  const auto body = gate::to_json(config::read_rules_file(is_piped ? "/dev/stdin" : *arguments.text("FILE")));
  const bool dry_run = arguments.has("--dry-run");
  Setup setup(arguments, Schema::current);
  const auto replace = [&](store::StoredRules& rules) {
    store::refuse_to_strand(setup.db, rules.body, body);
    rules.body = body;
  };
  const auto change = store::change_rule_base(setup.db, local_user(), replace, dry_run);
  for (const std::string& line : change.changes) std::cout << line << '\n';
  std::cout << (change.changes.empty() ? "The rule base is the same already.\n"
                : dry_run              ? "Nothing was saved.\n"
                                       : fmt::format("Saved as version {}.\n", change.rules.version()));
  return 0;
}

int export_rules(const Arguments& arguments) {
  Setup setup(arguments, Schema::current);
  std::cout << config::rules_to_yaml(store::load_rule_base(setup.db));
  return 0;
}

const Registration rules_group{{.name = "rules", .summary = "The rule base in the database, as YAML"}};

const Registration rules_importing{{
    .name = "rules import",
    .summary = "Replace the rule base with a file's, and list what changed",
    .examples = "  winnow rules import rules.yaml --dry-run\n  winnow rules import rules.yaml",
    .parameters = {{"FILE", "Data types, rules, sources and push interfaces", Parameter::Takes::one, true},
                   {"--dry-run", "Only list what would change", Parameter::Takes::nothing}},
    .run = import_rules,
}};

const Registration rules_exporting{{
    .name = "rules export",
    .summary = "Print the rule base",
    .examples = "  winnow rules export > rules.yaml",
    .run = export_rules,
}};

}  // namespace
}  // namespace winnow::cli
