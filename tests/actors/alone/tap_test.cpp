#include "actors/runtime/tap_detail.hpp"
#include "tests/support/actor_bench.hpp"

namespace winnow::test {
namespace {

TEST_CASE("the tap says why a kind of work was paused") {
  const Paused paused{*task_kinds().begin(), Reason("the key was refused"), {}};
  CHECK(tap_detail(paused).ends_with("the key was refused"));
}

}  // namespace
}  // namespace winnow::test
