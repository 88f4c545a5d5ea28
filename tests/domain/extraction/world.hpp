#pragma once

#include <catch2/catch.hpp>
#include <functional>
#include <set>

#include "domain/extraction/dispatcher.hpp"
#include "domain/jobs/questions/topics.hpp"
#include "domain/providers/provider.hpp"
#include "domain/tasks/set_aside.hpp"

namespace winnow::test {

/// A Dispatcher with a simulated store, provider and clock. It checks on every step that each row has one
/// outcome, and that no answer is used before it is stored.
class World : extraction::Host {
 public:
  using Cause = providers::Cause;

  static constexpr providers::Prices usual_prices{2, 0.04, 2, 8};

  std::vector<providers::Endpoint> endpoints{providers::endpoint_for("deepseek")};
  quota::Cost budget;
  std::size_t duties = 1;  ///< Of each posting. Forty make it as long as a real one.
  double latency = 1;
  double timeout = 2;
  std::string posting_answer = R"({"category":9999,"sections":"dr"})";
  std::string skills_answer = R"({"pool":[]})";
  std::function<Cause(const extraction::Call&)> fault = [](const auto&) { return Cause::none; };
  std::function<bool(const prompts::Question&)> is_dropped = [](const auto&) { return false; };

  std::vector<extraction::Call> calls;
  std::map<std::int64_t, Outcome::Result> outcomes;
  std::map<std::string, std::string> cache;
  std::map<std::string, quota::Cost> ledger;
  std::optional<quota::Stall> paused;  ///< Of postings.
  std::optional<quota::Stall> skills_paused;
  bool caches_prefix = true;
  double spent = 0;  ///< At usual prices.
  double tokens = 0;
  std::size_t in_flight = 0;

  static const prompts::Topics& topics() {
    static const prompts::Topics all(std::make_shared<const Dictionaries>(starter_entries()));
    return all;
  }

  extraction::Dispatcher& dispatcher() {
    if (!dispatcher_)
      dispatcher_.emplace(extraction::DispatcherOptions{endpoints, budget}, static_cast<Host&>(*this));
    return *dispatcher_;
  }

  void ask(std::int64_t row, const std::string& title, Claim claim = {}) {
    outcomes.erase(row);
    claim.subject = row;
    PreparedPosting posting{.title = title, .segments = {{""}, {"有相关经验"}}};
    for (std::size_t line = 0; line < duties; ++line)
      posting.segments[0].text += "负责日常工作和部门交办的事务";
    dispatcher().ask(claim, topics().postings->question(posting), now());
  }

  /// Rows 1 to `count`, titled "岗位1号" and so on.
  void ask_many(int count) {
    for (int row = 1; row <= count; ++row) ask(row, "岗位" + std::to_string(row) + "号");
  }

  /// As the claimer does, it brings deferred rows back when they are due, unless work is held.
  void run(double seconds) {
    for (const double end = clock_ + seconds; clock_ < end;) {
      const bool is_held = paused && paused->holds_work;
      for (const std::int64_t row : is_held ? std::vector<std::int64_t>() : rows_with<outcome::Deferred>()) {
        const int times = times_set_aside(std::get<outcome::Deferred>(outcomes.at(row)).waits_on);
        if (due_at_[row] <= clock_) ask(row, "岗位" + std::to_string(row) + "号", {.times_set_aside = times});
      }
      const double wake = std::min(end, clock_ + std::max(dispatcher().advance(now()), 1e-3));
      clock_ = events_.empty() ? wake : std::min(wake, events_.begin()->first);
      while (!events_.empty() && events_.begin()->first <= clock_)
        events_.extract(events_.begin()).mapped()();
    }
  }

  template <class Result>
  std::vector<std::int64_t> rows_with() const {
    std::vector<std::int64_t> rows;
    for (const auto& [row, result] : outcomes) {
      if (std::holds_alternative<Result>(result)) rows.push_back(row);
    }
    return rows;
  }

  void freeze(double seconds) { clock_ += seconds; }

