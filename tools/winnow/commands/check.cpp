#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <deque>
#include <iostream>

#include "domain/gate/gate.hpp"
#include "domain/gate/tally.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/records/keys.hpp"
#include "domain/text/utf8.hpp"
#include "infra/files/in_parallel.hpp"
#include "infra/files/writer.hpp"
#include "tools/winnow/arrival_options.hpp"

namespace winnow::cli {
namespace {

class Run {
 public:
  explicit Run(const Arguments& arguments)
      : gate_(rules_from(arguments)),
        arrival_(arrival_from(arguments, gate_.rule_base())),
        options_(read_options(arguments, gate_.rule_base(), arrival_.type)),
        tally_(gate_.rule_base()) {}

  void check(const std::string& path) {
    files::Reader reader(path, options_);
    if (!reader.mapping().empty()) fmt::print(stderr, "{}: {}\n", reader.name(), reader.mapping());
    const std::string& name = names_.emplace_back(text::storable(reader.name()));
    files::read_in_parallel(
        reader, [&](files::Item item) { return judge(std::move(item), name); },
        [&](Judged judged) { output_.write(line_for(std::move(judged))); });
    output_.finish();
  }

  std::string summary() const {
    return tally_.summary() +
           (replacements_ == 0
                ? ""
                : fmt::format("Fuller or revised texts replace {} of the records.\n", replacements_));
  }

 private:
  struct Judged {
    std::int64_t line;
    gate::Judgement judgement;
    std::optional<records::Candidate> candidate;
  };

  Judged judge(files::Item item, const std::string& file) const {
    if (!item.problem.empty())
      return {item.line, gate::malformed(item.raw, fmt::format("{}:{}: {}", file, item.line, item.problem))};
    gate::Arrival arrival = arrival_;
    arrival.now = std::time(nullptr);
    Judged judged{item.line, gate_.judge(std::move(item.record), arrival)};
    if (judged.judgement.accepted())
      judged.candidate = records::candidate_of(gate_.rule_base(), judged.judgement);
    return judged;
  }

  boost::json::object line_for(Judged judged) {
    using Kind = records::Ruling::Kind;
    auto& [line, judgement, candidate] = judged;
    records::Ruling ruling{.id = judgement.accepted() ? judgement.stable_id : ""};
    if (candidate) {
      places_.emplace_back(names_.size() - 1, line);
      ruling = keys_.admit(std::ssize(places_), *candidate, "", 0);
      if (ruling.kind != Kind::duplicate) link_reprint(*candidate, ruling, judgement);
    }
    const std::string other = ruling.kind == Kind::fresh ? "" : place_of(ruling.other);
    if (ruling.kind == Kind::duplicate) gate::mark_duplicate(judgement, {Code::same_at, other});
    if (ruling.kind == Kind::replacement) ++replacements_;
    tally_.add(judgement);
    boost::json::object result = gate::to_json(std::move(judgement));
    if (!ruling.id.empty()) result["id"] = ruling.id;
    if (!other.empty()) result[ruling.kind == Kind::duplicate ? "duplicate_of" : "replaces"] = other;
    return result;
  }

  void link_reprint(const records::Candidate& candidate, records::Ruling& ruling,
                    gate::Judgement& judgement) {
    const std::int64_t key = records::reprint_key(candidate);
    if (key == 0) return;
    const auto& [first, id] = first_prints_.try_emplace(key, std::ssize(places_), ruling.id).first->second;
    if (id == ruling.id) return;
    if (candidate.drops_reprints && ruling.kind == records::Ruling::Kind::fresh) {
      judgement.deduplication_field = "content";
      ruling = {records::Ruling::Kind::duplicate, id, first};
    } else {
      judgement.record["reprint_of"] = id;
    }
  }

  std::string place_of(std::int64_t number) const {
    const auto& [file, line] = places_.at(number - 1);
    return fmt::format("{}:{}", names_[file], line);
  }

  gate::Gate gate_;
  gate::Arrival arrival_;
  files::ReadOptions options_;
  gate::Tally tally_;
  files::Writer output_{std::cout, files::Format::jsonl};
  std::vector<std::string> names_;
  records::Keys keys_;  ///< A record is known by its number in `places_`, from 1.
  std::deque<std::pair<std::size_t, std::int64_t>> places_;                              ///< File and line.
  std::unordered_map<std::int64_t, std::pair<std::int64_t, std::string>> first_prints_;  ///< Number and id.
  std::int64_t replacements_ = 0;
};

int check(const Arguments& arguments) {
  // The usual 4 KB would cost a system call a record.
  static std::array<char, 1 << 18> buffer;
  if (!isatty(STDOUT_FILENO)) static_cast<void>(std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size()));
  Run run(arguments);
  for (const std::string& path : arguments.list("FILE")) run.check(path);
  fmt::print(stderr, "{}", run.summary());
  return 0;
}

const Registration registration({
    .name = "check",
    .summary = "Run the quality gate on files, with no database",
    .examples =
        "  winnow check news.jsonl --type news > checked.jsonl\n"
        "  winnow check news.csv --type news --default collector_id=spider-1 --default gather_time=now\n"
        "  winnow check mixed.jsonl --rules my-rules.yaml --source city-portal",
    .parameters = with_judging_parameters({
        default_parameter(),
        {"--source", "The records' source in the rules; without it, the URL's domain chooses one"},
    }),
    .run = check,
});

}  // namespace
}  // namespace winnow::cli
