#include "infra/store/jobs/company_names.hpp"

#include <map>
#include <set>

#include "domain/jobs/companies/identity.hpp"
#include "domain/jobs/companies/short_name.hpp"
#include "domain/text/digest.hpp"

namespace winnow::store {
namespace {

/// The part of winnow_company_name that one group needs, and the changes to it.
class NameTable {
 public:
  struct Entry {
    std::int64_t company_id = 0;  ///< Zero if the company was deleted.
    Decider decided_by = Decider::rules;
    std::int64_t stored_id = 0;
    std::optional<std::string> changed_name;
  };

  void load(db::Connection& db, const std::set<std::string>& digests) {
    if (digests.empty()) return;
    for (auto& [digest, stored_id, company_id, decider] :
         db.rows<std::string, std::int64_t, std::int64_t, std::string>("company_names",
                                                                       {{"digests", digests}})) {
      entries_.try_emplace(digest, company_id, decider_named(decider), stored_id);
    }
  }

  /// Zero unless the name has a company, which `decider` or a later one chose.
  std::int64_t company(const std::string& digest, Decider decider = Decider::rules) const {
    const auto found = entries_.find(digest);
    return found != entries_.end() && found->second.decided_by >= decider ? found->second.company_id : 0;
  }

  void set(const std::string& digest, const std::string& name, std::int64_t company_id, Decider decider) {
    Entry& entry = entries_[digest];
    entry = {company_id, decider, entry.stored_id, name};
  }

  /// Zero unless a model chose the name's company.
  std::int64_t chosen_by_model(const std::string& digest) const {
    return company(digest, Decider::person) == 0 ? company(digest, Decider::model) : 0;
  }

  void reopen(const std::string& digest) { entries_.at(digest).company_id = 0; }

  /// In key order, so that two nodes cannot deadlock.
  void save(db::Connection& db) const {
    std::vector<db::Row> rows;
    for (const auto& [digest, entry] : entries_) {
      if (!entry.changed_name) continue;
      if (entry.stored_id != 0) {
        db.execute("company_name_replace", {{"digest", digest}, {"company_id", entry.stored_id}});
      }
      rows.push_back({digest, *entry.changed_name, entry.company_id, name_of(entry.decided_by)});
    }
    db.insert("company_name_insert", rows);
  }

 private:
  std::map<std::string, Entry> entries_;
};

/// Companies that Winnow has not met are matched by short name. The database's collation may return more.
void adopt_existing(db::Connection& db, NameTable& table,
                    const std::map<std::string, std::string>& short_names) {
  std::vector<std::string> unmet;
  for (const auto& [digest, name] : short_names) {
    if (table.company(digest) == 0) unmet.push_back(name);
  }
  if (unmet.empty()) return;
  for (const auto& [id, name] :
       db.rows<std::int64_t, std::string>("company_by_short_name", {{"names", unmet}})) {
    const std::string digest = short_name_digest(name);
    if (short_names.contains(digest) && table.company(digest) == 0)
      table.set(digest, name, id, Decider::rules);
  }
}

/// A model's choice stands only if the crawled name bears out one of that company's short names.
void reopen_unfounded(db::Connection& db, NameTable& table, std::span<const Employer> employers,
                      std::span<const std::string> raw_digests) {
  std::multimap<std::int64_t, std::size_t> doubted;
  for (std::size_t i = 0; i < employers.size(); ++i) {
    const CompanyName& name = *employers[i].name;
    const std::int64_t company = table.chosen_by_model(raw_digests[i]);
    if (company != 0 && company != table.company(short_name_digest(name.short_name)))
      doubted.emplace(company, i);
  }
  if (doubted.empty()) return;
  const auto companies = std::views::keys(doubted);
  for (const StoredCompanyName& name : names_of_companies(db, Ids(companies.begin(), companies.end()))) {
    if (name.is_crawled()) continue;
    std::erase_if(doubted, [&](const auto& entry) {
      const CompanyName& crawled = *employers[entry.second].name;
      return entry.first == name.company_id &&
             (is_short_name_for(name.name, crawled.raw) || name.name.ends_with(crawled.short_name));
    });
  }
  for (const auto& [company, i] : doubted) table.reopen(raw_digests[i]);
}

/// Finds or makes the companies of crawled names that have none yet.
class NameJoiner {
 public:
  NameJoiner(db::Connection& db, IdBlock& ids, NameTable& table, std::span<const Employer> newcomers)
      : ids_(ids), table_(table) {
    std::map<std::string, std::string> short_names;
    std::set<std::string> digests;
    for (const Employer& employer : newcomers) {
      const CompanyName& name = *employer.name;
      for (const std::string& each : {name.short_name, distinct_short_name(name)})
        digests.insert(short_names.emplace(short_name_digest(each), each).first->first);
      for (const std::string& each : related_short_names(name)) digests.insert(short_name_digest(each));
    }
    table.load(db, digests);
    adopt_existing(db, table, short_names);
    Ids companies;
    for (const auto& [digest, name] : short_names) {
      if (table.company(digest) != 0) companies.push_back(table.company(digest));
    }
    for (StoredCompanyName& name : names_of_companies(db, companies)) {
      if (name.is_crawled()) crawled_[name.company_id].push_back(std::move(name.name));
    }
  }

