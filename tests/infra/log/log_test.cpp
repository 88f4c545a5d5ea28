#include "infra/log.hpp"

#include <catch2/catch.hpp>

namespace winnow {

TEST_CASE("a short secret is masked where it stands alone, and not inside other words") {
  log::hide("a");
  CHECK(log::redact("password authentication failed") == "password authentication failed");
  CHECK(log::redact("mysql://root:a@db/jobs") == "mysql://root:***@db/jobs");
  CHECK(log::redact("password='a' 密码a错误") == "password='***' 密码***错误");
  CHECK(log::redact("a") == "***");
}

TEST_CASE("a longer secret is masked even inside a word") {
  log::hide("s3cret");
  CHECK(log::redact("user%3As3cret1") == "user%3A***1");
}

TEST_CASE("a secret that holds or overlaps another is masked whole") {
  for (const char* secret : {"zebra7", "sk-41-zebra7-90", "-90-tail"}) log::hide(secret);
  CHECK(log::redact("key sk-41-zebra7-90 failed") == "key *** failed");
  CHECK(log::redact("key sk-41-zebra7-90-tail failed") == "key *** failed");
}

}  // namespace winnow
