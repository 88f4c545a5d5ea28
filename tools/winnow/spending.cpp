#include "tools/winnow/spending.hpp"

#include <fmt/core.h>

namespace winnow::cli {

std::string money_text(double money, int decimals, const AiSettings& settings) {
  if (money == 0) return "";
  return fmt::format(", {:.{}f} {}", money, decimals,
                     settings.currency.empty() ? "in money" : settings.currency);
}

std::string spending_text(const store::DaySpending& spent, const AiSettings& settings) {
  return fmt::format(
      "{} call{}{}, {} tokens in ({} cached), {} out{}", spent.calls, spent.calls == 1 ? "" : "s",
      spent.failed_calls > 0 ? fmt::format(" ({} failed)", spent.failed_calls) : "", spent.input_tokens,
      spent.cached_tokens, spent.output_tokens, money_text(spent.money, 4, settings));
}

std::string spending_line(db::Connection& db, const store::DaySpending& before, const AiSettings& settings) {
  store::DaySpending spent = store::total_of(store::spending_since(db, ""));
  spent += {{},
            {},
            -before.calls,
            -before.failed_calls,
            -before.input_tokens,
            -before.cached_tokens,
            -before.output_tokens,
            -before.money};
  return spent.calls == 0 ? "" : fmt::format("Spent         {}\n", spending_text(spent, settings));
}

std::string charge_text(const store::RowCharge& charge, const AiSettings& settings) {
  return fmt::format("{} at {}{}: {}, its share {:.0f} tokens in, {:.0f} out{}", charge.topic,
                     charge.endpoint, charge.in_batch ? " in a batch" : "", charge.result,
                     charge.input_tokens, charge.output_tokens, money_text(charge.money, 6, settings));
}

}  // namespace winnow::cli
