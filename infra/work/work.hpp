#pragma once

#include "domain/extraction/prompts/topic.hpp"
#include "infra/store/tasks/counters.hpp"
#include "infra/work/run_options.hpp"

// The registry of the kinds of work. A kind says how its rows are read, what each needs next, and how they
// are written. Claiming, credit, retries, the model's cache, quota and ledger, and recovery are the same for
// all.
namespace winnow {

struct Settings;

namespace gate {
class Gate;
}

namespace prompts {
struct Topics;
}

namespace learning {
struct Learned;
}

namespace records {
struct ExtractionContext;
}

/// The names of a kind's own queries, if its subjects have a status column that follows their tasks.
struct StatusQueries {
  const char* waiting;  ///< Subjects that have no task yet.
  const char* startable;
  const char* start;
  const char* held;  ///< Those still in progress, which it locks.
  const char* release;
  const char* park;
  const char* ours;
  const char* touch;
  const char* abandoned;
  const char* unpark = nullptr;
  const char* unset = nullptr;  ///< Those that wait because their status is NULL.
  const char* waiting_in_small_scope = nullptr;
};

/// What a row is checked against.
struct CheckContext {
  const Settings& settings;
  std::shared_ptr<const gate::Gate> gate;
  std::shared_ptr<const prompts::Topics> topics;  ///< Null if no model is asked.
  std::shared_ptr<const learning::Learned> learned;

  records::ExtractionContext for_extraction(const Claim& claim) const;
};

/// The outcomes of one kind that are committed together, while their claims stand.
struct Group {
  db::Connection& db;
  store::IdBlock& ids;
  const Settings& settings;
  std::vector<const Outcome*> done;
  store::Ids ended;  ///< Their subjects.
  std::map<std::pair<std::optional<std::chrono::milliseconds>, std::string>, store::Ids> deferred;
  std::set<std::int64_t> resumed;  ///< They keep their claims, and go on through `Work::resume`.

  /// By subject.
  template <class Product>
  std::map<std::int64_t, const Product*> products() const {
    std::map<std::int64_t, const Product*> found;
    for (const Outcome* each : done) {
      if (const auto* product = product_of<Product>(each->result)) found[each->claim.subject] = product;
    }
    return found;
  }
};

class Work {
 public:
  struct Traits {
    TaskKind kind;
    bool reads_dictionaries = false;
    bool needs_newest_rules = false;
    std::optional<StatusQueries> status;
    const char* due = "task_due";          ///< Its own query, if it can be limited to imported files.
    const char* pending = "task_pending";  ///< The same.
    const char* sizes = nullptr;           ///< The query for the bytes of its large rows, if it has any.
  };

  /// By subject: a row, or the Outcome::Result of one that needs no stage. A subject that is missing is done.
  using Rows = std::map<std::int64_t, std::any>;

  explicit Work(Traits chosen) : traits(chosen) {}
  virtual ~Work() = default;

  /// How many claims this run can use at first. Zero leaves the kind alone. The ai-caller and the pusher
  /// adjust it.
  virtual std::size_t capacity(const Settings& settings, const RunOptions& run) const;

  virtual Rows load(db::Connection& db, std::span<const Claim> claims, const store::Ids& ids) const = 0;

  /// Adds to the rows what only some rule bases need.
  virtual void load_for_rules(db::Connection& /*db*/, Rows& /*rows*/, const gate::Gate& /*gate*/) const {}

  /// On its stage's thread, with no I/O. It may note in the claim what it finds. The pusher does not call it.
  virtual prompts::Step check(Claim& /*claim*/, std::any& /*row*/, const CheckContext& /*against*/) const {
    return outcome::Done{};
  }

  /// What a row needs next after the commit in which `write` moved it from `ended` to `resumed`. No I/O.
  virtual prompts::Step resume(Outcome& outcome) const { return outcome.result; }

  /// The sink. It runs in the transaction that ends the tasks, before they end and then after. It may move
  /// subjects from `ended` to `deferred` or `resumed`.
  virtual void write(Group& group) const = 0;
  virtual void after_tasks_end(Group& /*group*/) const {}

  /// Inside the transaction that parks the row.
  virtual void note_parked(db::Connection& /*db*/, const Claim& /*claim*/,
                           std::string_view /*reason*/) const {}

  /// The most ids that `write` takes for it.
  virtual std::size_t ids_needed(const Outcome& /*outcome*/) const { return 0; }

  /// The subjects that were read against something which no longer stands. They are read again.
  virtual std::set<std::int64_t> outdated(db::Connection& /*db*/,
                                          std::span<const Outcome> /*outcomes*/) const {
    return {};
  }

  /// The same result as the smallest ordinary row would give, to tell whose fault a refusal is.
  virtual std::optional<Outcome::Result> stand_in(const Outcome::Result& /*result*/) const {
    return std::nullopt;
  }

  /// Whether writing it shows that the database takes such rows.
  virtual bool proves_writable(const Outcome& outcome) const;

  /// A few words on a row or a product, for the inspector.
  virtual std::string title_of(const std::any& /*thing*/) const { return {}; }

  const Traits traits;

 protected:
  template <class Row>
  static Rows rows_of(std::map<std::int64_t, Row> loaded) {
    Rows rows;
    for (auto& [subject, row] : loaded) rows.emplace_hint(rows.end(), subject, std::move(row));
    return rows;
  }
};

const Work& work_of(TaskKind kind);

/// Adds a kind that does not ship, before any thread starts. It must live for as long as the process.
void register_work(const Work& work);

// Those that ship.
std::vector<const Work*> job_works();
std::vector<const Work*> record_works();

}  // namespace winnow
