#pragma once

#include <boost/json/value.hpp>
#include <filesystem>

#include "domain/extraction/declared/schema.hpp"

namespace winnow::config {

/// A YAML or JSON file, or else the name of a schema that ships. Throws UsageError, with the line.
declared::Schema read_schema(const std::string& name, const std::filesystem::path& folder = {});

/// Replaces each `of: FILE` among the fields by the options that the file lists. Throws UsageError.
void read_option_files(boost::json::value& schema, const std::filesystem::path& folder);

}  // namespace winnow::config
