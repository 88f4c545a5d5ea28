#include "domain/quota/budget.hpp"

#include <fmt/core.h>

namespace winnow::quota {

void Budget::set_spent(const std::string& day, Cost spent) {
  if (day != day_) presumed_ = {};
  day_ = day;
  spent_ = spent;
}

bool Budget::can_afford(Cost most) const {
  most += committed();
  return (limit_.money == 0 || most.money <= limit_.money) &&
         (limit_.tokens == 0 || most.tokens <= limit_.tokens);
}

void Budget::reserve(Cost most) {
  reserved_ += most;
}

void Budget::settle(Cost reserved, Cost actual) {
  reserved_ += {-reserved.money, -reserved.tokens};
  spent_ += actual;
}

void Budget::presume_spent(Cost reserved) {
  settle(reserved, {});
  presumed_ += reserved;
}

std::string Budget::refusal(Cost most, const std::string& currency) const {
  const Cost used = committed();
  const std::string figures =
      limit_.tokens > 0 && used.tokens + most.tokens > limit_.tokens
          ? fmt::format("{} of {} tokens are used, and the next call may take {}", used.tokens, limit_.tokens,
                        most.tokens)
          : fmt::format("{:.4f} of {}{}{} is used, and the next call may cost {:.4f}", used.money,
                        limit_.money, currency.empty() ? "" : " ", currency, most.money);
  return fmt::format("the daily budget is spent ({}). Work resumes tomorrow, or raise ai.daily_budget.",
                     figures);
}

Cost Budget::committed() const {
  Cost total = spent_;
  total += presumed_;
  return total += reserved_;
}

}  // namespace winnow::quota
