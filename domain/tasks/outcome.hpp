#pragma once

#include <any>
#include <optional>
#include <string>
#include <variant>

#include "domain/tasks/task.hpp"

namespace winnow {

/// Who judged a row. A company name decided by a later one in this list is not decided again.
enum class Decider { rules, builtin, model, person };

std::string_view name_of(Decider decider);
Decider decider_named(std::string_view name);

/// The ways in which a claim ends. Each kind of work adds the types of its products.
namespace outcome {

/// The task is over. Its kind's sink writes the product, if it has one.
struct Done {
  std::any product;
};

/// The row's own failure. It costs an attempt, and the last one parks the row.
struct Failed {
  std::string reason;
};

/// The task waits, holding no claim and costing no attempt.
struct Deferred {
  /// Zero gives the row back as waiting. Empty waits until `wake_tasks` is called with `waits_on`.
  std::optional<std::chrono::milliseconds> wait = std::chrono::milliseconds(0);
  std::string waits_on;
  std::string reason;  ///< Kept as the task's last error, if there is one.
};

}  // namespace outcome

/// Values of winnow_task.waits_on for tasks that no timer wakes, and that nobody waits for.
namespace waits_on {
constexpr std::string_view retry = "retry";        ///< Parked until `winnow retry`.
constexpr std::string_view name = "name";          ///< An anonymous employer.
constexpr std::string_view destination = "push:";  ///< Then its name. The pusher wakes these.
}  // namespace waits_on

struct Outcome {
  using Result = std::variant<outcome::Done, outcome::Failed, outcome::Deferred>;

  Claim claim;
  Result result;
};

/// Null unless the result is done, with a product of that type.
template <class Product>
const Product* product_of(const Outcome::Result& result) {
  const auto* done = std::get_if<outcome::Done>(&result);
  return done != nullptr ? std::any_cast<Product>(&done->product) : nullptr;
}

}  // namespace winnow
