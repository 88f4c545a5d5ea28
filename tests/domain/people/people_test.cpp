#include <catch2/catch.hpp>
#include <random>

#include "domain/errors.hpp"
#include "domain/people/person.hpp"
#include "domain/people/secrets.hpp"
#include "domain/people/throttle.hpp"

using namespace winnow::people;
using namespace std::chrono_literals;

TEST_CASE("a password matches only its own salted hash") {
  const std::string hash = hash_password("十个汉字的密码刚刚好");
  CHECK(hash != hash_password("十个汉字的密码刚刚好"));
  CHECK(is_password(hash, "十个汉字的密码刚刚好"));
  CHECK_FALSE(is_password(hash, "十个汉字的密码刚刚坏"));
  CHECK_FALSE(is_password("", "anything"));
  CHECK_THROWS_AS(hash_password("九个汉字的密码不够"), winnow::UsageError);
}

TEST_CASE("a name cannot pass for another") {
  CHECK_NOTHROW(validate({.name = "王 小明"}));
  for (const char* name : {"", "wang ", "wa\nng", "wa\u200bng", "token:root", "\xff"}) {
    CAPTURE(name);
    CHECK_THROWS_AS(validate({.name = name}), winnow::UsageError);
  }
}

TEST_CASE("the wait doubles after five failures, and a success ends it") {
  LoginThrottle throttle;
  const LoginThrottle::Time start;
  for (int i = 0; i < 5; ++i) {
    CHECK(throttle.wait("wang", "a", start) == 0s);
    throttle.failed("wang", "a", start);
  }
  CHECK(throttle.wait("wang", "a", start) == 15s);
  CHECK(throttle.wait("wang", "b", start) == 0s);
  throttle.failed("wang", "a", start + 15s);
  CHECK(throttle.wait("wang", "a", start + 15s) == 30s);
  throttle.succeeded("wang", "a", start + 45s);
  CHECK(throttle.wait("wang", "a", start + 45s) == 0s);
}

TEST_CASE("guesses from many addresses stay few, and do not lock the owner out") {
  LoginThrottle throttle;
  LoginThrottle::Time now;
  throttle.succeeded("wang", "office", now);
  std::mt19937 random(7);
  int guesses = 0;
  for (; now < LoginThrottle::Time(1h); now += 1s) {
    const std::string address = std::to_string(random() % 1'000);
    if (throttle.wait("wang", address, now) > 0s) continue;
    throttle.failed("wang", address, now);
    ++guesses;
    REQUIRE(throttle.wait("wang", "office", now) == 0s);
  }
  CHECK(guesses < 65);
}

TEST_CASE("the throttle's memory is bounded") {
  LoginThrottle throttle;
  for (std::size_t i = 0; i < (LoginThrottle::capacity / 2) + 10; ++i)
    throttle.failed(std::to_string(i), "a", {});
  CHECK(throttle.size() == LoginThrottle::capacity);
}
