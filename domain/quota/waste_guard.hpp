#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "domain/providers/cause.hpp"
#include "domain/quota/waste_account.hpp"

namespace winnow::quota {

/// Keeps one kind of question, at one endpoint, from costing much more than its answers are worth.
///
/// It keeps a balance in rows: each answer earns a quarter, and each question that was asked in vain costs
/// one or more. When that is overdrawn, questions go singly, and packs are tried again later. When it is
/// overdrawn even then, the kind pauses, and from time to time one real question tries the model again.
/// Only a few calls are in flight until answers come back, so that little is spent before it can tell.
/// Asking singly has its price too, so it also pauses when a WasteAccount of the real costs is overdrawn.
class WasteGuard {
 public:
  /// Tells a call that was sent under the present pack size from one that says nothing about it.
  using Ticket = std::size_t;

  struct Result {
    std::size_t sent = 0;
    std::size_t answered = 0;
    std::size_t failed = 0;   ///< Not those that had failed alone before: the row is then the likelier cause.
    double cost_of_each = 1;  ///< Against a row's cost in a healthy call.
    bool is_paid = true;
    bool is_first_try = true;  ///< A pack as the packer made it, and no piece of one that failed.
    providers::Cause cause = providers::Cause::none;
    Reason reason;
  };

  /// `most` is the size that the settings allow.
  std::size_t pack_size(std::size_t most) const { return std::min(most, reduced_size_.value_or(most)); }

  bool packs() const { return size() > 1; }

  bool has_room(double now) const;
  Ticket start(std::size_t most);
  void abandon(Ticket ticket);

  /// Returns whether it has cut the packs down, for the first time since they were whole.
  bool finish(Ticket ticket, const Result& result, double now);

  /// A question that is known to be sound has failed.
  void canary_failed(const Result& result, double now);

  /// For an answer that came in a provider's batch.
  void count_batch_answer();

  /// Books what a call cost, after `finish` or `canary_failed`.
  void charge(const WasteAccount::Entry& entry, double now);

  /// Counts a row that fails alone while others are answered. True while such rows are rare. If they are
  /// many, or nothing real has been answered, it is the endpoint's fault for certain.
  bool is_rare(bool was_counted_before);

  /// From a pause until the next answer.
  bool is_failing() const { return is_failing_; }
  double paused_for(double now) const { return std::max(paused_until_ - now, 0.0); }
  bool needs_person() const;
  const Reason& reason() const { return reason_; }

 private:
  std::size_t size() const { return pack_size(full_size_); }
  double overdraft() const;
  void count_good_rows(std::size_t rows);
  void resize(std::size_t size);
  void pause(const Result& result, double now);

  std::size_t full_size_ = 1;
  std::optional<std::size_t> reduced_size_;
  std::optional<std::size_t> last_good_size_;  ///< While a larger one is on trial.
  std::size_t failed_trials_ = 0;

  // Since the size last changed.
  Ticket ticket_ = 0;
  double balance_ = 0;
  std::size_t in_flight_ = 0;
  std::size_t good_calls_ = 0;
  std::size_t good_rows_ = 0;

  double answered_rows_ = 0;
  double failing_rows_ = 0;

  WasteAccount account_;
  Reason last_failure_;

  bool is_failing_ = false;
  std::size_t pauses_ = 0;  ///< Since the balance was last out of debt.
  double paused_until_ = 0;
  providers::Cause cause_ = providers::Cause::none;
  Reason reason_;
};

}  // namespace winnow::quota
