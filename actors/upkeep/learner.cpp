#include <sys/resource.h>
#include <unistd.h>

#include <future>
#include <thread>

#include "actors/children.hpp"
#include "actors/runtime/periodic.hpp"
#include "domain/extraction/declared/topic.hpp"
#include "infra/log.hpp"
#include "infra/store/jobs/category_lesson.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;

std::vector<std::string> models_of(const Context& context) {
  if (context.run.engine != PostingEngine::model) return {};
  return declared::Models(context.settings.ai.endpoints).names;
}

/// Watches the live audits, and trains one lesson at a time on a thread of its own.
class Learner {
 public:
  explicit Learner(Context& context) : context_(context) {}

  void tick(db::Connection& db) {
    if (training_.valid() && training_.wait_for(0s) == std::future_status::ready) save(db);
    for (const store::StoredLesson& lesson : store::lessons_in_use(db)) {
      // Only new rows can make it due, or fall short.
      std::int64_t& checked_ms = checked_[lesson.key];
      if (store::is_of_categories(lesson) || checked_ms == lesson.touched_ms) continue;
      if (store::watch_lesson(db, lesson)) {
        log::warning(
            "the classifier of {} has stopped, as it agreed with its live audits less than promised. It "
            "learns again",
            lesson.name);
      } else if (!training_.valid()) {
        checked_ms = lesson.touched_ms;
        if (store::is_due(db, lesson) && store::take_lesson(db, lesson, context_.node.id))
          start(lesson, store::trainer_for(db, lesson, models_of(context_)));
      }
    }
    refresh_lessons(context_, db);
    // A run that ends by itself would mostly be over before it could use them.
    if (!training_.valid() && !context_.run.until_idle && std::chrono::steady_clock::now() >= categories_due_)
      check_categories(db);
    // Nor should it lose the lesson that it has come back to.
    if (!context_.run.until_idle && std::chrono::steady_clock::now() >= forgetting_due_) {
      forgetting_due_ = std::chrono::steady_clock::now() + 1h;
      store::forget_unused_lessons(db);
    }
  }

 private:
  void check_categories(db::Connection& db) {
    categories_due_ = std::chrono::steady_clock::now() + 10min;
    const auto dictionaries = context_.dictionaries.load();
    const store::StoredLesson lesson =
        store::open_lesson(db, store::category_lesson(dictionaries->entries()), gate::job_type);
    if (store::are_categories_due(db, lesson, *dictionaries, jobs_checked_to_[lesson.key]) &&
        store::take_lesson(db, lesson, context_.node.id))
      start(lesson, store::category_trainer(db, dictionaries));
  }

  void start(const store::StoredLesson& lesson, store::Trainer trainer) {
    lesson_ = lesson;
    std::packaged_task<store::Training(std::stop_token)> task(
        [trainer = std::move(trainer)](const std::stop_token& stop) {
          setpriority(PRIO_PROCESS, gettid(), 5);  // Rows come first.
          return trainer([&] { return stop.stop_requested(); });
        });
    training_ = task.get_future();
    thread_ = std::jthread(std::move(task));
  }

  void save(db::Connection& db) {
    // If the database is away, the next tick tries again.
    const store::Training& training = training_.get();
    const bool was_certified = store::certificate_of(lesson_).holds;
    if (store::save_training(db, lesson_, training) && was_certified == training.classifier.empty() &&
        lesson_.is_on)
      log::info("the classifier of {} {}", lesson_.name,
                was_certified ? "has lost its certificate" : "is now in use");
    if (store::is_of_categories(lesson_)) try_to_refresh_dictionaries(context_, db);
    training_ = {};
  }

  Context& context_;
  std::map<std::string, std::int64_t> checked_;
  std::map<std::string, store::Id> jobs_checked_to_;
  std::chrono::steady_clock::time_point categories_due_;
  std::chrono::steady_clock::time_point forgetting_due_;
  store::StoredLesson lesson_;
  std::shared_future<store::Training> training_;
  std::jthread thread_;
};

}  // namespace

void refresh_lessons(Context& context, db::Connection& db) {
  const auto earlier = context.learned.load();
  context.learned = std::make_shared<const learning::Learned>(store::load_learned(
      db, store::lessons_in_use(db), models_of(context), earlier ? *earlier : learning::Learned()));
}

Child learner_child(Context& context) {
  return periodic_child(context, "learner", 500ms, [&context] {
    return std::bind_front(&Learner::tick, std::make_shared<Learner>(context));
  });
}

}  // namespace winnow
