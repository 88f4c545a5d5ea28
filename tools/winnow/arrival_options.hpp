#pragma once

#include "domain/gate/gate.hpp"
#include "tools/winnow/file_options.hpp"

namespace winnow::cli {

Parameter default_parameter();

/// FILE, --type and --rules, then `more` and those of any file: for a command that judges without a database.
std::vector<Parameter> with_judging_parameters(std::vector<Parameter> more = {});

/// From --rules, or else the default rules.
gate::RuleBase rules_from(const Arguments& arguments);

/// From --default. Throws UsageError.
gate::FieldValues defaults_from(const Arguments& arguments);

/// From --type, --source and --default. Throws UsageError for a name that the rules do not have.
gate::Arrival arrival_from(const Arguments& arguments, const gate::RuleBase& base);

/// A table's headers are matched to the fields of the type, under their usual other names too.
files::ReadOptions read_options(const Arguments& arguments, const gate::RuleBase& base,
                                std::string_view type);

}  // namespace winnow::cli
