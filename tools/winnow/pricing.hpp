#pragma once

#include "domain/jobs/eval/forecast.hpp"
#include "infra/store/chunks.hpp"
#include "tools/winnow/trial_setup.hpp"

namespace winnow::cli {

/// A forecast for the chosen endpoint, which knows the database's stored answers.
class Pricing {
 public:
  explicit Pricing(const TrialSetup& setup);

  eval::Forecast& forecast() { return forecast_; }

  /// A record of a file.
  void add_document(const std::shared_ptr<const declared::Schema>& schema, const boost::json::object& record);

  /// Records of the database, for those of their declared fields that they lack.
  void add_records(const store::Ids& ids);

  /// Ends the forecast.
  void print(bool as_json);

 private:
  const TrialSetup* setup_;
  prompts::Topics topics_;
  eval::Forecast forecast_;
  records::ExtractionContext extraction_;
};

}  // namespace winnow::cli
