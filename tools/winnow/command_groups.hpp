#pragma once

#include "tools/winnow/command.hpp"

namespace winnow::cli {

/// Each word that can follow `group`, with its summary. The top level is the group "".
inline std::map<std::string, std::string> members_of(const std::string& group) {
  const std::string prefix = group.empty() ? "" : group + ' ';
  std::map<std::string, std::string> members;
  for (const auto& [name, command] : commands()) {
    if (name.starts_with(prefix) && name.find(' ', prefix.size()) == std::string::npos)
      members[name.substr(prefix.size())] = command.summary;
  }
  return members;
}

}  // namespace winnow::cli
