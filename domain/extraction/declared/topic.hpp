#pragma once

#include <map>
#include <mutex>

#include "domain/extraction/declared/extraction.hpp"
#include "domain/extraction/prompts/topic.hpp"
#include "domain/providers/endpoint.hpp"

namespace winnow::declared {

/// The models that may answer.
struct Models {
  explicit Models(std::span<const providers::Endpoint> endpoints);

  std::vector<std::string> names;
  std::size_t context_tokens = prompts::Limits().context_tokens;  ///< The smallest.
  bool get_json_schema = false;  ///< Some are held to the shape of the reply.
};

/// What follows once a record has its result.
using Finish = std::function<prompts::Step(Result)>;

class FieldsTopic;

/// Asks models about declared fields. It has a topic for each set of fields that is asked for, so that their
/// questions share requests. Safe to share among threads.
class Extractor {
 public:
  Extractor(std::string prompt, Models models) : prompt_(std::move(prompt)), models_(std::move(models)) {}

  const Models& models() const { return models_; }

  /// The first of its questions, one for each part of the document, or else what `finish` gives. The
  /// questions count as work of that kind.
  prompts::Step ask(Extraction extraction, TaskKind kind, Finish finish) const;

  /// All of them at once, for a forecast.
  std::vector<prompts::Question> questions(Extraction extraction, TaskKind kind) const;

 private:
  std::shared_ptr<const FieldsTopic> topic_for(const Extraction& extraction, TaskKind kind) const;

  std::string prompt_;
  Models models_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const FieldsTopic>> topics_;
};

/// With no extractor, code fills what it can.
prompts::Step extract(Extraction extraction, const Extractor* extractor, TaskKind kind, Finish finish);

/// Tells whether a stored result is still what these models would give for the schema.
std::string version_of(const Schema& schema, std::span<const std::string> models);

}  // namespace winnow::declared
