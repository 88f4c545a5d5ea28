#include "tools/fake_provider/behaviour.hpp"

#include <functional>
#include <map>
#include <stdexcept>

#include "domain/providers/json.hpp"
#include "tools/fake_provider/faults.hpp"

namespace winnow::fake {
namespace {

namespace json = boost::json;
using Setters = std::map<std::string_view, std::function<void(const json::value&)>>;

template <class T>
auto into(T& field) {
  return [&field](const json::value& value) { field = json::value_to<T>(value); };
}

void apply(const json::object& fields, const Setters& setters) {
  for (const auto& [name, value] : fields) {
    const auto setter = setters.find(name);
    if (setter == setters.end()) throw std::invalid_argument("unknown field: " + std::string(name));
    setter->second(value);
  }
}

std::vector<Fault> read_faults(const json::value& list) {
  std::vector<Fault> faults;
  for (const auto& item : list.as_array()) {
    Fault& fault = faults.emplace_back();
    apply(item.as_object(), {{"kind", into(fault.kind)},
                             {"share", into(fault.share)},
                             {"times", into(fault.times)},
                             {"containing", into(fault.containing)}});
    if (!is_fault(fault.kind)) throw std::invalid_argument("unknown fault: " + fault.kind);
  }
  return faults;
}

std::vector<json::object> read_objects(const json::value& list) {
  std::vector<json::object> objects;
  for (const auto& item : list.as_array()) objects.push_back(item.as_object());
  return objects;
}

}  // namespace

void Behaviour::change(const json::object& fields) {
  const auto set_latency = [&](const json::value& value) {
    least_latency_seconds = (value.is_array() ? value.at(0) : value).to_number<double>() / 1e3;
    most_latency_seconds = (value.is_array() ? value.at(1) : value).to_number<double>() / 1e3;
  };
  apply(fields, {{"latency_ms", set_latency},
                 {"requests_per_minute", into(requests.a_minute)},
                 {"tokens_per_minute", into(tokens.a_minute)},
                 {"burst_seconds", into(requests.burst_seconds)},
                 {"window_seconds", into(requests.window_seconds)},
                 {"concurrency", into(concurrency)},
                 {"retry_after", into(retry_after)},
                 {"rate_headers", into(rate_headers)},
                 {"hasty", into(hasty)},
                 {"contrary", into(contrary)},
                 {"known_answers", [&](const json::value& list) { known_answers = read_objects(list); }},
                 {"key", into(key)},
                 {"model", into(model)},
                 {"context_tokens", into(context_tokens)},
                 {"token_factor", into(token_factor)},
                 {"shared_context_tokens", into(shared_context_tokens)},
                 {"unknown_fields", into(unknown_fields)},
                 {"reasoning_model", into(reasoning_model)},
                 {"content_parts", into(content_parts)},
                 {"faults", [&](const json::value& list) { faults = read_faults(list); }},
                 {"batch_seconds", into(batch_seconds)},
                 {"batch_ending", into(batch_ending)},
                 {"batch_share", into(batch_share)},
                 {"batch_model", into(batch_model)},
                 {"batch_url", into(batch_url)},
                 {"batch_queue_tokens", into(batch_queue_tokens)},
                 {"batch_fails_fast", into(batch_fails_fast)},
                 {"batch_hang_up", into(batch_hang_up)}});
  tokens.burst_seconds = requests.burst_seconds;
  tokens.window_seconds = requests.window_seconds;
}

}  // namespace winnow::fake
