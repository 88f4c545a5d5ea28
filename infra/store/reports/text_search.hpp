#pragma once

#include <functional>

#include "infra/store/chunks.hpp"
#include "infra/store/requests.hpp"

namespace winnow::store {

/// The text as a part of a pattern for {like_pattern}, in which it matches only itself.
std::string like_literal(std::string_view text);

/// The first eight.
std::vector<std::string> search_words(std::string_view wanted);

/// One pattern for each of them.
std::vector<std::string> word_patterns(std::string_view wanted);

struct FoundIds {
  Ids ids;
  std::optional<Id> next;  ///< The next page's `before`.
};

/// The newest of them that fit the page.
FoundIds first_page(Ids ids, const PageRequest& page);

/// Runs `query` on one window of rows after another, as the query of the same name with "_window" cuts them,
/// until the page is full or a moment has passed. A row must hold every word of `wanted`.
/// For a query that finds too much, `confirm` gives those of a few ids that are right.
FoundIds scan_for(db::Connection& db, const std::string& query, std::string_view wanted,
                  const db::Params& terms, const PageRequest& page,
                  const std::function<Ids(std::span<const Id>)>& confirm = {});

}  // namespace winnow::store
