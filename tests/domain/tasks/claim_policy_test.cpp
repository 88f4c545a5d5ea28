#include "domain/tasks/claim_policy.hpp"

#include <catch2/catch.hpp>

#include <deque>
#include <random>

namespace winnow {
namespace {

using namespace std::chrono_literals;

const std::vector<TaskKind> all_kinds(task_kinds().begin(), task_kinds().end());

/// The claimer's loop, over tasks that wait in memory.
struct SimulatedClaimer {
  void claim(TaskKind kind, bool on_timer) {
    const std::size_t rows = policy.rows_to_claim(kind, SIZE_MAX, on_timer, now);
    if (rows == 0) return;
    std::deque<Claim>& tasks = waiting[kind];
    if (policy.must_peek(kind) && tasks.empty()) return policy.note_empty_peek(kind, now, now + 1ms);
    std::size_t taken = 0;
    std::size_t group = SIZE_MAX;
    std::vector<std::int64_t> reserved;
    for (; taken < rows && !tasks.empty(); ++taken, tasks.pop_front()) {
      const Claim& task = tasks.front();
      if (book.in_flight() >= group_limit(task.crashes)) reserved = {task.subject};
      group = std::min(group, group_limit(task.crashes));
      if (book.in_flight() >= group) break;
      book.add(task);
      in_flight.push_back(task);
    }
    policy.note_claim(kind, taken < rows, reserved);
  }

  ClaimPolicy::Time now{1h};
  ClaimBook book;
  ClaimPolicy policy{book};
  PerKind<std::deque<Claim>> waiting{};
  std::vector<Claim> in_flight;
};

TEST_CASE("every task is claimed within the limits, while one kind floods the others") {
  const unsigned seed = GENERATE(range(0U, 10U));
  CAPTURE(seed);
  std::mt19937 random(seed);
  SimulatedClaimer claimer;
  const TaskKind flood = all_kinds[seed % all_kinds.size()];
  std::int64_t last_subject = 0;
  std::size_t left = 0;
  for (const TaskKind kind : all_kinds) {
    claimer.book.set_capacity(kind, 1 + random() % 30);
    for (int row = 0; row < 40 && kind != flood; ++row, ++left)
      claimer.waiting[kind].push_back(
          {.kind = kind, .subject = ++last_subject, .crashes = random() % 10 == 0 ? 5 : 0});
  }

  for (int step = 0; left > 0; ++step, claimer.now += 10ms) {
    REQUIRE(step < 20'000);
    while (claimer.waiting[flood].size() < 100) claimer.waiting[flood].push_back({flood, ++last_subject});
    const TaskKind paused = all_kinds[step / 100 % all_kinds.size()];
    const bool pauses = paused != flood && step < 500;
    for (const TaskKind kind : all_kinds) {
      const std::size_t before = claimer.book.in_flight(kind);
      const bool is_paused = pauses && kind == paused;
      claimer.policy.set_pause(kind, is_paused ? std::optional(claimer.now + 1s) : std::nullopt);
      claimer.claim(kind, step % 25 == 0);
      REQUIRE(claimer.book.in_flight(kind) <= (is_paused ? before : claimer.book.capacity(kind)));
    }
    const bool has_suspect = std::ranges::count(claimer.in_flight, 5, &Claim::crashes) > 0;
    REQUIRE((!has_suspect || claimer.in_flight.size() == 1));
    std::erase_if(claimer.in_flight, [&](const Claim& claim) {
      if (random() % 4 != 0) return false;
      if (claim.kind != flood) --left;
      return claimer.book.remove(claim);
    });
  }
}

TEST_CASE("between ticks credit gathers to a quarter, and an empty kind is peeked at seldom") {
  SimulatedClaimer claimer;
  auto& [now, book, policy, waiting, in_flight] = claimer;
  const TaskKind busy = all_kinds.front();
  const TaskKind empty = all_kinds.back();
  for (const TaskKind kind : {busy, empty}) book.set_capacity(kind, 100);
  for (std::int64_t subject = 0; subject < 76; ++subject) book.add({busy, subject});
  CHECK(policy.rows_to_claim(busy, SIZE_MAX, false, now) == 0);
  CHECK(policy.rows_to_claim(busy, SIZE_MAX, true, now) == 24);
  CHECK(policy.rows_to_claim(busy, 5, true, now) == 5);
  book.remove({busy, 0});
  CHECK(policy.rows_to_claim(busy, SIZE_MAX, false, now) == 25);

  policy.note_empty_peek(empty, now, now + 30ms);
  CHECK(policy.rows_to_claim(empty, SIZE_MAX, true, now + 299ms) == 0);
  CHECK(policy.rows_to_claim(empty, SIZE_MAX, false, now + 300ms) == 100);
}

TEST_CASE("a claim goes on where the last one ended, until a tick or the end of the backlog") {
  SimulatedClaimer claimer;
  auto& [now, book, policy, waiting, in_flight] = claimer;
  const TaskKind kind = all_kinds.front();
  book.set_capacity(kind, 100);
  const auto start_of_next = [&](bool ran_dry, bool on_timer) {
    claimer.policy.note_claim(kind, ran_dry, {}, 7);
    claimer.policy.rows_to_claim(kind, SIZE_MAX, on_timer, claimer.now);
    return claimer.policy.queue(kind).resume_after;
  };
  CHECK_FALSE(start_of_next(false, false));
  book.add({kind, 7});
  CHECK(start_of_next(false, false) == 7);
  CHECK_FALSE(start_of_next(false, true));
  CHECK_FALSE(start_of_next(true, false));
}

}  // namespace
}  // namespace winnow
