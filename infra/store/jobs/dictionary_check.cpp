#include "infra/store/jobs/dictionary_check.hpp"

#include <algorithm>
#include <map>

#include "infra/store/jobs/dictionaries.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::store {
namespace {

/// The entries of one dictionary that some rows name, each with the name that its row knew it by.
template <class Key>
class Uses {
 public:
  template <class Entry>
  void add(std::int64_t subject, const Key& key, const Entry* entry) {
    if (entry != nullptr) uses_[key].push_back({subject, entry->name});
  }

  void add_outdated(db::Connection& db, const char* query, std::set<std::int64_t>& outdated) const {
    if (uses_.empty()) return;
    std::map<Key, std::set<std::string, std::less<>>> names;  // A user's table may hold a key twice.
    for (auto& [key, name] : db.rows<Key, std::string>(query, {{"keys", std::views::keys(uses_)}}))
      names[key].insert(std::move(name));
    for (const auto& [key, uses] : uses_) {
      const auto& current = names[key];
      for (const auto& [subject, name] : uses) {
        if (!current.contains(name)) outdated.insert(subject);
      }
    }
  }

 private:
  std::map<Key, std::vector<std::pair<std::int64_t, std::string_view>>> uses_;
};

struct AllUses {
  Uses<std::int64_t> categories;
  Uses<std::int64_t> industries;
  Uses<std::int64_t> skills;
  Uses<std::string> regions;

  void add(const Outcome& each) {
    const Claim& claim = each.claim;
    if (const auto* extracted = product_of<outcome::Extracted>(each.result)) {
      const Job& job = extracted->job;
      categories.add(claim.subject, job.category_id, claim.dictionaries->category(job.category_id));
      add_industry(claim, job.industry_id);
      for (const std::string& code : job.region_codes) add_region(claim, code);
      if (extracted->skill_ids) add_skills(claim, job.category_id, *extracted->skill_ids);
    } else if (const auto* matched = product_of<outcome::SkillsMatched>(each.result)) {
      add_skills(claim, matched->category_id, matched->skill_ids);
    } else if (const auto* company = product_of<outcome::CompanyAnswered>(each.result);
               company != nullptr && company->profile) {
      add_industry(claim, company->profile->industry_id);
      add_region(claim, company->profile->region_code);
    }
  }

  void add_industry(const Claim& claim, std::optional<std::int64_t> id) {
    if (id) industries.add(claim.subject, *id, claim.dictionaries->industry(*id));
  }

  void add_region(const Claim& claim, const std::string& code) {
    regions.add(claim.subject, code, claim.dictionaries->region(code));
  }

  void add_skills(const Claim& claim, std::int64_t category, std::span<const std::int64_t> ids) {
    for (const SkillEntry& skill : claim.dictionaries->skill_pool(category)) {
      if (std::ranges::count(ids, skill.id) > 0) skills.add(claim.subject, skill.id, &skill);
    }
  }
};

bool rests_on_dictionaries(const Outcome& each) {
  if (!each.claim.dictionaries) return false;
  const auto* done = std::get_if<outcome::Done>(&each.result);
  if (done == nullptr) return std::holds_alternative<outcome::Failed>(each.result);
  return done->product.has_value() && product_of<outcome::Discarded>(each.result) == nullptr;
}

/// Only a dialect whose row locks keep no queue has that query.
void join_queue(db::Connection& db, const char* query) {
  if (db.queries().has(query)) db.column<std::string>(query);
}

}  // namespace

std::int64_t dictionary_version(db::Connection& db) {
  // Holding creates the counter, at 1.
  return std::max<std::int64_t>(read_counter(db, dictionary_counter), 1);
}

std::int64_t hold_dictionaries(db::Connection& db) {
  join_queue(db, "dictionaries_share");
  const auto version = db.value<std::int64_t>("counter_share", {{"name", dictionary_counter}});
  return version != 0 ? version : lock_counter(db, dictionary_counter);
}

void lock_dictionaries(db::Connection& db) {
  join_queue(db, "dictionaries_lock");
  raise_counter(db, dictionary_counter);
}

std::set<std::int64_t> outdated_subjects(db::Connection& db, std::span<const Outcome> outcomes) {
  std::set<std::int64_t> outdated;
  if (std::ranges::none_of(outcomes, rests_on_dictionaries)) return outdated;
  const std::int64_t version = hold_dictionaries(db);
  AllUses uses;
  for (const Outcome& each : outcomes | std::views::filter(rests_on_dictionaries)) {
    if (each.claim.dictionary_version == version) {
      uses.add(each);
    } else {
      outdated.insert(each.claim.subject);
    }
  }
  uses.categories.add_outdated(db, "categories_named", outdated);
  uses.industries.add_outdated(db, "industries_named", outdated);
  uses.skills.add_outdated(db, "skills_named", outdated);
  uses.regions.add_outdated(db, "regions_named", outdated);
  return outdated;
}

}  // namespace winnow::store
