#pragma once

#include "domain/jobs/eval/trial.hpp"
#include "tools/winnow/trial_setup.hpp"

namespace winnow::cli {

/// The calls that `eval` makes, and what they have cost.
class ModelTrial {
 public:
  /// Throws unless the endpoint can be asked from here, within the budget.
  explicit ModelTrial(const TrialSetup& setup);

  const prompts::Topics& topics() const { return topics_; }
  std::string engine() const;

  /// No answer is stored, so each call asks afresh. Without a size, that of the setup counts.
  eval::Model model(std::optional<std::size_t> pack_size = {});

  /// Why the model was not asked about them all.
  const std::optional<std::string>& stopped() const { return stopped_; }

  /// Adds "requests", "usage" and "rejections".
  void add_spending(boost::json::object& report) const;
  std::string spending_text(std::size_t rows, std::string_view noun) const;

 private:
  db::Connection& ledger();

  const TrialSetup& setup_;
  providers::Endpoint endpoint_;
  prompts::Topics topics_;
  std::optional<Setup> local_;
  std::int64_t requests_ = 0;
  providers::Usage usage_;
  std::map<std::string, std::size_t> rejections_;
  std::optional<std::string> stopped_;
};

/// For rows that have no labels. `agreement` is as `advise_pack_size` takes it.
void print_pack_advice(const Arguments& arguments, const TrialSetup& setup, ModelTrial& trial,
                       std::size_t rows, const std::function<double(std::size_t pack_size)>& agreement);

/// How many rows are asked about when they have no labels, as each is paid for three times or more.
constexpr std::int64_t default_unlabelled_rows = 64;

/// `eval --schema`.
int evaluate_fields(const Arguments& arguments, const TrialSetup& setup);

}  // namespace winnow::cli
