#include "infra/store/jobs/category_lesson.hpp"

#include <boost/json/value_from.hpp>

#include "domain/learning/categories.hpp"
#include "domain/records/submission.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::store {
namespace {

/// The classifier takes fewer if they are long, or of many categories.
constexpr std::size_t most_filed_jobs = 30'000;

struct FiledJobs {
  std::vector<learning::FiledJob> jobs;  ///< The newest first.
  Id last_id = 0;
};

FiledJobs filed_jobs(db::Connection& db, const Dictionaries& dictionaries, Id after) {
  FiledJobs filed{.last_id = after};
  for (Id before = INT64_MAX; filed.jobs.size() < most_filed_jobs;) {
    const Ids page =
        db.column<Id>("filed_jobs_page", {{"before", before}, {"after", after}, {"count", chunk_rows}});
    if (page.empty()) break;
    filed.last_id = std::max(filed.last_id, page.front());
    before = page.back();
    for (auto& [title, duties, requirements, category] :
         db.rows<Text, Text, Text, Id>("filed_jobs", {{"ids", page}, {"chars", learning::example_chars}})) {
      if (dictionaries.is_category_leaf(category))
        filed.jobs.push_back({std::move(title),
                              Text(text::first_chars(duties + '\n' + requirements, learning::example_chars)),
                              category});
    }
  }
  return filed;
}

}  // namespace

std::string load_category_ranker(db::Connection& db, const DictionaryEntries& entries) {
  return db.value<Text>("classifier_load", {{"lesson", category_lesson(entries).key}});
}

learning::Lesson category_lesson(const DictionaryEntries& entries) {
  const auto lines = list_of(
      entries.categories, [](const TreeEntry& entry) { return fmt::format("{} {}", entry.id, entry.name); });
  return {text::digest_of({"categories", joined(sorted_distinct(lines), "\n")}), "category", 0, true};
}

bool are_categories_due(db::Connection& db, const StoredLesson& lesson, const Dictionaries& dictionaries,
                        Id& checked_to) {
  const FiledJobs added = filed_jobs(db, dictionaries, std::max(lesson.trained_to, checked_to));
  if (added.jobs.empty()) checked_to = added.last_id;
  return learning::is_worth_training(lesson.examples, added.jobs.size());
}

Trainer category_trainer(db::Connection& db, std::shared_ptr<const Dictionaries> dictionaries) {
  FiledJobs filed = filed_jobs(db, *dictionaries, 0);
  return [filed = std::move(filed), dictionaries = std::move(dictionaries)](const auto& is_cancelled) {
    const auto by_names = [&](std::string_view title, std::string_view body) {
      const auto named = dictionaries->categories_by_name(title, body, 1);
      return named.empty() ? 0 : named.front();
    };
    auto [test, ranker, examples] = learning::CategoryRanker::train(filed.jobs, by_names, is_cancelled);
    return Training{examples, filed.last_id, "", records::text_of(boost::json::value_from(test).as_object()),
                    std::move(ranker)};
  };
}

}  // namespace winnow::store
