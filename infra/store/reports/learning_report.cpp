#include "infra/store/reports/learning_report.hpp"

#include <boost/json/value_from.hpp>

#include "domain/extraction/storage.hpp"
#include "domain/records/submission.hpp"

namespace winnow::store {

struct LessonDay {
  std::int64_t day = 0;
  std::size_t local_rows = 0;
  std::size_t asked_rows = 0;
  std::size_t audits = 0;
  std::size_t agreed = 0;
  std::size_t saved_tokens = 0;
  std::size_t asked_tokens = 0;
};

BOOST_DESCRIBE_STRUCT(LessonDay, (),
                      (day, local_rows, asked_rows, audits, agreed, saved_tokens, asked_tokens))

namespace {

constexpr std::int64_t lesson_day_ms = 86'400'000;

std::int64_t report_start_ms() {
  constexpr std::int64_t days = 30;
  return (records::now_ms() / lesson_day_ms - days + 1) * lesson_day_ms;
}

/// By the latest calls about documents. 0 if their endpoint has no prices.
double money_for_a_token(db::Connection& db) {
  const auto [money, tokens] =
      db.rows<double, double>("price_of_documents",
                              {{"after", report_start_ms() << extraction::id_time_shift}})
          .at(0);
  return tokens > 0 ? money / tokens : 0;
}

}  // namespace

boost::json::object lesson_report(db::Connection& db, const StoredLesson& lesson) {
  boost::json::object report{{"field", lesson.name}, {"type", lesson.type}, {"examples", lesson.examples}};
  if (is_of_categories(lesson)) {
    report["test"] = records::object_in(lesson.certificate);
    return report;
  }
  const double price = money_for_a_token(db);
  LessonDay sum;
  boost::json::array days;
  for (const LessonDay& day : db.structs<LessonDay>(
           "lesson_days", {{"lesson", lesson.key}, {"first", report_start_ms() / lesson_day_ms}})) {
    for (const auto count : {&LessonDay::local_rows, &LessonDay::asked_rows, &LessonDay::audits,
                             &LessonDay::agreed, &LessonDay::saved_tokens, &LessonDay::asked_tokens})
      sum.*count += day.*count;
    days.emplace_back(boost::json::value_from(day))
        .as_object()
        .insert({{"least_agreement", learning::least_agreement(day.agreed, day.audits)},
                 {"saved_money", price * static_cast<double>(day.saved_tokens)}});
  }
  const learning::Certificate certificate = certificate_of(lesson);
  const double could_save = certificate.coverage() * static_cast<double>(sum.asked_tokens + sum.saved_tokens);
  report = records::overlaid(std::move(report), boost::json::value_from(sum).as_object());
  report.erase("day");
  report.insert({{"is_on", lesson.is_on},
                 {"target", lesson.target},
                 {"state", certificate.holds       ? "certified"
                           : lesson.stopped_ms > 0 ? "stopped"
                                                   : "learning"},
                 {"stopped_ms", lesson.stopped_ms},
                 {"certificate",
                  {{"audits", certificate.audits},
                   {"covered", certificate.covered},
                   {"agreed", certificate.agreed},
                   {"least_agreement", learning::least_agreement(certificate.agreed, certificate.covered)},
                   {"coverage", certificate.coverage()}}},
                 {"least_agreement", learning::least_agreement(sum.agreed, sum.audits)},
                 {"saved_money", price * static_cast<double>(sum.saved_tokens)},
                 {"could_save_tokens", static_cast<std::int64_t>(could_save)},
                 {"could_save_money", price * could_save}});
  report["days"] = std::move(days);
  return report;
}

boost::json::array learning_report(db::Connection& db) {
  boost::json::array reports;
  for (const StoredLesson& lesson : lessons_in_use(db)) {
    // A field without `learn` is worth a word only if that would save something.
    const bool is_news =
        is_of_categories(lesson) ? !lesson.certificate.empty() : lesson.is_on || certificate_of(lesson).holds;
    if (lesson.touched_ms >= report_start_ms() && is_news) reports.push_back(lesson_report(db, lesson));
  }
  return reports;
}

}  // namespace winnow::store
