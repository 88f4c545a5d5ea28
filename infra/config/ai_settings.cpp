#include "infra/config/ai_settings.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "domain/http/place.hpp"
#include "domain/lists.hpp"
#include "domain/providers/provider.hpp"
#include "domain/text/utf8.hpp"
#include "infra/log.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;
using providers::Endpoint;
using yaml::Mapping;

constexpr yaml::Range<double> not_negative{0, 1e15};

void read_seconds(const Mapping& from, std::string_view key, double& seconds) {
  if (const auto given = from.optional_duration(key, 10ms, 24h)) seconds = given->count() / 1e3;
}

Endpoint provider_defaults(const Mapping& from) {
  const auto names =
      collect<std::vector<std::string_view>>(providers::all_providers(), &providers::Provider::name);
  from.required_text("provider");
  return providers::endpoint_for(names[*from.optional_choice("provider", names)]);
}

void read_connection(const Mapping& from, Endpoint& endpoint) {
  static const RE2 url(R"((?i)https?://[^\s/?#@]+[^\s#]*)");
  static const RE2 chat_path(R"(/chat/completions/?(\?|$))");
  static const RE2 password(R"(://[^/?]*@)");
  endpoint.name = from.text("name", endpoint.name);
  if (endpoint.name.empty() || text::char_count(endpoint.name) > 50) {
    from.fail("name", "must have 1 to 50 characters");
  }
  endpoint.model = from.required_text("model");
  if (text::char_count(endpoint.model) > 200) from.fail("model", "must have at most 200 characters");
  endpoint.base_url = text::trim(from.text("base_url", endpoint.base_url));
  endpoint.remote = from.boolean("remote", false);
  if (endpoint.remote) return;
  if (endpoint.base_url.empty()) from.fail("base_url", "is required for this provider");
  if (!RE2::FullMatch(endpoint.base_url, url)) from.fail("base_url", "must be an http:// or https:// URL");
  if (!http::has_valid_port(endpoint.base_url)) from.fail("base_url", http::port_rule);
  if (RE2::PartialMatch(endpoint.base_url, password)) {
    from.fail("base_url", "must not hold a user or password: use api_key");
  }
  RE2::Replace(&endpoint.base_url, chat_path, "\\1");  // People paste the URL of a sample call.
  endpoint.ca_file = from.text("ca_file", "");
  if (!endpoint.ca_file.empty() && !std::ifstream(endpoint.ca_file)) from.fail("ca_file", "cannot be read");
  read_seconds(from, "timeout", endpoint.timeout_seconds);
}

