#include "domain/text/keyword_set.hpp"

#include <hs.h>

#include <algorithm>
#include <new>
#include <set>
#include <stdexcept>
#include <tuple>

namespace winnow::text {
namespace {

/// One scratch area a thread, grown to suit each database that it meets.
hs_scratch_t* scratch_for(const std::shared_ptr<hs_database>& database) {
  struct Scratch {
    hs_scratch_t* area = nullptr;
    std::set<std::weak_ptr<hs_database>, std::owner_less<>> suited;
    ~Scratch() { hs_free_scratch(area); }
  };
  thread_local Scratch scratch;
  // Growing it checksums the whole database, which costs far more than a scan.
  if (scratch.suited.contains(database)) return scratch.area;
  std::erase_if(scratch.suited, [](const auto& old) { return old.expired(); });
  if (hs_alloc_scratch(database.get(), &scratch.area) != HS_SUCCESS) {
    scratch.suited.clear();
    throw std::bad_alloc();
  }
  scratch.suited.insert(database);
  return scratch.area;
}

}  // namespace

KeywordSet::KeywordSet(std::span<const std::string> keywords) {
  std::vector<const char*> literals;
  std::vector<unsigned> ids;
  std::vector<std::size_t> literal_lengths;
  std::vector<std::size_t> lengths;
  for (const std::string& keyword : keywords) {
    if (!keyword.empty()) {
      literals.push_back(keyword.data());
      ids.push_back(lengths.size());
      literal_lengths.push_back(keyword.size());
    }
    lengths.push_back(keyword.size());
  }
  if (literals.empty()) return;
  const std::vector<unsigned> flags(literals.size(), HS_FLAG_CASELESS);
  hs_database_t* database = nullptr;
  hs_compile_error_t* error = nullptr;
  if (hs_compile_lit_multi(literals.data(), flags.data(), ids.data(), literal_lengths.data(), literals.size(),
                           HS_MODE_BLOCK, nullptr, &database, &error) != HS_SUCCESS) {
    const std::string message = error->message;
    hs_free_compile_error(error);
    throw std::runtime_error("the keywords do not compile: " + message);
  }
  database_.reset(database, hs_free_database);
  lengths_ = std::make_shared<const std::vector<std::size_t>>(std::move(lengths));
}

std::vector<KeywordSet::Match> KeywordSet::find_all(std::string_view text) const {
  std::vector<Match> matches;
  if (!database_ || text.empty()) return matches;
  const auto collect = [](unsigned id, unsigned long long, unsigned long long end, unsigned, void* found) {
    static_cast<std::vector<Match>*>(found)->push_back({id, 0, end});
    return 0;
  };
  if (hs_scan(database_.get(), text.data(), text.size(), 0, scratch_for(database_), collect, &matches) !=
      HS_SUCCESS) {
    throw std::runtime_error("the keyword scan failed");
  }
  for (Match& match : matches) match.begin = match.end - (*lengths_)[match.keyword];
  std::ranges::sort(matches, [](const Match& a, const Match& b) {
    return std::tie(a.begin, b.end, a.keyword) < std::tie(b.begin, a.end, b.keyword);
  });
  return matches;
}

}  // namespace winnow::text
