#include <random>

#include "domain/learning/categories.hpp"
#include "domain/learning/certificate.hpp"
#include "domain/text/utf8.hpp"

using namespace winnow;
using namespace winnow::learning;

namespace {

/// Texts of three topics. Each character is its topic's own with that chance, and a label is wrong with
/// another.
struct Stream {
  std::mt19937 random;
  double clarity = 0.3;
  double noise = 0;

  bool happens(double chance) { return std::uniform_real_distribution<>()(random) < chance; }

  Example next() {
    const unsigned topic = random() % 3;
    Example example{"", std::to_string(happens(noise) ? random() % 3 : topic)};
    for (int count = 0; count < 6; ++count)
      text::append_char(example.text,
                        U'一' + (happens(clarity) ? topic * 10 + random() % 10 : 30 + random() % 10));
    return example;
  }

  std::vector<Example> some(std::size_t count) {
    std::vector<Example> examples(count);
    std::ranges::generate(examples, [&] { return next(); });
    return examples;
  }
};

}  // namespace

TEST_CASE("the bound is Clopper and Pearson's") {
  CHECK(fewest_audits(0.95) == 59);
  CHECK(least_agreement(59, 59) >= 0.95);
  CHECK(least_agreement(58, 58) < 0.95);
  CHECK(least_agreement(203, 208) >= 0.95);
  CHECK(least_agreement(202, 207) < 0.95);
}

TEST_CASE("a certificate's promise is broken in at most one stream in twenty") {
  const double noise = GENERATE(0.0, 0.04);
  Stream stream{std::mt19937(1), 0.3, noise};
  const Classifier classifier = *Classifier::train(stream.some(600));
  std::vector<std::pair<Guess, bool>> future;
  for (const Example& row : stream.some(20'000)) {
    const Guess guess = classifier.guess(row.text);
    future.emplace_back(guess, guess.label == row.label);
  }
  int certified = 0;
  int broken = 0;
  for (int round = 0; round < 100; ++round) {
    const Certificate certificate = certify(classifier, stream.some(800), 0.95);
    if (!certificate.holds) continue;
    ++certified;
    double surplus = 0;
    for (const auto& [guess, agrees] : future) surplus += certificate.covers(guess) ? int{agrees} - 0.95 : 0;
    broken += surplus < 0 ? 1 : 0;
  }
  CHECK(certified > (noise > 0 ? 20 : 90));
  CHECK(broken <= 5);
}

TEST_CASE("labels that disagree among themselves get no certificate") {
  Stream stream{std::mt19937(2), 0.9, 0.3};
  const Certificate certificate = certify(*Classifier::train(stream.some(600)), stream.some(1'000), 0.95);
  CHECK_FALSE(certificate.holds);
  CHECK(certificate.covered >= fewest_audits(0.95));
}

TEST_CASE("rare options and strange texts go to the teacher") {
  Stream stream{std::mt19937(3), 0.9};
  auto examples = stream.some(600);
  examples.insert(examples.end(), 19, {"罕见罕见", "rare"});
  const Classifier classifier = Classifier::read(Classifier::train(examples)->text());
  const Certificate certificate = certify(classifier, stream.some(500), 0.95);
  CHECK(certificate.covers(classifier.guess("一丁丂七丄丅")));
  CHECK(classifier.guess("罕见罕见").label == "rare");
  CHECK_FALSE(certificate.covers(classifier.guess("罕见罕见")));
  CHECK_FALSE(certificate.covers(classifier.guess("一丁丂七丄丅 and then words that it has never seen")));
}

TEST_CASE("the watch is quiet while the promise holds, and stops a shift within 100 audits") {
  int false_alarms = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    Stream stream{std::mt19937(seed)};
    std::vector<bool> agreements;
    while (agreements.size() < 1'000) agreements.push_back(stream.happens(0.96));
    if (find_breach(agreements, 0.95)) {
      ++false_alarms;
      continue;
    }
    while (agreements.size() < 1'100) agreements.push_back(stream.happens(0.7));
    CHECK(find_breach(agreements, 0.95).value_or(0) > 800);
  }
  CHECK(false_alarms <= 4);
}

TEST_CASE("learned categories are used only where they test better than the names") {
  Stream stream{std::mt19937(4), 0.6};
  std::vector<FiledJob> jobs;
  for (const Example& example : stream.some(500))
    jobs.push_back({example.text, "", 1 + std::stoi(example.label)});
  const auto useless = CategoryRanker::train(jobs, [](auto, auto) { return 1; });
  CHECK(useless.test.right > useless.test.tested * 9 / 10);
  CHECK(CategoryRanker(useless.ranker).ranked("上下丌不与丏", "", {1, 9}, 3).front() == 2);

  const auto perfect = [&](auto title, auto) {
    return std::ranges::find(jobs, title, &FiledJob::title)->category;
  };
  CHECK(CategoryRanker::train(jobs, perfect).ranker.empty());
}
