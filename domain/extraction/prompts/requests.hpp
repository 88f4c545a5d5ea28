#pragma once

#include "domain/extraction/prompts/topic.hpp"

// From a pack of questions to a request, and from its reply to a verdict for each.
namespace winnow::prompts {

struct Request {
  std::string system;  ///< Byte-identical for all requests of a topic under the same limits.
  std::string user;
  std::size_t max_output_tokens = 0;       ///< The cap to send: generous, and within the limits.
  std::size_t input_tokens = 0;            ///< Estimated, for system and user together.
  std::size_t system_tokens = 0;           ///< The part of `input_tokens` that a provider can cache.
  std::size_t expected_output_tokens = 0;  ///< Estimated.
  /// Each member's part of the request's cost, for the ledger. They add up to 1.
  std::vector<double> shares;
  /// Each member's place in the request, for `split_member`.
  std::vector<std::int64_t> places;
  AnswerSchema answer_schema;
  std::size_t members = 0;
};

/// The most members that a pack with this question can have.
std::size_t pack_limit(const Question& question, const Limits& limits);

/// How many from the front of a queue go into one request: at least one, unless the queue is empty.
std::size_t fit(Pack queue, const Limits& limits);

/// For a pack that fits. A lone question that is too long is shortened. Throws UsageError if the context
/// cannot hold even the instructions.
Request request_for(Pack pack, const Limits& limits);

/// One verdict for each member, given the content of a reply that ended normally, and the same pack and
/// limits as the request had. Never throws on content.
std::vector<Verdict> split(Pack pack, const Limits& limits, std::string_view reply);

/// The same for one member, when the rest of its pack is no longer at hand, as after a provider's batch.
Verdict split_member(const Question& question, std::int64_t place, const Limits& limits,
                     std::string_view reply);

/// What follows from the text that `split` accepted. Treat no value as a miss of the cache.
std::optional<Step> step_after(const Question& question, std::string_view accepted, const std::string& model);

}  // namespace winnow::prompts
