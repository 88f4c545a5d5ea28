#pragma once

#include "domain/jobs/postings/posting.hpp"
#include "domain/tasks/outcome.hpp"
#include "infra/store/chunks.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {

struct Employer {
  const CompanyName* name;
  Decider decided_by;
};

/// The company of each employer, found or created; empty for one with no name. A crawled name keeps its
/// company. Takes up to one id each, inside a transaction, and throws a duplicate error if another node was
/// creating the same company.
std::vector<std::optional<std::int64_t>> find_or_create_companies(db::Connection& db, IdBlock& ids,
                                                                  std::span<const Employer> employers);

// The keys of winnow_company_name.
std::string crawled_name_digest(std::string_view name);
std::string short_name_digest(std::string_view name);

struct StoredCompanyName {
  Id company_id = 0;
  Text digest;
  Text name;
  Id former_company_id = 0;  ///< That a merge took it from.

  bool is_crawled() const { return digest == crawled_name_digest(name); }
};

std::vector<StoredCompanyName> names_of_companies(db::Connection& db, const Ids& ids);

/// Inside a transaction. Lets that short name lead to the company, unless it leads somewhere already.
void name_company(db::Connection& db, Id id, const std::string& short_name);

/// Otherwise each group would make the same companies again.
/// Throws db::Error.
void require_findable_company(db::Connection& db, const db::Value& new_company);

}  // namespace winnow::store