  std::size_t written() const { return rows_with<outcome::Done>().size(); }

  quota::Moment now() const {
    const auto unix_ms = static_cast<std::int64_t>((monday + clock_) * 1'000);
    return {clock_, unix_ms, unix_ms / 1'000};
  }

 private:
  static constexpr double monday = 1'799'020'800;  // 2027-01-04 00:00

  void after(double delay, std::function<void()> event) { events_.emplace(clock_ + delay, std::move(event)); }

  void send(extraction::Call call) override {
    extraction::CallEnded ended{call.id, providers::failed_reply(fault(call), "simulated")};
    if (ended.reply.ok() || action_for(ended.reply.cause, 1) == providers::Action::ask_again) {
      const prompts::Request& prompt = call.prompt;
      const auto output =
          ended.reply.cause == Cause::cut_short ? prompt.max_output_tokens : prompt.expected_output_tokens;
      const auto input = static_cast<std::int64_t>(prompt.input_tokens);
      const auto cached = static_cast<std::int64_t>(caches_prefix ? prompt.system_tokens : 0);
      ended.reply.usage = {.input = input, .cached = cached, .output = static_cast<std::int64_t>(output)};
      spent += price_of(ended.reply.usage, usual_prices);
      tokens += ended.reply.usage.total();
    }
    for (const auto& question : ended.reply.ok() ? call.questions : std::vector<prompts::Question>()) {
      const std::string& answer = question.topic().traits.name == "skills" ? skills_answer : posting_answer;
      const bool drops = call.questions.size() > 1 && is_dropped(question);
      ended.verdicts.push_back(drops ? prompts::Verdict(prompts::Rejected{"missing"})
                                     : prompts::Accepted{answer});
    }
    calls.push_back(std::move(call));
    ++in_flight;
    const bool hangs = ended.reply.cause == Cause::timeout;
    ended.reply.may_be_billed = hangs;
    after(hangs                           ? timeout
          : ended.reply.usage.total() > 0 ? latency
                                          : 0.05,
          [this, ended] {
            --in_flight;
            dispatcher().on(ended, now());
          });
  }

  void look_up(extraction::Lookup lookup) override {
    after(0.002, [this, lookup] { dispatcher().on(extraction::Found{lookup.keys, cache}, now()); });
  }

  void record(extraction::Commit record) override {
    after(0.01, [this, record] {
      cache.insert(record.answers.begin(), record.answers.end());
      if (record.spent) ledger[record.spent->day] += {record.spent->money, record.spent->usage.total()};
      dispatcher().on(extraction::Committed{record.id}, now());
    });
  }

  void bid(extraction::Bid bid) override {
    after(0.002, [this, bid] {
      dispatcher().on(
          extraction::Grant{.id = bid.id, .taken = bid.hold ? ledger[bid.hold->day] : quota::Cost()}, now());
    });
  }

  void conclude(Outcome outcome) override {
    if (const auto* extracted = product_of<outcome::Extracted>(outcome.result)) {
      titles_written_.insert(extracted->job.title);
      REQUIRE(titles_written_.size() <= cache.size());
    }
    if (const auto* deferred = std::get_if<outcome::Deferred>(&outcome.result))
      due_at_[outcome.claim.subject] = clock_ + std::chrono::duration<double>(deferred->wait.value()).count();
    REQUIRE(outcomes.emplace(outcome.claim.subject, std::move(outcome.result)).second);
  }

  void pause(TaskKind kind, const std::optional<quota::Stall>& stall) override {
    if (kind == kinds::posting) paused = stall;
    if (kind == kinds::skills) skills_paused = stall;
  }

  void want(TaskKind /*kind*/, std::size_t /*rows*/) override {}
  void warn(const std::string& /*message*/) override {}

  std::optional<extraction::Dispatcher> dispatcher_;
  std::multimap<double, std::function<void()>> events_;
  std::set<std::string> titles_written_;
  std::map<std::int64_t, double> due_at_;
  double clock_ = 0;
};

}  // namespace winnow::test
