#pragma once

#include <vector>

#include "infra/files/options.hpp"
#include "tools/winnow/command.hpp"

namespace winnow::cli {

/// `parameters`, then --format, --encoding and --map: for every command that reads files.
std::vector<Parameter> with_file_parameters(std::vector<Parameter> parameters);

/// Throws UsageError.
files::ReadOptions read_options(const Arguments& arguments, std::vector<files::Column> columns);

/// --format for a command that writes records.
Parameter output_format_parameter();
files::Format output_format(const Arguments& arguments);

}  // namespace winnow::cli
