#include "infra/store/reports/text_search.hpp"

#include <algorithm>
#include <chrono>

#include "domain/text/utf8.hpp"

namespace winnow::store {
namespace {

constexpr std::int64_t all_rows = std::numeric_limits<int>::max();

/// The ids that `query` finds for every one of the words.
Ids with_all_words(db::Connection& db, const std::string& query, const db::Params& terms,
                   const std::vector<std::string>& words, std::int64_t count) {
  const auto find = [&](const std::string& word) {
    // Any row of the window may be the one that has the other words.
    const std::int64_t most = words.size() > 1 ? all_rows : count;
    return db.column<Id>(
        query, db::with(terms, {{"any_text", int{word.empty()}}, {"pattern", word}, {"count", most}}));
  };
  Ids ids = find(words.empty() ? "" : words.front());
  for (std::size_t index = 1; index < words.size() && !ids.empty(); ++index) {
    const Ids others = find(words[index]);
    std::erase_if(ids, [&](Id id) { return !std::ranges::binary_search(others, id, std::greater()); });
  }
  return ids;
}

}  // namespace

std::string like_literal(std::string_view text) {
  std::string literal;
  for (const char character : text) {
    if (character == '%' || character == '_' || character == '!') literal += '!';
    literal += character;
  }
  return literal;
}

std::vector<std::string> search_words(std::string_view wanted) {
  constexpr std::size_t most_words = 8;
  std::vector<std::string> words;
  // A long title that was pasted is found by its first words.
  for (wanted = text::trim(wanted); !wanted.empty() && words.size() < most_words;) {
    std::size_t end = 0;
    for (std::size_t at = 0; at < wanted.size() && !text::is_space(text::next_char(wanted, at));) end = at;
    words.emplace_back(wanted.substr(0, end));
    wanted = text::trim(wanted.substr(end));
  }
  return words;
}

std::vector<std::string> word_patterns(std::string_view wanted) {
  std::vector<std::string> patterns = search_words(wanted);
  for (std::string& word : patterns) word = '%' + like_literal(word) + '%';
  return patterns;
}

FoundIds first_page(Ids ids, const PageRequest& page) {
  std::ranges::sort(ids, std::greater());
  if (std::ssize(ids) < page.count) return {std::move(ids), {}};
  ids.resize(page.count);
  return {ids, ids.back()};
}

FoundIds scan_for(db::Connection& db, const std::string& query, std::string_view wanted,
                  const db::Params& terms, const PageRequest& page,
                  const std::function<Ids(std::span<const Id>)>& confirm) {
  constexpr std::size_t confirmed_at_once = 200;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  const std::vector<std::string> words = word_patterns(wanted);
  Ids ids;
  for (Id before = page.before;;) {
    const auto floor = db.value<std::optional<Id>>(query + "_window", db::with({{"before", before}}, terms));
    const db::Params window{{"before", before}, {"floor", floor.value_or(0)}};
    const Ids found =
        with_all_words(db, query, db::with(window, terms), words, confirm ? all_rows : page.count);
    for (std::span<const Id> rest = found; !rest.empty() && std::ssize(ids) < page.count;) {
      const auto some = rest.first(std::min(rest.size(), confirmed_at_once));
      std::ranges::copy(confirm ? confirm(some) : Ids(some.begin(), some.end()), std::back_inserter(ids));
      rest = rest.subspan(some.size());
    }
    if (std::ssize(ids) >= page.count || !floor) return first_page(std::move(ids), page);
    if (std::chrono::steady_clock::now() > deadline) return {std::move(ids), floor};
    before = *floor;
  }
}

}  // namespace winnow::store
