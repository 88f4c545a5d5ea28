#pragma once

#include "domain/learning/lesson.hpp"
#include "infra/store/chunks.hpp"

// Examples, classifiers and their certificates.
namespace winnow::store {

struct StoredLesson {
  Text key;
  Text name;
  Text type;  ///< The data type that it last served. Empty for a file.
  double target = 0;
  bool is_on = false;
  std::int64_t touched_ms = 0;
  std::int64_t version = 0;
  std::size_t examples = 0;
  Id trained_to = 0;
  Id watched_from = 0;
  std::int64_t stopped_ms = 0;
  Text teachers;
  Text certificate;
};

/// Those that are on, and then those that were used last, of declared fields and of the job categories.
std::vector<StoredLesson> lessons_in_use(db::Connection& db);

/// Commits. Adds the lesson if it is new.
StoredLesson open_lesson(db::Connection& db, const learning::Lesson& lesson, std::string_view type);

/// Commits. Deletes the lessons of fields that no row has had for long, but for what people and files have
/// taught, and trims those that no training does.
void forget_unused_lessons(db::Connection& db);

bool is_of_categories(const StoredLesson& lesson);
learning::Certificate certificate_of(const StoredLesson& lesson);

/// Inside the transaction that commits the rows. Each note comes with its row's data type.
void write_notes(db::Connection& db,
                 const std::vector<std::pair<const learning::Note*, std::string_view>>& notes);

/// Commits. They replace those of an earlier file.
void teach_from_file(db::Connection& db, const std::string& lesson,
                     const std::vector<learning::TaughtExample>& examples);

/// What these models may use. With none, any model may have taught it. What `earlier` has is not read again.
learning::Learned load_learned(db::Connection& db, std::span<const StoredLesson> lessons,
                               std::span<const std::string> models, const learning::Learned& earlier = {});

/// What a training gives.
struct Training {
  std::size_t examples = 0;
  Id trained_to = 0;
  Text teachers;
  Text certificate;
  Text classifier;  ///< Empty if it is not to be used.
};

/// It needs no database, and may take a minute.
using Trainer = std::function<Training(const std::function<bool()>& is_cancelled)>;

bool is_due(db::Connection& db, const StoredLesson& lesson);

/// Commits. False if another living node is training it.
bool take_lesson(db::Connection& db, const StoredLesson& lesson, std::int64_t node);

/// Reads its examples.
Trainer trainer_for(db::Connection& db, const StoredLesson& lesson, std::span<const std::string> models);

/// Commits, unless the lesson has changed meanwhile. Returns whether it did.
bool save_training(db::Connection& db, const StoredLesson& lesson, const Training& training);

/// Commits. If the live audits fall short, it withdraws the classifier, forgets what was taught before they
/// began to, and returns true.
bool watch_lesson(db::Connection& db, const StoredLesson& lesson);

}  // namespace winnow::store
