#include <fmt/core.h>

#include "domain/extraction/dispatcher.hpp"

// What the Dispatcher does with the store's and the workers' replies.
namespace winnow::extraction {
namespace {

using providers::Cause;

outcome::Deferred until_batch_ends(std::int64_t batch) {
  return {std::nullopt, batch_wait_name(batch)};
}

}  // namespace

void Dispatcher::on(const Found& found, const Moment& now) {
  Commit record{next_id(now)};
  for (const auto& known : inquiries_.match(found)) {
    if (known.batched != nullptr) {
      collect(known, record, now);
    } else if (known.answer != nullptr &&
               inquiries_.answer(*known.inquiry, *known.answer, *known.model, now.seconds)) {
      continue;
    } else if (is_under_suspicion(known.inquiry->failures)) {
      packer_.add_again({known.inquiry}, now.seconds);
    } else {
      packer_.add(known.inquiry, now.seconds);
    }
  }
  if (!record.used_results.empty()) commit(std::move(record));
}

void Dispatcher::collect(const Inquiries::Known& known, Commit& record, const Moment& now) {
  Inquiry& inquiry = *known.inquiry;
  const BatchResult& result = *known.batched;
  if (!result.reply) return inquiries_.defer(inquiry, until_batch_ends(result.batch));
  const std::string key = inquiry.question.cache_key(*known.model);
  record.used_results.push_back(key);
  auto verdict = prompts::split_member(inquiry.question, result.place, result.limits, *result.reply);
  if (auto* accepted = std::get_if<prompts::Accepted>(&verdict)) {
    record.answers[key] = accepted->text;
    for (std::size_t lane = 0; lane < router_.size(); ++lane) {
      if (router_[lane].endpoint().model == *known.model)
        router_[lane].guard(inquiry.kind()).count_batch_answer();
    }
    collected_[record.id].push_back({&inquiry, std::move(accepted->text), *known.model});
    return;
  }
  if (auto* incomplete = std::get_if<prompts::Incomplete>(&verdict)) inquiry.question = incomplete->question;
  // Live, because finding out what went wrong would take days of batches.
  packer_.join_again(&inquiry, now.seconds);
}

void Dispatcher::on(CallEnded ended, const Moment& now) {
  const auto found = flights_.find(ended.id);
  if (found == flights_.end() || found->second.ended) return;
  Flight& flight = found->second;
  const providers::Endpoint& endpoint = router_[flight.lane].endpoint();
  const providers::Reply& reply = ended.reply;
  if (const auto warning = tunings_[flight.lane].learn(reply, flight.input_tokens)) {
    host_.warn(fmt::format("endpoint {}: {}", endpoint.name, *warning));
  }

  Commit record{ended.id};
  for (std::size_t index = 0; index < std::min(ended.verdicts.size(), flight.members.size()); ++index) {
    if (const auto* accepted = std::get_if<prompts::Accepted>(&ended.verdicts[index])) {
      record.answers[flight.members[index].cache_key] = accepted->text;
    }
  }
  // An outage that cost nothing is no part of any row's story.
  const bool is_paid = reply.usage.total() > 0;
  if (!is_paid && action_for(reply.cause, 1) != providers::Action::fail_row) flight.members.clear();
  record.spent = ledger_entry(ended.id, now.local, endpoint, flight.topic, reply);
  record.spent->members = std::move(flight.members);
  commit(std::move(record));
  if (!is_paid && gives_way(flight, reply, now)) return call_returned(ended.id, now);
  flight.ended = std::move(ended);
  if (!is_paid) settle(std::move(flights_.extract(found).mapped()), now);
}

// If later calls avoid what failed this one, neither its rows nor the endpoint are at fault.
bool Dispatcher::gives_way(const Flight& flight, const providers::Reply& reply, const Moment& now) {
  if (reply.cause == Cause::too_long)
    return tunings_[flight.lane].limits().context_tokens < flight.context_tokens;
  quota::EndpointLimiter& lane = router_[flight.lane];
  providers::Concessions& concessions = tunings_[flight.lane].concessions();
  const std::size_t calls = lane.max_concurrency();
  const std::size_t made = concessions.all().size();
  const bool helps = reply.concession
                         ? concessions.make(*reply.concession, flight.concessions)
                         : reply.cause == Cause::crowded && lane.thin_out(*flight.permit, now.seconds);
  if (concessions.all().size() > made)
    host_.warn(fmt::format("endpoint {}: {}.", lane.endpoint().name, describe(concessions.all().back())));
  if (lane.max_concurrency() < calls) {
    host_.warn(fmt::format("endpoint {}: its calls share one context, so it gets only {} at once.",
                           lane.endpoint().name, lane.max_concurrency()));
  }
  return helps;
}

void Dispatcher::on(const Committed& recorded, const Moment& now) {
  if (uncommitted_.erase(recorded.id) == 0) return;
  if (const auto node = collected_.extract(recorded.id)) {
    for (const auto& [inquiry, answer, model] : node.mapped()) {
      if (!inquiries_.answer(*inquiry, answer, model, now.seconds)) packer_.join_again(inquiry, now.seconds);
    }
  }
  const auto node = flights_.extract(recorded.id);
  if (!node) return;
  Flight& flight = node.mapped();
  if (flight.permit) return settle(std::move(flight), now);
  spending_.budget.settle(flight.reserved, flight.reserved);
  spending_.may_return = true;
  packer_.call_ended(flight.kind, flight.pack.size(), now.seconds);
  for (Inquiry* inquiry : flight.pack) inquiries_.defer(*inquiry, until_batch_ends(recorded.batch));
}

void Dispatcher::call_lost(std::int64_t id, const Moment& now) {
  if (const auto reserved = send_again(id, now)) spending_.budget.presume_spent(*reserved);
}

void Dispatcher::call_returned(std::int64_t id, const Moment& now) {
  if (const auto reserved = send_again(id, now)) spending_.budget.settle(*reserved, {});
}

std::optional<quota::Cost> Dispatcher::send_again(std::int64_t id, const Moment& now) {
  const auto found = flights_.find(id);
  if (found == flights_.end() || found->second.ended) return std::nullopt;
  Flight flight = std::move(flights_.extract(found).mapped());
  router_[flight.lane].abandon(*flight.permit, now.seconds);
  if (flight.ticket) router_[flight.lane].guard(flight.kind).abandon(*flight.ticket);
  if (!flight.pack.empty()) packer_.call_ended(flight.kind, flight.pack.size(), now.seconds);
  packer_.add_again(std::move(flight.pack), now.seconds);
  return flight.reserved;
}

void Dispatcher::settle(Flight flight, const Moment& now) {
  const providers::Endpoint& endpoint = router_[flight.lane].endpoint();
  const auto& [id, reply, verdicts] = *flight.ended;
  if (reply.may_be_billed) {
    spending_.budget.presume_spent(flight.reserved);
  } else {
    spending_.budget.settle(flight.reserved, {price_of(reply.usage, endpoint.prices), reply.usage.total()});
  }
  if (!flight.pack.empty()) packer_.call_ended(flight.kind, flight.pack.size(), now.seconds);
  if (!reply.ok() && !flight.pack.empty() && reply.cause != Cause::rate_limit) {
    probes_[flight.lane].like = flight.pack.front()->question;
  }
  note_end(flight.lane, *flight.permit, reply, now);

  Pack failed;
  std::size_t answered = 0;
  std::size_t useful = 0;
  Retries::Failure failure{flight.lane, reply.cause, reply.reason};
  for (std::size_t index = 0; index < flight.pack.size(); ++index) {
    Inquiry* inquiry = flight.pack[index];
    const prompts::Verdict* verdict = reply.ok() ? &verdicts[index] : nullptr;
    const auto* accepted = std::get_if<prompts::Accepted>(verdict);
    // A row that left its pack has been credited with all that it would have cost there.
    const bool was_credited = inquiry->failures.is_incomplete && flight.was_cut_down;
    if (const auto* incomplete = std::get_if<prompts::Incomplete>(verdict)) {
      useful += was_credited ? 0 : 1;
      inquiry->failures.is_incomplete = true;
      inquiry->question = incomplete->question;
      packer_.add(inquiry, now.seconds);
    } else if (accepted != nullptr &&
               inquiries_.answer(*inquiry, accepted->text, endpoint.model, now.seconds)) {
      ++answered;
      useful += was_credited ? 0 : 1;
    } else {
      failed.push_back(inquiry);
      const auto* rejected = std::get_if<prompts::Rejected>(verdict);
      if (reply.ok())
        failure = {flight.lane, Cause::unusable,
                   failed_reply(Cause::unusable, rejected != nullptr ? rejected->reason : "").reason};
    }
  }
  weigh(flight, answered, failed, failure, now.seconds);
  charge(flight, useful, now.seconds);
  if (failure.cause == Cause::none) {
    for (const auto& suspect :
         retries_.witness(flight.lane, flight.kind, flight.permit->sent_at, now.seconds))
      convict(suspect, now.seconds);
  }
  retries_.add(std::move(failed), flight.pack.size(), std::move(failure), now.seconds);
  release_suspects(flight.lane, flight.kind, now);
}

void Dispatcher::note_end(std::size_t index, const quota::EndpointLimiter::Permit& permit,
                          const providers::Reply& reply, const Moment& now) {
  quota::EndpointLimiter& lane = router_[index];
  const bool was_open = lane.breaker().is_open();
  const bool was_reported = lane.breaker().is_confirmed();
  lane.finish(permit, reply, now.seconds);
  if (was_open && permit.is_probe && lane.breaker().is_open()) retries_.clear(index, now.seconds);
  if (was_reported == lane.breaker().is_confirmed() || router_.size() == 1) return;
  host_.warn(fmt::format("endpoint {}: {}", lane.endpoint().name,
                         was_reported ? "it works again." : lane.breaker().reason()));
}

void Dispatcher::commit(Commit record) {
  uncommitted_.emplace(record.id, record);
  host_.record(std::move(record));
}

}  // namespace winnow::extraction
