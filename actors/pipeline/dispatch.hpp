#pragma once

#include "actors/context.hpp"

namespace winnow {

/// How many claims of a kind this run can use at first. Zero for a kind that it leaves alone.
std::size_t initial_capacity(const Context& context, TaskKind kind);

/// Null in a run that asks no model. Throws UsageError for a faulty prompt file.
std::shared_ptr<const prompts::Topics> topics_for(Context& context,
                                                  std::shared_ptr<const Dictionaries> dictionaries);

/// Reads the subjects of fresh claims, which are of one kind, and sends each to its first stage.
void dispatch(Context& context, db::Connection& db, std::span<const Claim> taken);

/// Sends a row to the model, or else to the writer.
void pass_on(Context& context, Claim claim, prompts::Step step);

}  // namespace winnow
