#pragma once

#include "infra/store/model/lessons.hpp"

// Job categories are learned from bg_job itself. Each category tree has a lesson of its own.
namespace winnow::store {

/// For the constructor of Dictionaries. Empty if nothing that was learned is better than the names.
std::string load_category_ranker(db::Connection& db, const DictionaryEntries& entries);

learning::Lesson category_lesson(const DictionaryEntries& entries);

/// Whether enough jobs have been filed since the last training. `checked_to` spares it those that were looked
/// at before, and that the built-in extractor had filed.
bool are_categories_due(db::Connection& db, const StoredLesson& lesson, const Dictionaries& dictionaries,
                        Id& checked_to);

/// Reads the newest jobs that a person, a model or another program has filed.
Trainer category_trainer(db::Connection& db, std::shared_ptr<const Dictionaries> dictionaries);

}  // namespace winnow::store
