// A new kind of model work, whole in this file: it gives each stored word its length, as a model counts it.
#include <fmt/core.h>

#include <boost/json.hpp>
#include <mutex>
#include <numeric>

#include "actors/engine.hpp"
#include "domain/cluster/frames.hpp"
#include "domain/extraction/prompts/requests.hpp"
#include "domain/providers/provider.hpp"
#include "domain/text/utf8.hpp"
#include "infra/http/server.hpp"
#include "infra/work/work.hpp"
#include "tests/support/store_fixture.hpp"

using namespace winnow;
using namespace winnow::prompts;
using namespace std::chrono_literals;

namespace {

const TaskKind word_kind("word", {.asks_model = true});

class WordTopic final : public Topic {
 public:
  WordTopic() : Topic({"words", word_kind, {"letters"}}) {}

  Question question(const std::string& word) const { return ask({}, "words " + word, word); }

  const Prefix& prefix(const Limits& /*limits*/) const override { return prefix_; }
  Size size(Pack /*pack*/, const Limits& /*limits*/) const override { return {5, 10, 40}; }
  Question canary(const Question& /*like*/, std::size_t /*variant*/) const override {
    return question("canary");
  }

  Judge judge(Pack /*pack*/, const Limits& /*limits*/, Origin /*origin*/) const override {
    return [](std::size_t /*member*/, const Fields& answer) -> Verdict {
      if (!answer.number("letters")) throw BadAnswer("it gives no number");
      return Accepted{answer.json()};
    };
  }

  std::optional<Step> next(const Question& /*question*/, const Fields& answer,
                           const std::string& /*model*/) const override {
    return outcome::Done{answer.number("letters").value()};
  }

 private:
  Prefix prefix_{"Count the letters of each word. Reply in json.", 12};
};

class WordWork final : public Work {
 public:
  WordWork() : Work({.kind = word_kind}) { register_work(*this); }

  Rows load(db::Connection& db, std::span<const Claim> /*claims*/, const store::Ids& ids) const override {
    Rows rows;
    for (auto& [id, word] : db.rows<std::int64_t, std::string>(
             db::Query::raw("SELECT id, word FROM words WHERE id IN (:ids)"), {{"ids", ids}}))
      rows[id] = std::move(word);
    return rows;
  }

  Step check(Claim& /*claim*/, std::any& row, const CheckContext& /*against*/) const override {
    return topic_->question(std::any_cast<std::string>(row));
  }

  void write(Group& group) const override {
    for (const auto& [id, letters] : group.products<std::int64_t>())
      group.db.execute(
          db::Query::raw(fmt::format("UPDATE words SET letters = {} WHERE id = {}", *letters, id)));
  }

 private:
  std::shared_ptr<WordTopic> topic_ = std::make_shared<WordTopic>();
};

const WordWork word_work;

/// Throttles its second call, and cannot count "xyzzy" until it has learnt to.
struct CountingModel {
  http::Response answer(const http::Request& request) {
    const std::lock_guard lock(mutex);
    if (++calls == 2) return {429, {}, R"({"error":{"message":"Rate limit reached."}})"};
    const std::string user(boost::json::parse(request.body).at_pointer("/messages/1/content").as_string());
    std::string content;
    for (const auto line : text::split(user, '\n')) {
      if (!line.starts_with('#')) continue;
      const std::string word(line.substr(line.find(' ') + 1));
      ++asked[word];
      content += fmt::format(R"({{"id":"{}","letters":"{}"}})", line.substr(0, line.find(' ')),
                             word == "xyzzy" && !has_learnt ? "many" : std::to_string(word.size()));
    }
    return {200,
            {},
            fmt::format(R"({{"choices":[{{"message":{{"content":{}}},"finish_reason":"stop"}}],)"
                        R"("usage":{{"prompt_tokens":100,"completion_tokens":10}}}})",
                        boost::json::serialize(boost::json::string(content)))};
  }

  std::mutex mutex;
  int calls = 0;
  std::atomic<bool> has_learnt = false;
  std::map<std::string, int> asked;
  http::Server server{
      {}, [this](const http::Incoming& request, const http::Responder& reply) { reply(answer(request)); }};
};

}  // namespace

TEST_CASE("a new kind of work gets the cache, the quota, the ledger, retries and restarts") {
  test::Store test(EACH_DIALECT);
  CountingModel model;
  Settings settings;
  settings.tasks.retry = {.max_attempts = 2, .first_backoff = 10ms};
  settings.ai.endpoints = {providers::endpoint_for("deepseek")};
  settings.ai.endpoints[0].base_url = model.server.url();
  settings.ai.endpoints[0].model = "counting";
  const auto run = [&](const char* restarted = nullptr) {
    Engine engine(settings, test.database, test.db, {.engine = PostingEngine::model, .until_idle = true});
    if (restarted != nullptr) REQUIRE(engine.obey({.target = restarted}));
    return engine.progress().wait(60s).value();
  };

  test.run("CREATE TABLE words (id BIGINT PRIMARY KEY, word VARCHAR(20), letters BIGINT)");
  store::Ids ids(100);
  std::iota(ids.begin(), ids.end(), 1);
  for (const auto id : ids)
    test.run(fmt::format("INSERT INTO words VALUES ({}, '{}', NULL)", id,
                         id == 7 ? "xyzzy" : fmt::format("w{}", id)));
  test.db.transaction([&] { store::enqueue_tasks(test.db, word_kind, ids); });

  settings.ai.daily_tokens = 1;
  CHECK_THAT(run(), Catch::Contains("daily budget"));
  CHECK(model.calls == 0);

  settings.ai.daily_tokens = 0;
  CHECK_THAT(run(), Catch::Contains("set aside"));
  CHECK(test.count("words WHERE letters = LENGTH(word)") == 99);
  CHECK(model.asked["xyzzy"] > 1);
  CHECK(test.count("winnow_task WHERE kind = 'word' AND subject_id = 7 AND attempts = 0") == 1);
  CHECK(test.count("winnow_call") == model.calls);
  CHECK(test.count("winnow_call WHERE topic = 'words' AND result = 'rate_limit'") == 1);

  model.has_learnt = true;
  test.run("UPDATE words SET letters = NULL");
  test.db.transaction([&] { store::enqueue_tasks(test.db, word_kind, ids); });
  CHECK(run("ai-caller").empty());
  CHECK(test.count("words WHERE letters = LENGTH(word)") == 100);
  CHECK(std::ranges::all_of(
      model.asked, [](const auto& each) { return each.second == 1 || !each.first.starts_with('w'); }));
}
