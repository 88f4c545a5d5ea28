#pragma once

#include <optional>
#include <string>

#include "domain/extraction/prompts/requests.hpp"
#include "domain/providers/reply.hpp"
#include "domain/quota/budget.hpp"

namespace winnow::extraction {

/// The sizes of one endpoint's requests: its settings, corrected by what its replies give away.
class Tuning {
 public:
  explicit Tuning(const providers::Endpoint& endpoint);

  const prompts::Limits& limits() const { return limits_; }
  providers::Concessions& concessions() { return concessions_; }

  enum class Cap { usual, doubled, whole };

  /// Adds room for thinking that cannot be switched off.
  void widen_cap(prompts::Request& prompt, Cap cap) const;

  /// Returns a warning the first time that a setting proves wrong.
  std::optional<std::string> learn(const providers::Reply& reply, std::size_t estimated_input);

  /// The most that a request can cost.
  quota::Cost worst_cost(const prompts::Request& prompt) const;

 private:
  void fit_context();

  const providers::Endpoint* endpoint_;
  prompts::Limits limits_;      ///< In tokens as we estimate them.
  std::size_t context_tokens_;  ///< As the model counts them.
  double overcount_ = 1;        ///< How far the model's count has passed our estimate with its margin.
  providers::Concessions concessions_;
  std::size_t thinking_room_ = 0;
  bool has_timed_out_ = false;
  double input_ratio_;  ///< The provider's count of a prompt over our estimate, at the most.
};

}  // namespace winnow::extraction
