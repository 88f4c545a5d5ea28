#include <fmt/core.h>

#include <boost/json/value.hpp>
#include <iostream>
#include <mutex>

#include "domain/jobs/sightings/index.hpp"
#include "infra/files/in_parallel.hpp"
#include "infra/files/postings.hpp"
#include "infra/files/writer.hpp"
#include "infra/log.hpp"
#include "tools/winnow/file_options.hpp"

namespace winnow::cli {
namespace {

/// A vacancy is known by the number of its first posting, from 1.
class RepeatFinder {
 public:
  /// On any thread. A text that was seen before is not described, unless its first row may still be on its
  /// way.
  sightings::Sighting sighting_of(const RawPosting& raw) {
    sightings::Sighting sighting = sightings::sighting_of(raw, "");
    std::unique_lock lock(mutex_);
    const bool is_known = index_.repeated(keys_of(sighting), true) != 0;
    lock.unlock();
    if (!is_known) sighting.describe(prepare_posting(raw, dictionaries_, {}), raw.location, dictionaries_);
    return sighting;
  }

  boost::json::object line_for(sightings::Sighting sighting, std::string place) {
    const std::lock_guard lock(mutex_);
    // So that the result does not depend on the threads' pace.
    if (index_.repeated(keys_of(sighting), true) != 0) sighting.likeness.reset();
    const std::int64_t new_id = std::ssize(places_) + 1;
    const auto filing = index_.file(sighting, keys_of(sighting), new_id);
    boost::json::object line{{"at", place}};
    if (filing.likely != 0) line["likely"] = places_.at(filing.likely - 1);
    if (filing.vacancy == new_id) {
      places_.push_back(std::move(place));
    } else {
      line["repeats"] = places_.at(filing.vacancy - 1);
    }
    return line;
  }

  std::size_t vacancies() const { return places_.size(); }

 private:
  Dictionaries dictionaries_{starter_entries()};
  std::mutex mutex_;  ///< For the index.
  sightings::Index index_;
  std::vector<std::string> places_;
};

int find_repeats(const Arguments& arguments) {
  const files::ReadOptions options = read_options(arguments, files::posting_columns());
  files::Writer writer(std::cout, files::Format::jsonl);
  RepeatFinder finder;
  std::size_t postings = 0;
  bool is_whole = true;
  for (const std::string& path : arguments.list("FILE")) {
    files::Reader reader(path, options);
    const auto sight = [&](files::Item item) {
      auto sighting = item.problem.empty() ? finder.sighting_of(files::to_raw_posting(item.record))
                                           : sightings::Sighting();
      return std::tuple(item.line, std::move(item.problem), std::move(sighting));
    };
    files::read_in_parallel(reader, sight, [&](auto sighted) {
      auto& [line, problem, sighting] = sighted;
      std::string place = fmt::format("{}:{}", reader.name(), line);
      if (problem.empty()) {
        writer.write(finder.line_for(std::move(sighting), std::move(place)));
        ++postings;
      } else {
        log::error("{}: {}", place, problem);
        is_whole = false;
      }
    });
  }
  writer.finish();
  fmt::print(stderr, "{} posting(s) are of {} job(s).\n", postings, finder.vacancies());
  return is_whole ? 0 : 1;
}

const Registration repeats_finding{{
    .name = "jobs repeats",
    .summary = "Say which postings in files repeat an earlier one, with no database",
    .examples = "  winnow jobs repeats monday.csv tuesday.csv > repeats.jsonl",
    .parameters =
        with_file_parameters({{"FILE", "Postings as JSON Lines, JSON, CSV, TSV or xlsx; - is standard input",
                               Parameter::Takes::many, true}}),
    .run = find_repeats,
}};

}  // namespace
}  // namespace winnow::cli
