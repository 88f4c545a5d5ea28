#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/tasks/outcome.hpp"

// A row that a model cannot answer, through no known fault of the row's, is set aside: it waits longer each
// time, loses no attempt, and is tried afresh when a node starts. Its task's `waits_on` holds the count.
namespace winnow {

/// A failure that `may_be_chance` first gets a few short waits.
outcome::Deferred set_aside(const Claim& claim, bool may_be_chance);

/// Whether a wait is too long to pass unremarked.
bool is_long_wait(const outcome::Deferred& deferred);

std::string set_aside_name(int times);
std::vector<std::string> set_aside_names();

/// 0 for any other wait.
int times_set_aside(std::string_view waits_on);

}  // namespace winnow
