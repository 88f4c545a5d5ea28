#pragma once

#include <deque>
#include <functional>
#include <list>

#include "domain/extraction/inquiry.hpp"

namespace winnow::extraction {

/// Gathers inquiries into packs. A full pack goes at once. A partial one waits only while more is
/// likely to come: a tenth of a second, or for as long as the work that feeds its topic flows.
class Packer {
 public:
  struct Queue;

  /// What an endpoint takes now.
  struct Room {
    prompts::Limits limits;
    PerKind<std::size_t> fresh{};  ///< The most members in a pack of new questions. 0 takes none.
    PerKind<std::size_t> again{};  ///< The same, for those that go again.
  };

  void add(Inquiry* inquiry, double now);

  /// These go again by themselves, ahead of fresh work.
  void add_again(Pack pack, double not_before);

  /// The same for one inquiry, which joins any that were added at the same moment.
  void join_again(Inquiry* inquiry, double now);

  /// The queue whose turn it is among those with a pack ready, or null. `next_due` is lowered to when one
  /// will be ready.
  Queue* ready(const Room& room, double now, double& next_due);

  /// The pack that `take` would remove.
  static Pack peek(const Queue& queue, const Room& room, double now);

  /// Returns whether they were new questions.
  bool take(Queue& queue, std::size_t count, const Room& room, double now);

  /// Whether no more rows will come, so that the last packs need not wait for them.
  void set_ending(bool is_ending) { is_ending_ = is_ending; }

  /// Whether no rows wait for credit, so that the end of a call brings no more.
  void set_dry(TaskKind kind, bool is_dry) { kinds_[kind].is_dry = is_dry; }

  /// For a pack that was taken.
  void call_ended(TaskKind kind, std::size_t members, double now);

  /// Removes every waiting inquiry of that kind that was asked before `time`.
  Pack remove_older_than(TaskKind kind, double time);

  std::size_t waiting(TaskKind kind) const;
  bool has_fresh(TaskKind kind) const;
  std::size_t rows_in_calls(TaskKind kind) const { return kinds_[kind].rows_in_calls; }

  struct Queue {
    struct Again {
      Pack pack;
      double not_before;
    };

    const prompts::Topic* topic;
    TaskKind kind;
    std::deque<Inquiry*> fresh;
    std::deque<Again> again;  ///< Soonest first.
    double last_added_at = 0;
  };

 private:
  struct Activity {
    std::size_t calls = 0;
    std::size_t rows_in_calls = 0;
    double last_taken_at = -1e9;
    double last_full_at = -1e9;
    double last_ended_at = -1e9;
    bool is_dry = false;
  };

  Queue& queue_of(const Inquiry& inquiry);
  double fresh_due_at(const Queue& queue, const Room& room) const;

  std::list<Queue> queues_;
  PerKind<Activity> kinds_{};
  bool is_ending_ = false;
};

std::vector<prompts::Question> questions_of(const Pack& pack);

}  // namespace winnow::extraction
