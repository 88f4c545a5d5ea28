#include <fmt/core.h>

#include <iostream>

#include "infra/store/tasks/tasks.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

int retry(const Arguments& arguments) {
  const store::Ids rows = arguments.numbers("ID");
  Setup setup(arguments, Schema::existing);
  std::size_t total = 0;
  for (const TaskKind kind : task_kinds()) {
    const bool is_named = arguments.has("--record")
                              ? kind == kinds::record || kind == kinds::extract || kind == kinds::push
                              : kind == kinds::posting || kind == kinds::skills;
    if (!rows.empty() && !is_named) continue;
    const std::size_t revived = store::retry_parked(setup.db, kind, rows);
    if (revived > 0) std::cout << fmt::format("{} {} task(s) will be tried again.\n", revived, name_of(kind));
    total += revived;
  }
  std::cout << (total > 0      ? "A running daemon takes them up, or else `winnow run --until-idle`.\n"
                : rows.empty() ? "Nothing is parked.\n"
                               : "None of those is parked.\n");
  return 0;
}

const Registration retry_command{{
    .name = "retry",
    .summary = "Give parked rows their attempts back",
    .examples = "  winnow retry\n  winnow retry 17 42",
    .parameters = {{"ID", "Rows of app_job_data (default: every parked task)", Parameter::Takes::many},
                   {"--record", "Each ID is that of a record", Parameter::Takes::nothing}},
    .run = retry,
}};

}  // namespace
}  // namespace winnow::cli
