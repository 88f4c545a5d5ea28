#include "infra/store/model/lessons.hpp"

#include <boost/json.hpp>

#include "domain/records/submission.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::store {
namespace {

using learning::Example;

constexpr std::size_t most_lessons = 64;
constexpr std::size_t most_watched = 2'000;

struct StoredExample {
  Id id = 0;
  Text teacher;
  bool is_audit = false;
  Text label;
  Text excerpt;
};

db::Row lesson_row(const learning::Lesson& lesson, std::string_view type) {
  return {lesson.key, lesson.field, type, fmt::format("{}", lesson.target), int{lesson.is_on}};
}

db::Row example_row(const std::string& lesson, const learning::TaughtExample& taught) {
  return {lesson,
          taught.digest,
          taught.teacher,
          int{taught.is_audit},
          taught.agreed ? db::Value(int{*taught.agreed}) : db::Value(),
          taught.example.label,
          taught.example.text};
}

bool is_model(std::string_view teacher) {
  return teacher != learning::teachers::person && teacher != learning::teachers::file;
}

bool are_among(std::string_view teachers, std::span<const std::string> models) {
  return models.empty() || std::ranges::all_of(text::split(teachers, '\n'), [&](std::string_view teacher) {
           return teacher.empty() || std::ranges::count(models, teacher) > 0;
         });
}

}  // namespace

std::vector<StoredLesson> lessons_in_use(db::Connection& db) {
  return db.structs<StoredLesson>("lessons_in_use", {{"count", most_lessons}});
}

StoredLesson open_lesson(db::Connection& db, const learning::Lesson& lesson, std::string_view type) {
  db.transaction([&] { db.insert_one("lesson_touch", lesson_row(lesson, type)); });
  return db.structs<StoredLesson>("lesson_by_key", {{"lesson", lesson.key}}).at(0);
}

void forget_unused_lessons(db::Connection& db) {
  constexpr std::int64_t kept_ms = std::int64_t{90} * 86'400'000;
  constexpr std::size_t most_checked = 10'000;
  const auto lessons = db.structs<StoredLesson>("lessons_in_use", {{"count", most_checked}});
  for (std::size_t place = 0; const StoredLesson& lesson : lessons) {
    const db::Params params{
        {"lesson", lesson.key}, {"touched_ms", lesson.touched_ms}, {"count", learning::most_examples - 1}};
    // The categories are used without being touched.
    const bool is_old = !is_of_categories(lesson) && lesson.touched_ms < records::now_ms() - kept_ms;
    if (++place <= most_lessons && !is_old) continue;
    db.transaction([&] {
      const bool is_deleted = is_old && db.execute("lesson_delete_untouched", params) > 0;
      db::Params before = params;
      before.emplace_back("id", is_deleted ? Id{INT64_MAX} : db.value<Id>("examples_oldest_kept", params));
      db.execute("examples_forget", before);
      if (!is_deleted) return;
      for (const char* query : {"classifier_delete", "lesson_days_delete"}) db.execute(query, params);
    });
  }
}

bool is_of_categories(const StoredLesson& lesson) {
  return lesson.type == gate::job_type;
}

learning::Certificate certificate_of(const StoredLesson& lesson) {
  if (lesson.certificate.empty() || is_of_categories(lesson)) return {};
  return boost::json::value_to<learning::Certificate>(
      boost::json::value(records::object_in(lesson.certificate)));
}

void write_notes(db::Connection& db,
                 const std::vector<std::pair<const learning::Note*, std::string_view>>& notes) {
  // In the order of their keys, so that two nodes cannot deadlock.
  std::map<Text, db::Row> lessons;
  std::map<Text, db::Row> examples;
  std::map<Text, std::array<std::size_t, 6>> counts;
  for (const auto& [note, type] : notes) {
    const Text& key = note->lesson.key;
    lessons.try_emplace(key, lesson_row(note->lesson, type));
    if (note->example) examples[key + note->example->digest] = example_row(key, *note->example);
    auto& [local_rows, asked_rows, audits, agreed, saved_tokens, asked_tokens] = counts[key];
    if (note->example && !is_model(note->example->teacher)) continue;
    ++(note->is_answered_locally ? local_rows : asked_rows);
    (note->is_answered_locally ? saved_tokens : asked_tokens) += note->tokens;
    if (!note->example || !note->example->agreed) continue;
    ++audits;
    agreed += *note->example->agreed ? 1 : 0;
  }
  db.insert("lesson_touch", values_of(std::move(lessons)));
  db.insert("example_put", values_of(std::move(examples)));
  db.insert("lesson_day_add", counts, [day = records::now_ms() / 86'400'000](const auto& entry) {
    db::Row row{entry.first, day};
    row.insert(row.end(), entry.second.begin(), entry.second.end());
    return row;
  });
}

void teach_from_file(db::Connection& db, const std::string& lesson,
                     const std::vector<learning::TaughtExample>& examples) {
  db.transaction([&] {
    db.execute("examples_forget_file", {{"lesson", lesson}});
    for_each_chunk(examples, [&](auto chunk) {
      db.insert("example_put", chunk, std::bind_front(example_row, std::cref(lesson)));
    });
  });
}

