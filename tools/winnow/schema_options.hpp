#pragma once

#include <memory>

#include "domain/extraction/declared/schema.hpp"
#include "infra/files/reader.hpp"
#include "tools/winnow/file_options.hpp"

// For the commands that take --schema.
namespace winnow::cli {

Parameter schema_parameter(bool required = false);

/// Throws UsageError.
std::shared_ptr<const declared::Schema> schema_from(const Arguments& arguments);

/// The columns that the schema reads are also found under their usual other headers, and by --map.
files::ReadOptions read_options(const Arguments& arguments, const declared::Schema& schema);

/// Gives each record of each FILE until `on_record` returns false. Returns how many could not be read, each
/// of which is logged. `labels` are further columns to look for.
std::int64_t for_each_document(const Arguments& arguments, const declared::Schema& schema,
                               const std::function<bool(files::Item&)>& on_record,
                               const std::vector<std::string>& labels = {});

/// Throws UsageError if the files have records, but none of the columns that the schema reads.
void check_sources(const declared::Schema& schema, const std::vector<std::string>& columns);

}  // namespace winnow::cli
