#include "domain/learning/lesson.hpp"

#include <boost/json.hpp>
#include <catch2/catch.hpp>

#include "domain/extraction/declared/schema_json.hpp"

using namespace winnow;
using namespace winnow::learning;

namespace {

const std::vector<std::string> one_model{"model"};

std::shared_ptr<const declared::Schema> schema_of(std::string_view fields) {
  return std::make_shared<const declared::Schema>(
      declared::schema_from_json(boost::json::parse(fmt::format(R"({{"fields":[{}]}})", fields))));
}

/// What a row teaches when the model gives that answer for every field.
std::vector<Note> notes_after(std::string_view fields, const boost::json::value& answer) {
  const auto schema = schema_of(fields);
  const boost::json::object record{{"title", "Some words"}};
  declared::Extraction extraction(schema, {*schema, record, record}, {});
  const Turn turn(extraction, {}, one_model);
  const declared::Part lines = extraction.document().lines(false);
  for (const declared::Field& field : schema->fields) {
    declared::Said said;
    declared::Checker(extraction.document(), lines, extraction.parsers(), {}).check(field, answer, said);
    extraction.take_from_model(field, std::move(said), one_model[0]);
  }
  return turn.notes(std::move(extraction).finish());
}

}  // namespace

TEST_CASE("every answer of the model is an example, so that the audits miss none") {
  constexpr auto field = R"({"name":"x","of":["a","b"],"required":true,"learn":0.95})";
  CHECK(notes_after(field, "a").at(0).example->example.label == R"("a")");
  CHECK(notes_after(field, nullptr).at(0).example->example.label == "null");
  CHECK(notes_after(field, "c").at(0).example->example.label == refused_label);
  CHECK_FALSE(Certificate().covers({refused_label, 1, 1, 1'000}));
}

TEST_CASE("a field without `learn` keeps examples only where that could save calls") {
  std::string fields = R"({"name":"x","type":"boolean"})";
  CHECK(notes_after(fields, true).size() == 1);
  CHECK(notes_after(fields + R"(,{"name":"who"})", true).empty());
  for (int count = 0; count < 8; ++count)
    fields += fmt::format(R"(,{{"name":"x{}","type":"boolean"}})", count);
  CHECK(notes_after(fields, true).empty());
  CHECK(notes_after(fields + R"(,{"name":"y","type":"boolean","learn":0.9})", true).size() == 1);
}

TEST_CASE("data types that ask the same question share one lesson, with the strictest target") {
  const std::array schemas{schema_of(R"({"name":"x","type":"boolean"})"),
                           schema_of(R"({"name":"x","type":"boolean","learn":0.9})"),
                           schema_of(R"({"name":"x","type":"boolean","learn":0.92})")};
  const std::array others{schemas[0].get(), schemas[1].get(), schemas[2].get()};
  for (const auto& schema : schemas) {
    const Lesson lesson = lesson_of(*schema, schema->fields[0], others).value();
    CHECK(lesson.is_on);
    CHECK(lesson.target == 0.92);
  }
}
