#include "domain/jobs/eval/forecast.hpp"

#include "domain/quota/calendar.hpp"

namespace winnow::eval {
namespace {

/// Most providers cache no shorter prefix, and count it in whole blocks.
constexpr std::size_t shortest_cached_prefix = 1'024;
constexpr std::size_t cache_block = 128;
constexpr std::int64_t requests_before_a_hit = 2;

std::size_t hash_of(const std::string& text) {
  return std::hash<std::string>{}(text);
}

}  // namespace

void add_usage(providers::Usage& total, const providers::Usage& more) {
  total.input += more.input;
  total.cached += more.cached;
  total.cache_writes += more.cache_writes;
  total.output += more.output;
}

void Spending::add(const Spending& other) {
  questions += other.questions;
  shared += other.shared;
  requests += other.requests;
  add_usage(usage, other.usage);
}

Forecast::Forecast(Setup setup) : setup_(std::move(setup)), room_{setup_.limits} {
  room_.fresh.fill(SIZE_MAX);
}

void Forecast::add_posting(const RawPosting& raw, const std::string& source) {
  const auto admitted = setup_.screen(raw, source);
  if (!admitted) {
    ++discarded_;
    return;
  }
  const Dictionaries& dictionaries = *setup_.topics->dictionaries;
  const auto posting = prepare_posting(admitted->raw, dictionaries, admitted->options);
  const auto question = setup_.topics->postings->question(posting, admitted->options);
  auto step = add(question);
  if (!step) {
    Reading reading = read_builtin(posting, dictionaries);
    if (const auto leaves = dictionaries.category_leaves(); !reading.category_id && !leaves.empty())
      reading.category_id = leaves[hash_of(posting.title) % leaves.size()]->id;  // A model must choose.
    step = setup_.topics->postings->after(question, reading, setup_.model);
  }
  if (const auto* follow_up = std::get_if<prompts::Question>(&*step)) {
    add(*follow_up);
    step = follow_up->topic().without_answer(*follow_up).value();
  }
  const auto* extracted = product_of<outcome::Extracted>(std::get<Outcome::Result>(*step));
  if (extracted == nullptr) return;
  const auto& name = extracted->job.company.short_name;
  if (companies_.insert(hash_of(company_key(name))).second &&
      !(setup_.has_company && setup_.has_company(name)))
    add_company(name);
}

void Forecast::add_company(const std::string& short_name) {
  const prompts::Step step = jobs::enrich({short_name}, *setup_.topics);
  if (const auto* question = std::get_if<prompts::Question>(&step);
      question != nullptr && setup_.company_profiles)
    add(*question);
}

std::optional<prompts::Step> Forecast::add(const prompts::Question& question) {
  const auto key = question.cache_key(setup_.model);
  const auto stored = setup_.stored ? setup_.stored(key) : std::nullopt;
  auto step = stored ? step_after(question, *stored, setup_.model) : std::nullopt;

  Spending& spending = spending_[question.topic().traits.name];
  ++spending.questions;
  if (step || !asked_.insert(hash_of(key)).second) {
    ++spending.shared;
  } else {
    packer_.add(&waiting_.emplace_back(extraction::Inquiry{.question = question}), 0);
    send_packs(0);
  }
  return step;
}

// No time passes until the end, so only full packs go before it.
void Forecast::send_packs(double now) {
  double next_due = 0;
  while (auto* queue = packer_.ready(room_, now, next_due)) {
    const extraction::Pack pack = extraction::Packer::peek(*queue, room_, now);
    const auto request = request_for(extraction::questions_of(pack), setup_.limits);
    Spending& spending = spending_[queue->topic->traits.name];
    if (spending.requests >= requests_before_a_hit && request.system_tokens >= shortest_cached_prefix)
      spending.usage.cached +=
          static_cast<std::int64_t>(request.system_tokens - request.system_tokens % cache_block);
    ++spending.requests;
    spending.usage.input += static_cast<std::int64_t>(request.input_tokens);
    spending.usage.output += static_cast<std::int64_t>(request.expected_output_tokens);
    packer_.take(*queue, pack.size(), room_, now);
    waiting_.remove_if([&](const auto& inquiry) { return std::ranges::count(pack, &inquiry) > 0; });
  }
}

std::map<std::string_view, Spending> Forecast::finish() {
  send_packs(quota::seconds_a_day);
  return spending_;
}

}  // namespace winnow::eval
