#pragma once

#include <boost/json/object.hpp>

#include "domain/extraction/prompts/requests.hpp"
#include "domain/jobs/eval/screen.hpp"
#include "domain/jobs/questions/topics.hpp"
#include "domain/records/extraction.hpp"
#include "tools/winnow/setup.hpp"

// What `estimate` and `eval` share.
namespace winnow::cli {

/// `parameters`, then --endpoint, --model, --pack-size, --prices and --json.
std::vector<Parameter> with_trial_parameters(std::vector<Parameter> parameters);

/// The settings, with the database only if there is one.
struct TrialSetup {
  /// `Schema::unchecked` only reads, and takes a database that has not been migrated.
  explicit TrialSetup(const Arguments& arguments, Schema schema = Schema::existing);

  const Settings settings;
  std::unique_ptr<Setup> store;
  std::shared_ptr<const Dictionaries> dictionaries;  ///< The database's, or else the starter ones.
  std::optional<providers::Endpoint> endpoint;       ///< With the options applied.
  std::shared_ptr<const gate::Gate> gate;            ///< With the database's rules, or else the default ones.
  eval::Screen screen;
  prompts::Limits limits;
  providers::Prices prices;

  /// For the chosen endpoint.
  prompts::Topics topics() const;

  records::ExtractionContext extraction_by(const prompts::Topics& topics) const {
    return {gate, dictionaries, topics.extractor};
  }

  /// Tokens, and their cost if prices are known.
  boost::json::object usage_json(const providers::Usage& usage) const;

  /// "12.34 CNY"
  std::string money(double amount) const;
};

}  // namespace winnow::cli
