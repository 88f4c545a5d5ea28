#include <thread>

#include "tests/support/test_database.hpp"

namespace winnow {
namespace {

TEST_CASE("a MySQL result that is cut off is an outage, not an empty result") {
  test::TestDatabase test(db::Dialect::mysql);
  const std::string id = test.one<std::string>("SELECT CONNECTION_ID()");
  const std::string reader = "information_schema.processlist WHERE state = 'User sleep' AND id = " + id;
  const std::jthread killer([&] {
    db::Connection other(test.database);
    while (other.value<int>(db::Query::raw("SELECT COUNT(*) FROM " + reader)) == 0) std::this_thread::yield();
    other.execute(db::Query::raw("KILL " + id));
  });
  // The first row is on its way when the second stalls.
  const auto query = db::Query::raw("SELECT REPEAT('x', 1000000) UNION ALL SELECT SLEEP(30)");
  CHECK_THROWS_AS(test.db.transaction([&] {
    test.db.column<std::string>(query);
    FAIL("the result was taken for whole");
  }),
                  db::Error);
}

}  // namespace
}  // namespace winnow
