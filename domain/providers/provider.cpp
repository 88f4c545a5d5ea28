#include "domain/providers/provider.hpp"

#include <stdexcept>

#include "domain/extraction/prompts/requests.hpp"
#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/providers/json.hpp"
#include "domain/resources.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::providers {
namespace {

std::vector<std::string> lowered(const json::array& list) {
  return list_of(list, [](const auto& item) { return text::ascii_lower(text_at(item, "")); });
}

void add_rules(Provider& provider, const json::array& rules) {
  for (const auto& rule : rules) {
    std::vector<int> statuses;
    for (const auto& status : list_at(rule, "/status")) statuses.push_back(status.to_number<int>());
    provider.errors.push_back({std::move(statuses), lowered(list_at(rule, "/code")),
                               lowered(list_at(rule, "/text")), cause_named(text_at(rule, "/is")),
                               is_true_at(rule, "/tokens")});
  }
}

Endpoint read_defaults(const json::value& data) {
  Endpoint endpoint;
  endpoint.base_url = text_at(data, "/base_url");
  endpoint.timeout_seconds = number_at(data, "/timeout_seconds");
  endpoint.context_tokens = number_at(data, "/context_tokens");
  endpoint.max_output_tokens = number_at(data, "/max_output_tokens");
  endpoint.pack_size = prompts::default_pack_size;
  endpoint.cap_field = text_at(data, "/cap_field");
  if (value_at(data, "/temperature").is_number()) endpoint.temperature = number_at(data, "/temperature");
  endpoint.max_concurrency = number_at(data, "/max_concurrency");
  endpoint.batch_price_factor = number_at(data, "/batch_price_factor");
  return endpoint;
}

Provider read_provider(const json::value& data) {
  Provider provider{.name = text_at(data, "/name"),
                    .defaults = read_defaults(data),
                    .key_header = text_at(data, "/key_header"),
                    .needs_key = is_true_at(data, "/needs_key"),
                    .json_format = json::serialize(data.at("json_format")),
                    .json_schema = text_at(data, "/json_schema"),
                    .body = json::serialize(data.at("body")),
                    .counts_output_cap = is_true_at(data, "/counts_output_cap"),
                    .cuts_long_prompts = is_true_at(data, "/cuts_long_prompts"),
                    .batch_url = text_at(data, "/batch_url"),
                    .needs_batch_model = is_true_at(data, "/needs_batch_model")};
  for (const auto& special : list_at(data, "/models")) {
    for (std::string& part : lowered(list_at(special, "/named"))) {
      provider.body_by_model.emplace_back(std::move(part), json::serialize(special.at("body")));
    }
  }
  add_rules(provider, list_at(data, "/errors"));
  return provider;
}

std::vector<Provider> read_providers() {
  const json::value file = json::parse(resource("config/providers.json"));
  std::vector<Provider> providers;
  for (const auto& own : list_at(file, "/providers")) {
    json::value data = file.at("defaults");
    for (const auto& [key, value] : own.as_object()) data.as_object()[key] = value;
    add_rules(providers.emplace_back(read_provider(data)), list_at(file, "/errors"));
  }
  return providers;
}

}  // namespace

const std::vector<Provider>& all_providers() {
  static const std::vector<Provider> providers = read_providers();
  return providers;
}

Endpoint endpoint_for(std::string_view provider) {
  for (const Provider& known : all_providers()) {
    if (known.name != provider) continue;
    Endpoint endpoint = known.defaults;
    endpoint.name = known.name;
    endpoint.provider = &known;
    return endpoint;
  }
  throw std::logic_error("no such provider: " + std::string(provider));
}

std::string_view own_fields(const Endpoint& endpoint) {
  const std::string model = text::ascii_lower(endpoint.model);
  for (const auto& [part, fields] : endpoint.provider->body_by_model) {
    if (text::contains(model, part)) return fields;
  }
  return endpoint.provider->body;
}

}  // namespace winnow::providers