void read_request_fields(const Mapping& from, Endpoint& endpoint) {
  endpoint.context_tokens = from.integer("context_tokens", endpoint.context_tokens, {2'048, 10'000'000});
  endpoint.max_output_tokens =
      from.integer("max_output_tokens", endpoint.max_output_tokens, {256, 1'000'000});
  endpoint.pack_size = from.integer("pack_size", endpoint.pack_size, {1, 64});
  const std::vector<std::string_view> caps{"max_tokens", "max_completion_tokens"};
  if (const auto cap = from.optional_choice("cap_field", caps)) endpoint.cap_field = caps[*cap];
  if (from.text("temperature", "") == "omit") {
    endpoint.temperature.reset();
  } else if (const auto temperature = from.optional_number("temperature", {0, 2})) {
    endpoint.temperature = temperature;
  }
  endpoint.json_mode = from.boolean("json_mode", endpoint.json_mode);
  endpoint.extra_body = from.json("extra_body").value_or("");
  if (!endpoint.extra_body.empty() && !from.is_mapping("extra_body")) {
    from.fail("extra_body", "must be a mapping of request fields");
  }
}

void read_quota(const Mapping& from, Endpoint& endpoint) {
  endpoint.max_concurrency = from.integer("max_concurrency", endpoint.max_concurrency, {1, 4'096});
  endpoint.requests_per_minute = from.number("requests_per_minute", 0, not_negative);
  endpoint.tokens_per_minute = from.number("tokens_per_minute", 0, not_negative);
  endpoint.weight = from.number("weight", 1, not_negative);
  for (const std::string& period : from.texts("working_hours")) {
    if (!endpoint.hours.add(period)) {
      from.fail("working_hours", "must be periods such as 18:00-09:00, Sat-Sun or Mon-Fri 12:00-14:00");
    }
  }
}

void read_prices(const Mapping& from, Endpoint& endpoint) {
  const Mapping prices = from.child("prices");
  if (from.has("prices") && !(prices.has("input") && prices.has("output"))) {
    from.fail("prices", "needs input and output, each for a million tokens");
  }
  const double input = prices.number("input", 0, not_negative);
  endpoint.prices = {input, prices.number("cached_input", input, not_negative),
                     prices.number("cache_write", input, not_negative),
                     prices.number("output", 0, not_negative)};
  endpoint.batch_price_factor = prices.number("batch_factor", endpoint.batch_price_factor, {0, 1});
  endpoint.batch = from.boolean("batch", false);
  if (endpoint.batch && endpoint.remote) from.fail("batch", "a remote endpoint takes no batches");
  if (endpoint.batch && endpoint.provider->batch_url.empty()) {
    from.fail("batch", "this provider has no Batch API that Winnow speaks: try working_hours");
  }
  endpoint.batch_model = from.text("batch_model", "");
  if (endpoint.batch && endpoint.provider->needs_batch_model && endpoint.batch_model.empty()) {
    from.fail("batch", "needs batch_model, a deployment of the batch type. model is for the live calls");
  }
}

std::vector<std::string> read_keys(const Mapping& from, const Endpoint& endpoint) {
  std::vector<std::string> keys;
  for (const std::string& given : from.texts("api_key")) {
    const std::string_view key = text::trim(given);
    log::hide(key);
    if (!std::ranges::all_of(key, [](char byte) { return byte > ' ' && byte < 127; })) {
      from.fail("api_key", "holds a space or a character that no key has");
    }
    if (!key.empty()) keys.emplace_back(key);
  }
  if (!keys.empty()) return keys;
  if (endpoint.provider->needs_key && !from.has("base_url") && !endpoint.remote) {
    from.fail("api_key", "is required for this provider");
  }
  return {""};
}

void add_endpoints(const Mapping& from, AiSettings& settings) {
  Endpoint endpoint = provider_defaults(from);
  read_connection(from, endpoint);
  read_request_fields(from, endpoint);
  read_quota(from, endpoint);
  read_prices(from, endpoint);
  if (settings.daily_money > 0 && !from.has("prices")) {
    from.fail("prices", "is required when ai.daily_budget.money is set");
  }
  const auto keys = read_keys(from, endpoint);
  const std::string name = endpoint.name;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    endpoint.api_key = keys[index];
    endpoint.name = index == 0 ? name : fmt::format("{}#{}", name, index + 1);
    if (std::ranges::count(settings.endpoints, endpoint.name, &Endpoint::name) > 0) {
      from.fail("name", "another endpoint has this name");
    }
    settings.endpoints.push_back(endpoint);
  }
}

std::vector<prompts::PromptFile> read_prompt_files(const Mapping& ai, const std::string& folder) {
  std::vector<prompts::PromptFile> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (!entry.is_regular_file() || name.starts_with('.') || name.ends_with('~')) continue;
    std::ifstream file(entry.path(), std::ios::binary);
    if (!file) ai.fail("prompts", fmt::format("cannot read {}", name));
    std::ostringstream content;
    content << file.rdbuf();
    files.push_back({name, content.str()});
  }
  if (error) ai.fail("prompts", "cannot read this folder: " + error.message());
  return files;
}

}  // namespace

AiSettings read_ai_settings(const Mapping& ai) {
  AiSettings settings;
  settings.engine = ai.choice("engine", {"model", "builtin"}, AiEngine::unset);
  settings.prompts = ai.text("prompts", "");
  if (!settings.prompts.empty()) settings.prompt_files = read_prompt_files(ai, settings.prompts);
  settings.company_profiles = ai.boolean("company_profiles", settings.company_profiles);
  const Mapping budget = ai.child("daily_budget");
  settings.daily_money = budget.number("money", 0, {1e-6, 1e15});
  settings.daily_tokens = budget.integer("tokens", 0, {1});
  settings.currency = ai.text("currency", "");
  settings.time_zone = ai.text("time_zone", "");
  if (!quota::is_time_zone(settings.time_zone)) {
    ai.fail("time_zone", "must be a name such as Asia/Shanghai, or an offset such as +08:00");
  }
  const Mapping batch = ai.child("batch");
  read_seconds(batch, "gather", settings.batch_gather_seconds);
  read_seconds(batch, "poll", settings.batch_poll_seconds);
  settings.keep_answers_days = ai.integer("keep_answers_days", settings.keep_answers_days, {1, 10'000});
  settings.keep_ledger_days = ai.integer("keep_ledger_days", settings.keep_ledger_days, {2, 10'000});
  for (const Mapping& endpoint : ai.children("endpoints")) add_endpoints(endpoint, settings);
  if (settings.engine == AiEngine::model && settings.endpoints.empty()) {
    ai.fail("engine", "needs at least one entry in ai.endpoints");
  }
  return settings;
}

}  // namespace winnow
