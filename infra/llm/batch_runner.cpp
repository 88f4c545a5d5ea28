#include "infra/llm/batch_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "domain/text/utf8.hpp"
#include "infra/llm/chat.hpp"
#include "infra/log.hpp"

namespace winnow::llm {
namespace {

using providers::Action;
using providers::Endpoint;
using store::Batch;
using store::BatchState;

constexpr int runs_after_refusal = 10;
constexpr std::int64_t clock_skew_seconds = 86'400;

BatchRunner::Trouble trouble_from(const providers::Reply& reply) {
  return {fmt::format("{}. {}", reply.reason, advice_for(reply.cause)),
          action_for(reply.cause, 1) != Action::wait};
}

std::string id_in(const std::string& body) {
  std::string id = providers::read_batch(body).id;
  if (id.empty() || id.size() > 200) throw BatchRunner::Trouble{"its reply holds no id.", true};
  return id;
}

}  // namespace

std::optional<BatchRunner::Trouble> BatchRunner::run() {
  std::erase_if(refusals_, [](auto& entry) { return entry.second.runs_left == 0; });
  for (auto& [name, refusal] : refusals_) --refusal.runs_left;
  std::optional<Trouble> worst;
  for (Batch& batch : store::adopt_batches(db_, node_, settings_.batch_gather_seconds)) {
    try {
      const auto endpoint = std::ranges::find(settings_.endpoints, batch.endpoint, &Endpoint::name);
      if (batch.state == BatchState::ended) {
        store::tidy_batch(db_, batch);
      } else if (batch.state == BatchState::closed &&
                 (endpoint == settings_.endpoints.end() || !endpoint->batch)) {
        dissolve(batch);
      } else if (endpoint == settings_.endpoints.end()) {
        throw Trouble{"no endpoint has this name any more. Put it back until the batch has ended.", true};
      } else {
        advance(batch, *endpoint);
      }
    } catch (const Trouble& trouble) {
      if (worst && (worst->needs_person || !trouble.needs_person)) continue;
      worst = {
          log::redact(fmt::format("a batch at endpoint {}: {}", batch.endpoint, text::trim(trouble.reason))),
          trouble.needs_person};
    }
  }
  return worst;
}

void BatchRunner::advance(Batch& batch, const Endpoint& endpoint) {
  if (batch.state == BatchState::closed) {
    if (refusals_.contains(endpoint.name)) throw Trouble(refusals_[endpoint.name].trouble);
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
  std::vector<store::LineResult> results;
  for (const store::SentLine& line : store::lines_of(db_, batch)) results.push_back({line.call});
  store::end_batch(db_, batch, results);
}

void BatchRunner::upload(Batch& batch, const Endpoint& endpoint) {
  providers::BatchUpload file(endpoint);
  store::for_each_body(db_, batch, [&](std::int64_t call, std::string_view body) { file.add(call, body); });
  batch.file_id = id_in(call(endpoint, std::move(file).finish()));
}

void BatchRunner::submit(Batch& batch, const Endpoint& endpoint) {
  if (batch.remote_id.empty()) {
    batch.state = BatchState::submitting;
    if (!store::save_batch(db_, batch)) return;
    batch.remote_id =
        id_in(call(endpoint, providers::create_batch_request(endpoint, batch.file_id, batch.id)));
  }
  batch.state = BatchState::submitted;
  if (store::save_batch(db_, batch))
    log::info("endpoint {}: submitted batch {}", endpoint.name, batch.remote_id);
}

// By its input file, which every provider lists and no other batch has.
std::string BatchRunner::find_submitted(const Batch& batch, const Endpoint& endpoint) {
  const std::int64_t earliest = (batch.id >> asking::id_time_shift) / 1'000 - clock_skew_seconds;
  for (std::string after;;) {
    const auto page = providers::read_batch_page(
        call(endpoint, api_request(endpoint, "GET", "/batches?limit=100" + after)));
    for (const auto& remote : page.batches) {
      if (remote.input_file == batch.file_id) return remote.id;
    }
    if (!page.has_more || page.batches.empty()) return {};
    const auto& last = page.batches.back();
    if (last.created_at > 0 && last.created_at < earliest) return {};
    if (std::exchange(after, "&after=" + last.id) == after)
      throw Trouble{"its list of batches does not end."};
  }
}

void BatchRunner::collect(const Batch& batch, const Endpoint& endpoint) {
  auto remote =
      providers::read_batch(call(endpoint, api_request(endpoint, "GET", "/batches/" + batch.remote_id)));
  if (!remote.has_ended) return;
  std::map<std::int64_t, http::Response> responses;
  for (const std::string& file : remote.result_files) {
    providers::read_batch_results(call(endpoint, api_request(endpoint, "GET", "/files/" + file + "/content")),
                                  responses);
  }
  std::vector<store::LineResult> results;
  for (const store::SentLine& line : store::lines_of(db_, batch)) {
    const auto response = responses.find(line.call);
    results.push_back(response == responses.end() ? store::LineResult{line.call}
                                                  : result_of(batch, endpoint, line, response->second));
  }
  store::end_batch(db_, batch, results);
  log::info("endpoint {}: batch {} ended with {} of {} requests run", endpoint.name, batch.remote_id,
            responses.size(), results.size());
  if (!remote.failure.empty()) {
    // Providers also refuse a batch while earlier ones fill their queue, and that passes.
    const bool is_queue_full = text::contains(text::ascii_lower(remote.failure), "token limit");
    refusals_[endpoint.name] = {{"the provider refused it: " + remote.failure, !is_queue_full},
                                runs_after_refusal};
  }
  // Providers cap an account's files. One that stays behind does no other harm.
  remote.result_files.push_back(batch.file_id);
  for (const std::string& file : remote.result_files) {
    fetch_(api_request(endpoint, "DELETE", "/files/" + file), call_options(endpoint));
  }
}

store::LineResult BatchRunner::result_of(const Batch& batch, const Endpoint& endpoint,
                                         const store::SentLine& line, const http::Response& response) {
  const std::int64_t now = std::time(nullptr);
  providers::Reply reply = providers::read_reply(endpoint, response, line.input_tokens, now);
  const asking::LedgerEntry spent{line.call,
                                  quota::day_name(quota::local_time(settings_.time_zone, now)),
                                  batch.endpoint,
                                  batch.model,
                                  line.topic,
                                  std::string(name_of(reply.cause)),
                                  true,
                                  reply.usage,
                                  price_of(reply.usage, endpoint.prices) * endpoint.batch_price_factor};
  if (reply.cause != providers::Cause::money && reply.cause != providers::Cause::rate_limit) {
    return {line.call, spent, std::move(reply.content)};
  }
  refusals_[endpoint.name] = {trouble_from(reply), runs_after_refusal};
  return {line.call, spent};
}

std::string BatchRunner::call(const Endpoint& endpoint, http::Request request) {
  http::CallOptions options = call_options(endpoint);
  options.max_body_bytes = 64 << 20;
  options.at_most_once = request.method == "POST";
  http::Response response = fetch_(std::move(request), std::move(options));
  if (!response.ok()) throw trouble_from(providers::read_error(endpoint, response));
  return std::move(response.body);
}

}  // namespace winnow::llm
