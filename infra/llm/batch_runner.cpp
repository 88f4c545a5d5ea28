#include "infra/llm/batch_runner.hpp"

#include <algorithm>
#include <ctime>

#include "domain/reasons/codes.hpp"
#include "infra/llm/chat.hpp"
#include "infra/log.hpp"

namespace winnow::llm {
namespace {

using providers::Action;
using providers::Endpoint;
using store::Batch;
using store::BatchState;

constexpr int runs_after_refusal = 10;
constexpr std::size_t least_widespread_lines = 8;
constexpr std::int64_t clock_skew_seconds = 86'400;

BatchRunner::Trouble trouble_from(const providers::Reply& reply) {
  return {with_advice(reply.reason, reply.cause), action_for(reply.cause, 1) != Action::wait};
}

std::string id_in(const std::string& body) {
  std::string id = providers::read_batch(body).id;
  if (id.empty() || id.size() > 200) throw BatchRunner::Trouble{Code::batch_without_id, true};
  return id;
}

double tokens_of(std::span<const store::SentLine> lines) {
  double tokens = 0;
  for (const store::SentLine& line : lines) tokens += line.input_tokens;
  return tokens;
}

}  // namespace

std::optional<BatchRunner::Trouble> BatchRunner::run() {
  std::erase_if(refusals_, [](auto& entry) { return entry.second.runs_left == 0; });
  for (auto& [name, refusal] : refusals_) --refusal.runs_left;
  full_queues_.clear();
  std::optional<Trouble> worst;
  for (Batch& batch : store::adopt_batches(db_, node_, settings_.batch_gather_seconds)) {
    try {
      const auto endpoint = std::ranges::find(settings_.endpoints, batch.endpoint, &Endpoint::name);
      if (batch.state == BatchState::ended) {
        departures_.erase(batch.id);
        store::tidy_batch(db_, batch);
      } else if (batch.state == BatchState::closed &&
                 (endpoint == settings_.endpoints.end() || !endpoint->batch)) {
        dissolve(batch);
      } else if (endpoint == settings_.endpoints.end()) {
        throw Trouble{Code::batch_endpoint_gone, true};
      } else {
        advance(batch, *endpoint);
      }
    } catch (const Trouble& trouble) {
      if (worst && (worst->needs_person || !trouble.needs_person)) continue;
      worst = {{Code::batch_held, batch.endpoint, trouble.reason.filtered(log::redact)},
               trouble.needs_person};
    }
  }
  return worst;
}

void BatchRunner::advance(Batch& batch, const Endpoint& endpoint) {
  if (batch.state == BatchState::closed) {
    if (refusals_.contains(endpoint.name)) throw Trouble(refusals_[endpoint.name].trouble);
    if (!make_fit(batch)) return;
    upload(batch, endpoint);
    submit(batch, endpoint);
  } else if (batch.state == BatchState::submitting) {
    // The last attempt may have been taken, or still be on its way.
    if (batch.unchanged_ms < settings_.batch_poll_seconds * 1'000) return;
    batch.remote_id = find_submitted(batch, endpoint);
    if (batch.remote_id.empty() && !endpoint.batch) return dissolve(batch);
    submit(batch, endpoint);
  } else {
    collect(batch, endpoint);
  }
}

// Batch mode was switched off before this one went out, so its rows are asked about afresh.
void BatchRunner::dissolve(const Batch& batch) {
  const auto unanswered = [](const store::SentLine& line) { return store::LineResult{line.call}; };
  store::end_batch(db_, batch, list_of(store::lines_of(db_, batch), unanswered));
}

// False if it has to wait for earlier ones to leave the provider's queue.
bool BatchRunner::make_fit(const Batch& batch) {
  if (full_queues_.contains(batch.endpoint)) return false;
  const double room = lessons_[batch.endpoint].queue.room();
  const auto tokens = [&] { return tokens_of(store::lines_of(db_, batch)); };
  const double enqueued = store::enqueued_tokens(db_, batch.endpoint);
  if (enqueued > 0 && enqueued + tokens() > room) {
    full_queues_.insert(batch.endpoint);
    return false;
  }
  if (tokens() > room && !store::split_batch(db_, batch, room)) return false;
  departures_[batch.id].load = enqueued + tokens();
  return true;
}

// Call it while the batch still has its lines.
void BatchRunner::queue_is_full(const Batch& batch, const Trouble& trouble) {
  const auto lines = store::lines_of(db_, batch);
  const double limit = trouble.queue_limit.value_or(0);
  providers::BatchQueue& queue = lessons_[batch.endpoint].queue;
  const bool was_too_much = queue.refused(std::max(departures_[batch.id].load, tokens_of(lines)), limit);
  const bool is_lone_line = lines.size() == 1 && tokens_of(lines) > queue.room();
  if (is_lone_line && limit > 0 && tokens_of(lines) > limit) {
    refusals_[batch.endpoint] = {{{Code::batch_too_large, trouble.reason}, true}, runs_after_refusal};
  } else if (was_too_much && !is_lone_line) {
    log::info("endpoint {}: its queue holds {:.0f} tokens, so batches are cut to fit and go in turn",
              batch.endpoint, limit);
  } else {
    refusals_[batch.endpoint] = {{trouble.reason}, runs_after_refusal};
  }
}

void BatchRunner::upload(Batch& batch, const Endpoint& endpoint) {
  const auto& concessions = lessons_[endpoint.name].concessions.all();
  departures_[batch.id].concessions = concessions.size();
  providers::BatchUpload file(endpoint, concessions);
  store::for_each_body(db_, batch, [&](std::int64_t call, std::string_view body) { file.add(call, body); });
  batch.file_id = id_in(call(endpoint, std::move(file).finish()));
}

void BatchRunner::submit(Batch& batch, const Endpoint& endpoint) {
  if (batch.remote_id.empty()) {
    batch.state = BatchState::submitting;
    if (!store::save_batch(db_, batch)) return;
    try {
      batch.remote_id =
          id_in(call(endpoint, providers::create_batch_request(endpoint, batch.file_id, batch.id)));
    } catch (const Trouble& trouble) {
      if (!trouble.queue_limit) throw;
      queue_is_full(batch, trouble);
      batch.state = BatchState::closed;
      if (store::save_batch(db_, batch)) delete_file(endpoint, batch.file_id);
      return;
    }
  }
  batch.state = BatchState::submitted;
  if (store::save_batch(db_, batch))
    log::info("endpoint {}: submitted batch {}", endpoint.name, batch.remote_id);
}

// By its input file, which every provider lists and no other batch has.
std::string BatchRunner::find_submitted(const Batch& batch, const Endpoint& endpoint) {
  const std::int64_t earliest = (batch.id >> extraction::id_time_shift) / 1'000 - clock_skew_seconds;
  for (std::string after;;) {
    const auto page = providers::read_batch_page(
        call(endpoint, api_request(endpoint, "GET", "/batches?limit=100" + after)));
    for (const auto& remote : page.batches) {
      if (remote.input_file == batch.file_id) return remote.id;
    }
    if (!page.has_more || page.batches.empty()) return {};
    const auto& last = page.batches.back();
    if (last.created_at > 0 && last.created_at < earliest) return {};
    if (std::exchange(after, "&after=" + last.id) == after) throw Trouble{Code::batch_list_endless};
  }
}

void BatchRunner::collect(const Batch& batch, const Endpoint& endpoint) {
  const std::string body = call(endpoint, api_request(endpoint, "GET", "/batches/" + batch.remote_id));
  const auto remote = providers::read_batch(body);
  if (!remote.has_ended) return;
  if (remote.failure.empty()) {
    lessons_[endpoint.name].queue.ran();
  } else if (const Trouble trouble{
                 {Code::batch_refused, remote.failure}, true, providers::queue_limit_in(body)};
             trouble.queue_limit) {
    queue_is_full(batch, trouble);
  } else {
    refusals_[endpoint.name] = {trouble, runs_after_refusal};
  }
  std::map<std::int64_t, http::Response> responses;
  for (const std::string& file : remote.result_files) {
    providers::read_batch_results(call(endpoint, api_request(endpoint, "GET", "/files/" + file + "/content")),
                                  responses);
  }
  const auto results = results_of(batch, endpoint, responses);
  store::end_batch(db_, batch, results);
  log::info("endpoint {}: batch {} ended with {} of {} requests run", endpoint.name, batch.remote_id,
            responses.size(), results.size());
  for (const std::string& file : remote.result_files) delete_file(endpoint, file);
  delete_file(endpoint, batch.file_id);
}

// Providers cap an account's files. One that stays behind does no other harm.
void BatchRunner::delete_file(const Endpoint& endpoint, const std::string& file) {
  fetch_(api_request(endpoint, "DELETE", "/files/" + file), call_options(endpoint));
}

std::vector<store::LineResult> BatchRunner::results_of(
    const Batch& batch, const Endpoint& endpoint, const std::map<std::int64_t, http::Response>& responses) {
  const std::int64_t now = std::time(nullptr);
  const std::string day = quota::day_name(quota::local_time(settings_.time_zone, now));
  std::vector<store::LineResult> results;
  std::map<std::size_t, providers::Reply> outages;  // By their place in `results`.
  for (const store::SentLine& line : store::lines_of(db_, batch)) {
    store::LineResult& result = results.emplace_back(store::LineResult{line.call});
    const auto response = responses.find(line.call);
    if (response == responses.end()) continue;
    providers::Reply reply = providers::read_reply(endpoint, response->second, line.input_tokens, now);
    result.spent = {
        line.call,   day,         batch.endpoint,
        batch.model, line.topic,  std::string(name_of(reply.cause)),
        true,        reply.usage, price_of(reply.usage, endpoint.prices) * endpoint.batch_price_factor};
    if (reply.concession &&
        lessons_[endpoint.name].concessions.make(*reply.concession, departures_[batch.id].concessions)) {
      continue;
    }
    result.reply = std::exchange(reply.content, {});
    if (const Action action = action_for(reply.cause, 1);
        action == Action::wait || action == Action::pause_endpoint)
      outages[results.size() - 1] = std::move(reply);
  }
  // A failed line is asked again live, at the full price. That is worth it only if its rows may be the cause.
  const bool is_widespread = outages.size() >= least_widespread_lines && 2 * outages.size() > results.size();
  for (const auto& [place, reply] : outages) {
    using enum providers::Cause;
    if (!is_widespread && reply.cause != money && reply.cause != rate_limit && reply.cause != model) continue;
    results[place].reply.reset();
    refusals_[endpoint.name] = {trouble_from(reply), runs_after_refusal};
  }
  return results;
}

std::string BatchRunner::call(const Endpoint& endpoint, http::Request request) {
  http::CallOptions options = call_options(endpoint);
  options.max_body_bytes = 64 << 20;
  options.at_most_once = request.method == "POST";
  http::Response response = fetch_(std::move(request), std::move(options));
  if (response.ok()) return std::move(response.body);
  Trouble trouble = trouble_from(providers::read_error(endpoint, response));
  trouble.queue_limit = providers::queue_limit_in(response.body);
  throw std::move(trouble);
}

}  // namespace winnow::llm