learning::Learned load_learned(db::Connection& db, std::span<const StoredLesson> lessons,
                               std::span<const std::string> models, const learning::Learned& earlier) {
  learning::Learned learned;
  for (const StoredLesson& lesson : lessons) {
    if (is_of_categories(lesson) || !are_among(lesson.teachers, models)) continue;
    if (const auto* known = find_in(earlier, lesson.key);
        known != nullptr && known->version == lesson.version) {
      learned[lesson.key] = *known;
      continue;
    }
    learning::Trained trained{lesson.version, lesson.examples, certificate_of(lesson)};
    if (trained.certificate.holds) {
      // A certificate is for one classifier, and another may just have been stored.
      const auto weights =
          db.value<Text>("classifier_of_version", {{"lesson", lesson.key}, {"version", lesson.version}});
      if (weights.empty()) continue;
      trained.classifier = std::make_shared<const learning::Classifier>(learning::Classifier::read(weights));
    }
    learned[lesson.key] = std::move(trained);
  }
  return learned;
}

bool is_due(db::Connection& db, const StoredLesson& lesson) {
  if (!lesson.certificate.empty() && certificate_of(lesson).target != lesson.target) return true;
  const auto added =
      db.rows<std::size_t, Id>("examples_added", {{"lesson", lesson.key}, {"after", lesson.trained_to}});
  return learning::is_worth_training(lesson.examples, std::get<0>(added.at(0)));
}

bool take_lesson(db::Connection& db, const StoredLesson& lesson, std::int64_t node) {
  return db.transaction([&] {
    return db.execute("lesson_take", {{"lesson", lesson.key}, {"version", lesson.version}, {"node", node}}) >
           0;
  });
}

Trainer trainer_for(db::Connection& db, const StoredLesson& lesson, std::span<const std::string> models) {
  db::Params params{{"lesson", lesson.key}, {"count", learning::most_examples}};
  auto stored = db.structs<StoredExample>("examples_newest", params);
  Training training{.trained_to = stored.empty() ? 0 : stored.front().id};
  if (stored.size() == learning::most_examples) {
    params.emplace_back("id", stored.back().id);
    db.transaction([&] { db.execute("examples_forget", params); });
    std::ranges::move(db.structs<StoredExample>("examples_by_people_before", params),
                      std::back_inserter(stored));
  }
  // What a person has said is the last to be left out.
  std::ranges::stable_partition(
      stored, [](const auto& each) { return each.teacher == learning::teachers::person && !each.is_audit; });
  std::vector<Example> examples;
  std::vector<Example> audits;
  std::set<Text> teachers;
  for (StoredExample& each : stored) {
    if (is_model(each.teacher) && !are_among(each.teacher, models)) continue;
    if (is_model(each.teacher)) teachers.insert(each.teacher);
    (each.is_audit && audits.size() < learning::most_audits ? audits : examples)
        .push_back({std::move(each.excerpt), std::move(each.label)});
  }
  training.examples = examples.size() + audits.size();
  training.teachers = joined(teachers, "\n");
  return [training, target = lesson.target, examples = std::move(examples),
          audits = std::move(audits)](const auto& is_cancelled) {
    Training done = training;
    const auto classifier = learning::Classifier::train(examples, is_cancelled);
    const auto certificate = classifier ? learning::certify(*classifier, audits, target)
                                        : learning::Certificate{.target = target, .audits = audits.size()};
    done.certificate = records::text_of(boost::json::value_from(certificate).as_object());
    if (certificate.holds) done.classifier = classifier->text();
    return done;
  };
}

bool save_training(db::Connection& db, const StoredLesson& lesson, const Training& training) {
  return db.transaction([&] {
    if (db.execute("lesson_save", {{"lesson", lesson.key},
                                   {"version", lesson.version},
                                   {"examples", training.examples},
                                   {"trained_to", training.trained_to},
                                   {"teachers", training.teachers},
                                   {"certificate", training.certificate}}) == 0)
      return false;
    db.execute("classifier_delete", {{"lesson", lesson.key}});
    if (!training.classifier.empty()) db.insert_one("classifier_put", {lesson.key, training.classifier});
    return true;
  });
}

bool watch_lesson(db::Connection& db, const StoredLesson& lesson) {
  const learning::Certificate certificate = certificate_of(lesson);
  if (!certificate.holds) return false;
  auto audits = db.rows<Id, bool>(
      "examples_watched", {{"lesson", lesson.key}, {"after", lesson.watched_from}, {"count", most_watched}});
  std::ranges::reverse(audits);
  const auto breach = learning::find_breach(
      list_of(audits, [](const auto& audit) { return std::get<1>(audit); }), certificate.target);
  return breach && db.transaction([&] {
    const db::Params params{{"lesson", lesson.key},
                            {"version", lesson.version},
                            {"watched_from", std::get<0>(audits.back())},
                            {"id", std::get<0>(audits[*breach])}};
    if (db.execute("lesson_withdraw", params) == 0) return false;
    for (const char* query : {"classifier_delete", "examples_forget"}) db.execute(query, params);
    return true;
  });
}

}  // namespace winnow::store
