#pragma once

#include <pwd.h>
#include <unistd.h>

#include <string>

namespace winnow::cli {

/// Whoever runs this command, as the audit log names them.
inline std::string local_user() {
  const passwd* account = getpwuid(getuid());
  return "cli:" + (account == nullptr ? std::to_string(getuid()) : account->pw_name);
}

}  // namespace winnow::cli
