#include <algorithm>
#include <catch2/catch.hpp>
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

/// Takes a stream's rows as the daemon does, training and watching as it goes.
struct Simulation {
  Stream stream;
  std::vector<Example> examples;
  std::vector<Example> audits;
  std::vector<bool> agreements;
  std::optional<Classifier> classifier;
  Certificate certificate;
  std::size_t trained_at = 0;
  int answered = 0;
  int agreed = 0;

  void take(const Example& row) {
    const bool is_audit = stream.happens(audit_share(certificate));
    const Guess guess = certificate.holds ? classifier->guess(row.text) : Guess();
    const bool is_sure = certificate.holds && certificate.covers(guess);
    if (is_sure && !is_audit) {
      ++answered;
      agreed += guess.label == row.label ? 1 : 0;
      return;
    }
    if (is_sure) agreements.push_back(guess.label == row.label);
    (is_audit ? audits : examples).push_back(row);
    const std::size_t taught = examples.size() + audits.size();
    if (!is_worth_training(trained_at, taught - trained_at)) return;
    trained_at = taught;
    classifier = Classifier::train(examples);
    certificate = certify(*classifier, audits, 0.95);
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

TEST_CASE("the promise is broken in at most one stream in twenty, and a shift stops it within 100 audits") {
  const double noise = GENERATE(0.0, 0.04);
  int used = 0;
  int broken = 0;
  std::size_t slowest_stop = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    Simulation run{{std::mt19937(seed), 0.3, noise}};
    for (const Example& row : run.stream.some(4'000)) run.take(row);
    used += run.answered > 0 ? 1 : 0;
    broken += run.agreed < 0.95 * run.answered ? 1 : 0;
    // Live audits: an unsure row would have gone to the teacher anyway.
    const std::size_t before = run.agreements.size();
    while (run.certificate.holds && !find_breach(run.agreements, 0.95)) {
      Example row = run.stream.next();
      if (row.label == "0") row.label = "1";
      run.take(row);
    }
    slowest_stop = std::max(slowest_stop, run.agreements.size() - before);
  }
  CAPTURE(noise);
  CHECK(used > 20);
  CHECK(broken <= 5);
  CHECK(slowest_stop <= 100);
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
  const auto learned = CategoryRanker::train(jobs, [](auto, auto) { return 1; });
  CHECK(learned.test.right > learned.test.tested * 9 / 10);
  CHECK(learned.examples <= jobs.size());
  CHECK(CategoryRanker(learned.ranker).ranked("上下丌不与丏", "", {1, 9}, 3).front() == 2);

  const auto perfect = [&](auto title, auto) {
    return std::ranges::find(jobs, title, &FiledJob::title)->category;
  };
  CHECK(CategoryRanker::train(jobs, perfect).ranker.empty());
}
