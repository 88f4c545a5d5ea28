#pragma once

#include <functional>
#include <map>
#include <unordered_set>

#include "domain/extraction/packer.hpp"
#include "domain/jobs/eval/screen.hpp"
#include "domain/jobs/steps.hpp"
#include "domain/providers/usage.hpp"

namespace winnow::eval {

void add_usage(providers::Usage& total, const providers::Usage& more);

/// What one topic of questions is expected to take.
struct Spending {
  std::int64_t questions = 0;
  std::int64_t shared = 0;  ///< Those that a stored answer, or an equal question, settles for nothing.
  std::int64_t requests = 0;
  providers::Usage usage;  ///< `cached` is what a provider that caches prefixes would find.

  void add(const Spending& other);
};

/// Builds the requests that a backlog would need, and sends none. The built-in extractor stands in for
/// the model's category, which decides the second call.
class Forecast {
 public:
  struct Setup {
    const prompts::Topics* topics;
    prompts::Limits limits;
    std::string model;
    Screen screen;
    /// The answer that is stored under a cache key. Empty for a cold cache.
    std::function<std::optional<std::string>(const std::string&)> stored;
    /// Whether a company has this short name already, so that no posting will create it. May be empty.
    std::function<bool(const std::string&)> has_company;
    bool company_profiles = true;
  };

  explicit Forecast(Setup setup);

  /// With its skill question, and its company's if that is new.
  void add_posting(const RawPosting& raw, const std::string& source = {});

  /// Returns what follows from the stored answer, if there is one.
  std::optional<prompts::Step> add(const prompts::Question& question);

  void add_skills(const Job& job) { add(setup_.topics->skills->question(job)); }
  void add_company(const std::string& short_name);

  std::int64_t discarded() const { return discarded_; }

  /// By topic. Call it once, last.
  std::map<std::string_view, Spending> finish();

 private:
  void send_packs(double now);

  Setup setup_;
  std::int64_t discarded_ = 0;
  std::unordered_set<std::size_t> asked_;  ///< Hashes, to keep a large backlog's memory small.
  std::unordered_set<std::size_t> companies_;
  extraction::Packer packer_;
  extraction::Packer::Room room_;
  std::list<extraction::Inquiry> waiting_;
  std::map<std::string_view, Spending> spending_;
};

}  // namespace winnow::eval
