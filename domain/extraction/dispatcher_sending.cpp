#include <algorithm>

#include "domain/errors.hpp"
#include "domain/extraction/dispatcher.hpp"
#include "domain/providers/request.hpp"

// How the Dispatcher turns waiting inquiries into calls and batch lines.
namespace winnow::extraction {
namespace {

constexpr std::size_t most_uncommitted_lines = 64;
// Real work is a free witness, so a canary waits this long for some to go out.
constexpr double witness_patience_seconds = 5;

std::vector<Member> members_of(const Pack& pack, const Call& call) {
  std::vector<Member> members;
  members.reserve(pack.size());
  for (std::size_t index = 0; index < pack.size(); ++index) {
    members.push_back({pack[index]->kind(), pack[index]->askers.front().claim.subject,
                       call.prompt.shares[index], pack[index]->question.cache_key(call.endpoint->model),
                       call.prompt.places[index]});
  }
  return members;
}

Tuning::Cap cap_for(const Pack& pack) {
  if (!pack.front()->failures.needs_room) return Tuning::Cap::usual;
  const bool has_no_bound = pack.front()->question.topic().traits.has_unbounded_answers;
  return has_no_bound && pack.size() == 1 ? Tuning::Cap::whole : Tuning::Cap::doubled;
}

}  // namespace

void Dispatcher::send_probes(const Moment& now, double& next_due) {
  for (std::size_t index = 0; index < router_.size(); ++index) {
    quota::EndpointLimiter& lane = router_[index];
    if (!router_.is_within_hours(index, now)) {
      retries_.clear(index, now.seconds);
      continue;
    }
    const auto& suspects = retries_.suspects();
    const auto suspect = std::ranges::find_if(suspects, [&](const auto& each) {
      return each.failure.lane == index && lacks_witness(each, now.seconds);
    });
    const bool is_open = lane.breaker().is_open();
    if (lane.is_probing() || (!is_open && suspect == suspects.end())) continue;
    if (const double wait = lane.wait(now.seconds); wait > 0) {
      next_due = std::min(next_due, now.seconds + wait);
      continue;
    }
    if (!is_open) probes_[index].like = suspect->inquiry->question;
    // A throttled endpoint has no quota to spare, and throttling says nothing of a pack.
    const bool is_throttled = is_open && lane.breaker().cause() == providers::Cause::rate_limit;
    quota::Opening opening{index};
    opening.takes.fill(true);
    if (!is_throttled || !send_pack(opening, true, now, next_due)) send_canary(index, now);
  }
}

bool Dispatcher::lacks_witness(const Retries::Suspect& suspect, double now) const {
  const TaskKind kind = suspect.inquiry->kind();
  const bool work_flows =
      packer_.waiting(kind) > 0 && !router_[suspect.failure.lane].guard(kind).is_failing();
  if (work_flows && now - suspect.since < witness_patience_seconds) return false;
  return std::ranges::none_of(flights_, [&](const auto& entry) {
    const Flight& flight = entry.second;
    return flight.lane == suspect.failure.lane && flight.kind == kind && flight.permit &&
           flight.permit->sent_at >= suspect.since;
  });
}

bool Dispatcher::send_canary(std::size_t lane, const Moment& now) {
  Probe& probe = probes_[lane];
  const prompts::Topic& topic = probe.like.value().topic();
  auto call = render(lane, {topic.canary(*probe.like, probe.sent++)}, Tuning::Cap::doubled, true, now);
  if (!call) return false;
  const quota::Cost most = tunings_[lane].worst_cost(call->prompt);
  if (!spending_.reserve(most)) return false;
  launch(std::move(*call), {.lane = lane, .kind = topic.traits.kind, .topic = "probe", .reserved = most},
         true, now);
  return true;
}

Packer::Room Dispatcher::room_at(const quota::Opening& opening, bool in_batch, double now) const {
  const quota::EndpointLimiter& lane = router_[opening.lane];
  Packer::Room room{tunings_[opening.lane].limits()};
  for (const TaskKind kind : kinds_) {
    const quota::WasteGuard& guard = lane.guard(kind);
    if (!opening.takes[kind] || (!in_batch && !guard.has_room(now))) continue;
    const std::size_t size = guard.pack_size(SIZE_MAX);
    // In batch mode, only what must go again or try a failing model is sent live.
    if (in_batch == (lane.endpoint().batch && !guard.is_failing())) room.fresh[kind] = size;
    // A row that has failed before says less of the model than a new one.
    if (!in_batch && !(guard.is_failing() && packer_.has_fresh(kind))) room.again[kind] = size;
  }
  return room;
}

bool Dispatcher::send_pack(const quota::Opening& opening, bool as_probe, const Moment& now,
                           double& next_due) {
  if (spending_.has_refused()) return false;
  const std::size_t lane = opening.lane;
  const providers::Endpoint& endpoint = router_[lane].endpoint();
  Packer::Room room = room_at(opening, false, now.seconds);
  Packer::Queue* queue = packer_.ready(room, now.seconds, next_due);
  const bool in_batch = queue == nullptr && endpoint.batch && !as_probe;
  if (in_batch && uncommitted_.size() < most_uncommitted_lines) {
    room = room_at(opening, true, now.seconds);
    queue = packer_.ready(room, now.seconds, next_due);
  }
  if (queue == nullptr) return false;
  if (const double wait = in_batch ? 0 : router_[lane].wait(now.seconds); wait > 0) {
    is_paced_ |= router_[lane].finder().in_flight() < router_[lane].max_concurrency();
    next_due = std::min(next_due, now.seconds + wait);
    return false;
  }

  Pack pack = Packer::peek(*queue, room, now.seconds);
  auto call = render(lane, questions_of(pack), cap_for(pack), as_probe, now);
  if (!call) return false;
  quota::Cost most = tunings_[lane].worst_cost(call->prompt);
  if (in_batch) most.money *= endpoint.batch_price_factor;
  if (!spending_.reserve(most)) return false;
  const bool is_first_try = packer_.take(*queue, pack.size(), room, now.seconds);
  router_.charge(lane);
  Flight flight{.lane = lane,
                .kind = queue->kind,
                .pack = pack,
                .topic = std::string(queue->topic->traits.name),
                .members = members_of(pack, *call),
                .reserved = most,
                .is_first_try = is_first_try};
  if (in_batch) {
    gather(*call, std::move(flight));
  } else {
    quota::WasteGuard& guard = router_[lane].guard(flight.kind);
    flight.pack_size = prompts::pack_limit(pack.front()->question, room.limits);
    flight.was_cut_down = guard.pack_size(flight.pack_size) < flight.pack_size;
    flight.ticket = guard.start(flight.pack_size);
    launch(std::move(*call), std::move(flight), as_probe, now);
  }
  return true;
}

std::optional<Call> Dispatcher::render(std::size_t lane, std::vector<prompts::Question> questions,
                                       Tuning::Cap cap, bool is_probe, const Moment& now) {
  Call call{next_id(now), &router_[lane].endpoint(), std::move(questions), tunings_[lane].limits()};
  try {
    call.prompt = prompts::request_for(call.questions, call.limits);
  } catch (const UsageError& too_small) {
    probes_[lane].like = call.questions.front();
    note_end(lane, router_[lane].start(now.seconds, 0, 0, 0, is_probe),
             failed_reply(providers::Cause::settings, too_small.what()), now);
    return std::nullopt;
  }
  tunings_[lane].widen_cap(call.prompt, cap);
  call.concessions = tunings_[lane].concessions().all();
  return call;
}

void Dispatcher::launch(Call call, Flight flight, bool is_probe, const Moment& now) {
  const prompts::Request& prompt = call.prompt;
  if (!probes_[flight.lane].like) probes_[flight.lane].like = call.questions.front();
  flight.input_tokens = prompt.input_tokens;
  flight.own_input_tokens = prompt.input_tokens - prompt.system_tokens;
  flight.expected_output_tokens = prompt.expected_output_tokens;
  flight.context_tokens = call.limits.context_tokens;
  flight.concessions = call.concessions.size();
  flight.permit = router_[flight.lane].start(now.seconds, prompt.input_tokens, prompt.expected_output_tokens,
                                             prompt.max_output_tokens, is_probe);
  flights_.emplace(call.id, std::move(flight));
  host_.send(std::move(call));
}

void Dispatcher::gather(const Call& call, Flight flight) {
  const providers::Endpoint& endpoint = *call.endpoint;
  commit({.id = call.id,
          .line = BatchLine{call.id, endpoint.name, endpoint.model, flight.topic,
                            providers::chat_body(endpoint, call.prompt), call.limits,
                            call.prompt.input_tokens, flight.reserved, std::move(flight.members)}});
  flights_.emplace(call.id, std::move(flight));
}

}  // namespace winnow::extraction