  Id company_for(const CompanyName& name) {
    std::string short_name = name.short_name;
    Id rival = table_.company(short_name_digest(short_name));
    if (rival != 0 && is_namesake(name.raw, crawled_[rival])) short_name = distinct_short_name(name);
    const std::string digest = short_name_digest(short_name);
    if (table_.company(digest) == 0) {
      table_.set(digest, short_name, ids_.take(), Decider::rules);
      created.push_back({table_.company(digest), short_name});
      for (const std::string& related : related_short_names(name)) {
        if (rival == 0) rival = table_.company(short_name_digest(related));
      }
      if (rival != 0) likely.push_back({"company", table_.company(digest), rival, {}});
    }
    crawled_[table_.company(digest)].push_back(name.raw);
    return table_.company(digest);
  }

  std::vector<db::Row> created;
  std::vector<db::Row> likely;

 private:
  IdBlock& ids_;
  NameTable& table_;
  std::map<Id, std::vector<std::string>> crawled_;
};

}  // namespace

std::string crawled_name_digest(std::string_view name) {
  return text::digest_of({"raw", company_key(name)});
}

std::string short_name_digest(std::string_view name) {
  return text::digest_of({"short", company_key(name)});
}

std::vector<StoredCompanyName> names_of_companies(db::Connection& db, const Ids& ids) {
  if (ids.empty()) return {};
  return db.structs<StoredCompanyName>("names_of_companies", {{"ids", ids}});
}

void name_company(db::Connection& db, Id id, const std::string& short_name) {
  db.insert("company_name_offer",
            std::vector<db::Row>{{short_name_digest(short_name), short_name, id, name_of(Decider::person)}});
}

void require_findable_company(db::Connection& db, const db::Value& new_company) {
  if (db.value<bool>("exists_company", {{"id", new_company}})) return;
  throw db::Error(
      db::Error::Kind::setup,
      "a new company counts as deleted or filtered out. Give tables.bg_company.values that pass, or "
      "change tables.bg_company.where");
}

std::vector<std::optional<std::int64_t>> find_or_create_companies(db::Connection& db, IdBlock& ids,
                                                                  std::span<const Employer> employers) {
  std::vector<std::string> raw_digests;
  std::set<std::string> digests;
  for (const Employer& employer : employers) {
    digests.insert(raw_digests.emplace_back(crawled_name_digest(employer.name->raw)));
    digests.insert(short_name_digest(employer.name->short_name));
  }
  NameTable table;
  table.load(db, digests);
  reopen_unfounded(db, table, employers, raw_digests);

  const auto is_open = [&](std::size_t i) {
    return !employers[i].name->short_name.empty() && table.company(raw_digests[i]) == 0;
  };
  std::vector<Employer> newcomers;
  for (std::size_t i = 0; i < employers.size(); ++i) {
    if (is_open(i)) newcomers.push_back(employers[i]);
  }
  NameJoiner joiner(db, ids, table, newcomers);
  std::vector<std::optional<std::int64_t>> companies;
  for (std::size_t i = 0; i < employers.size(); ++i) {
    const CompanyName& name = *employers[i].name;
    if (is_open(i)) table.set(raw_digests[i], name.raw, joiner.company_for(name), employers[i].decided_by);
    companies.push_back(name.short_name.empty() ? std::nullopt
                                                : std::optional(table.company(raw_digests[i])));
  }
  table.save(db);
  db.insert("company_insert", joiner.created);
  db.insert("likely_insert", joiner.likely);
  if (!joiner.created.empty()) require_findable_company(db, joiner.created.front().front());
  return companies;
}

}  // namespace winnow::store
