#include "tools/winnow/trial_setup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <cmath>
#include <filesystem>

#include "domain/errors.hpp"
#include "domain/providers/request.hpp"
#include "domain/records/inspection.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"
#include "infra/config/rules_file.hpp"
#include "infra/store/admin/rule_bases.hpp"
#include "infra/store/jobs/category_lesson.hpp"
#include "infra/store/jobs/dictionaries.hpp"

namespace winnow::cli {
namespace {

constexpr std::int64_t largest_pack = 64;

providers::Prices prices_in(const std::string& given) {
  const UsageError fault("--prices takes INPUT,CACHED,OUTPUT, each for a million tokens, such as 2,0.04,8");
  std::vector<double> numbers;
  for (const auto part : text::split(given, ',')) {
    numbers.push_back(text::parse_number<double>(text::trim(part)).value_or(-1));
    if (!std::isfinite(numbers.back()) || numbers.back() < 0) throw UsageError(fault);
  }
  if (numbers.size() != 3) throw UsageError(fault);
  return {.input = numbers[0], .cached_input = numbers[1], .cache_write = numbers[0], .output = numbers[2]};
}

std::optional<providers::Endpoint> chosen_endpoint(const Arguments& arguments, const AiSettings& ai) {
  const auto name = arguments.text("--endpoint");
  const auto found =
      name ? std::ranges::find(ai.endpoints, *name, &providers::Endpoint::name) : ai.endpoints.begin();
  if (found == ai.endpoints.end()) {
    if (name) throw UsageError(fmt::format("the settings have no endpoint named {}", *name));
    if (arguments.has("--model"))
      throw UsageError("--model needs an endpoint under ai.endpoints in the settings");
    return std::nullopt;
  }
  auto endpoint = *found;
  endpoint.model = arguments.text("--model").value_or(endpoint.model);
  if (endpoint.model != found->model) endpoint.prices = {};  // They are another model's.
  return endpoint;
}

eval::Screen screen_with(const gate::Gate& gate, const PostingOptions& options) {
  return [=](const RawPosting& raw, const std::string& source) -> std::optional<eval::Admitted> {
    auto inspected = records::inspect_posting(gate, raw, source, {}, records::now_ms());
    if (!inspected.inspection.is_accepted()) return std::nullopt;
    return eval::Admitted{std::move(inspected.repaired), inspected.options_from(options)};
  };
}

}  // namespace

std::vector<Parameter> with_trial_parameters(std::vector<Parameter> parameters) {
  parameters.push_back({"--endpoint", "The endpoint's name in the settings (default: the first)"});
  parameters.push_back({"--model", "Another model at that endpoint"});
  parameters.push_back({"--pack-size", "In place of the endpoint's pack_size, from 1 to 64"});
  parameters.push_back({"--prices", "INPUT,CACHED,OUTPUT for a million tokens, in place of the endpoint's"});
  parameters.push_back({"--json", "Print one JSON object", Parameter::Takes::nothing});
  return parameters;
}

TrialSetup::TrialSetup(const Arguments& arguments, Schema schema)
    : settings(settings_of(arguments)), endpoint(chosen_endpoint(arguments, settings.ai)) {
  if (endpoint) {
    limits = providers::limits_of(*endpoint);
    prices = endpoint->prices;
  }
  if (const auto size = arguments.number("--pack-size")) {
    if (*size < 1 || *size > largest_pack) throw UsageError("--pack-size must be from 1 to 64");
    limits.pack_size = static_cast<std::size_t>(*size);
  }
  if (const auto given = arguments.text("--prices")) prices = prices_in(*given);

  const auto url = db::parse_url(settings.database);
  const bool is_there = url.dialect != db::Dialect::sqlite || std::filesystem::exists(url.name);
  if (is_there || arguments.has("--db"))
    store = std::make_unique<Setup>(settings, is_there ? schema : Schema::existing);
  const auto has_table = [&](const char* name) {
    return store && !store->db.column<std::string>("table_columns", {{"table", name}}).empty();
  };
  DictionaryEntries entries = store ? store::load_dictionaries(store->db) : starter_entries();
  std::string ranker = has_table("winnow_classifier") ? store::load_category_ranker(store->db, entries) : "";
  dictionaries = std::make_shared<const Dictionaries>(std::move(entries), settings.postings.other_category,
                                                      std::move(ranker));
  const bool has_rules = has_table("winnow_rule_base");
  gate = std::make_shared<const gate::Gate>(has_rules ? store::load_rule_base(store->db)
                                                      : config::default_rules());
  screen = screen_with(*gate, settings.postings.options);
}

prompts::Topics TrialSetup::topics() const {
  return prompts::Topics(dictionaries, settings.ai.prompt_files,
                         {endpoint ? &*endpoint : nullptr, endpoint ? 1U : 0U},
                         gate::job_extras(gate->rule_base()));
}

boost::json::object TrialSetup::usage_json(const providers::Usage& usage) const {
  boost::json::object object{{"input_tokens", usage.input},
                             {"cached_tokens", usage.cached},
                             {"output_tokens", usage.output},
                             {"cost", nullptr}};
  if (prices.are_set()) object["cost"] = providers::price_of(usage, prices);
  return object;
}

std::string TrialSetup::money(double amount) const {
  return std::string(text::trim(fmt::format("{:.{}f} {}", amount, amount < 1 ? 4 : 2, settings.ai.currency)));
}

}  // namespace winnow::cli
