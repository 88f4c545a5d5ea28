#pragma once

#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <filesystem>
#include <fstream>

#include "infra/files/reader.hpp"

namespace winnow::files {

using Lines = std::vector<std::string>;

struct TemporaryFile {
  TemporaryFile(const std::string& name, std::string_view content)
      : path(std::filesystem::temp_directory_path() / ("winnow-" + std::to_string(getpid()) + "-" + name)) {
    std::ofstream(path, std::ios::binary) << content;
  }
  ~TemporaryFile() { unlink(path.c_str()); }

  std::string path;
};

inline ReadOptions test_options() {
  return {.columns = {{"title", {"职位|岗位", "name"}}, {"body", {"描述"}, true}}};
}

/// Each record as "key=value|key=value", and each problem as "LINE! cause".
inline Lines summary(Reader& reader) {
  Lines lines;
  while (const auto item = reader.next()) {
    std::string line = item->problem.empty() ? "" : std::to_string(item->line) + "! " + item->problem;
    for (const auto& entry : item->record) {
      const auto& value = entry.value();
      line += (line.empty() ? "" : "|") + std::string(entry.key()) + "=";
      line += value.is_string() ? std::string(value.get_string()) : boost::json::serialize(value);
    }
    lines.push_back(line);
  }
  return lines;
}

inline Lines read(const std::string& name, std::string_view content,
                  const ReadOptions& options = test_options()) {
  auto reader = Reader::of_text(std::string(content), name, options);
  return summary(reader);
}

}  // namespace winnow::files
