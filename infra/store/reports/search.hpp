#pragma once

#include "domain/json.hpp"
#include "infra/db/database.hpp"
#include "infra/store/requests.hpp"

// Finding postings and companies. An unknown state is a UsageError.
namespace winnow::store {

/// An empty member matches all.
struct Search {
  std::string text;  ///< Each of its words must occur.
  std::string state;
  std::optional<std::int64_t> company_id;  ///< For postings.
  std::string type;                        ///< For records.
};

/// A search for text stops after a moment, so a page can be short and still not be the last.
struct SearchPage {
  json::array items;
  std::optional<std::int64_t> next;  ///< The next page's `before`.
};

SearchPage search_postings(db::Connection& db, const Search& search, const PageRequest& page);
SearchPage search_companies(db::Connection& db, const Search& search, const PageRequest& page);

/// As it is listed. Throws NotFound.
json::object company_with_id(db::Connection& db, std::int64_t id);

}  // namespace winnow::store
