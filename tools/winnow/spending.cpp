#include "tools/winnow/spending.hpp"

#include <fmt/core.h>

#include <boost/json/value.hpp>
#include <ctime>

namespace winnow::cli {
namespace {

namespace json = boost::json;

std::string money_text(double money, int decimals, const AiSettings& settings) {
  if (money == 0) return "";
  return fmt::format(", {:.{}f} {}", money, decimals,
                     settings.currency.empty() ? "in money" : settings.currency);
}

}  // namespace

std::string spending_text(const store::DaySpending& spent, const AiSettings& settings) {
  return fmt::format(
      "{} call{}{}, {} tokens in ({} cached), {} out{}", spent.calls, spent.calls == 1 ? "" : "s",
      spent.failed_calls > 0 ? fmt::format(" ({} failed)", spent.failed_calls) : "", spent.input_tokens,
      spent.cached_tokens, spent.output_tokens, money_text(spent.money, 4, settings));
}

std::vector<store::DaySpending> recent_spending(db::Connection& db, const AiSettings& settings,
                                                std::int64_t days) {
  const std::int64_t today = quota::local_time(settings.time_zone, std::time(nullptr));
  const std::int64_t earlier_days = std::min(days - 1, today / quota::seconds_a_day);
  return store::spending_since(db, quota::day_name(today - earlier_days * quota::seconds_a_day));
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

json::array to_json(std::span<const store::DaySpending> days) {
  json::array list;
  for (const auto& day : days) {
    list.push_back(json::object{{"day", day.day},
                                {"endpoint", day.endpoint},
                                {"calls", day.calls},
                                {"failed_calls", day.failed_calls},
                                {"input_tokens", day.input_tokens},
                                {"cached_tokens", day.cached_tokens},
                                {"output_tokens", day.output_tokens},
                                {"money", day.money}});
  }
  return list;
}

json::array to_json(std::span<const store::RowCharge> charges) {
  json::array list;
  for (const auto& charge : charges) {
    list.push_back(json::object{{"call", std::to_string(charge.call)},
                                {"endpoint", charge.endpoint},
                                {"model", charge.model},
                                {"topic", charge.topic},
                                {"result", charge.result},
                                {"in_batch", charge.in_batch},
                                {"input_tokens", charge.input_tokens},
                                {"output_tokens", charge.output_tokens},
                                {"money", charge.money}});
  }
  return list;
}

std::string charge_text(const store::RowCharge& charge, const AiSettings& settings) {
  return fmt::format("{} at {}{}: {}, its share {:.0f} tokens in, {:.0f} out{}", charge.topic,
                     charge.endpoint, charge.in_batch ? " in a batch" : "", charge.result,
                     charge.input_tokens, charge.output_tokens, money_text(charge.money, 6, settings));
}

}  // namespace winnow::cli
