#pragma once

#include "domain/jobs/questions/topics.hpp"
#include "domain/providers/usage.hpp"
#include "domain/records/extraction.hpp"
#include "infra/config/settings.hpp"
#include "infra/db/database.hpp"

namespace winnow::api {

/// What reads declared fields under these settings: the models, or else code alone.
class FieldModel {
 public:
  FieldModel(const Settings& settings, const gate::Gate& gate, db::Connection& db);

  const records::ExtractionContext& context() const { return context_; }
  bool is_asked() const { return context_.extractor != nullptr; }

  /// {"tokens", "cost", "currency"} for `scale` times these questions, with no answer stored.
  boost::json::object price_of(const std::vector<prompts::Question>& questions, double scale = 1) const;

  /// Replaces each question by its result, within the quota and the budget, and gives what that cost. Throws
  /// Refusal if the endpoint answers none.
  boost::json::object ask(std::vector<prompts::Step>& steps, db::Connection& ledger) const;

 private:
  /// The first that this process can call, if there is one.
  const providers::Endpoint& endpoint() const;
  boost::json::object priced(const providers::Usage& usage, double scale) const;

  const AiSettings& ai() const { return settings_.ai; }

  const Settings& settings_;
  prompts::Topics topics_;
  records::ExtractionContext context_;
};

}  // namespace winnow::api
