#pragma once

#include "infra/config/ai_settings.hpp"
#include "infra/store/model/ledger.hpp"

// The ledger as the commands show it.
namespace winnow::cli {

/// "12 calls (1 failed), 80211 tokens in (61440 cached), 9120 out, 0.1129 CNY"
std::string spending_text(const store::DaySpending& spent, const AiSettings& settings);

/// What has been spent since the ledger's total was `before`, as a line of a summary. Empty if nothing.
std::string spending_line(db::Connection& db, const store::DaySpending& before, const AiSettings& settings);

std::string charge_text(const store::RowCharge& charge, const AiSettings& settings);

/// ", 1.50 CNY", or nothing for 0.
std::string money_text(double money, int decimals, const AiSettings& settings);

}  // namespace winnow::cli
