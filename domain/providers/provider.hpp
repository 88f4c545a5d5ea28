#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/providers/cause.hpp"
#include "domain/providers/endpoint.hpp"

// The providers of config/providers.json.
namespace winnow::providers {

/// Fits an error that meets every list that is not empty.
struct ErrorRule {
  std::vector<int> statuses;
  std::vector<std::string> codes;  ///< Lower case. Part of its code or type; a number must be all of it.
  std::vector<std::string> texts;  ///< Lower case. Part of its message.
  Cause cause = Cause::none;
  bool about_tokens = false;  ///< A rate limit that counts tokens.
};

struct Provider {
  std::string name;
  Endpoint defaults;
  std::string key_header;  ///< Empty for "Authorization: Bearer".
  bool needs_key = true;
  std::string json_format;  ///< Its response_format. llama.cpp enforces none that lacks a schema.
  /// "strict" takes only a schema that requires every property, "grammar" any, and empty none.
  std::string json_schema;
  std::string body;  ///< A JSON object of fields for every request: what switches thinking off.
  std::vector<std::pair<std::string, std::string>> body_by_model;  ///< Replaces it, by part of the name.
  bool counts_output_cap = false;  ///< Its token limit counts the cap, and not what was used.
  bool cuts_long_prompts = false;  ///< It may answer 200 to a prompt that it has cut.
  std::string batch_url;           ///< What a batch line names as its URL. Empty if it has no Batch API.
  bool needs_batch_model = false;  ///< No model of its takes both batches and live calls.
  std::vector<ErrorRule> errors;   ///< Its own, then those common to all. The first that fits decides.
};

const std::vector<Provider>& all_providers();

/// That provider's defaults. Throws std::logic_error for an unknown name.
Endpoint endpoint_for(std::string_view provider);

/// The JSON object of fields that its provider adds to each request for this model.
std::string_view own_fields(const Endpoint& endpoint);

}  // namespace winnow::providers
