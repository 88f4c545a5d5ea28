#include "infra/store/jobs/likely_duplicates.hpp"

#include "domain/reasons/codes.hpp"
#include "infra/store/admin/audit.hpp"
#include "infra/store/jobs/company_merges.hpp"
#include "infra/store/jobs/company_names.hpp"
#include "infra/store/jobs/job_merges.hpp"
#include "infra/store/reports/reports.hpp"

namespace winnow::store {

LikelyPage likely_duplicates(db::Connection& db, std::string_view kind, const PageRequest& page) {
  const bool of_jobs = kind == "job";
  const auto pairs = db.rows<Id, std::optional<int>, Id, Id>(
      of_jobs ? "likely_jobs" : "likely_companies", {{"before", page.before}, {"count", page.count}});
  Ids ids;
  for (const auto& [id, shared, newer, older] : pairs) ids.insert(ids.end(), {newer, older});
  std::map<Id, boost::json::value> things;
  for (boost::json::value& thing : (of_jobs ? job_report() : company_report()).rows(db, ids)) {
    const bool is_disabled = !of_jobs && thing.at("status") == 2;
    const Id id = std::stoll(std::string(thing.at("id").as_string()));
    if (!is_disabled) things[id] = std::move(thing);
  }
  for (const StoredCompanyName& name : names_of_companies(db, of_jobs ? Ids() : ids)) {
    if (!name.is_crawled() || !things.contains(name.company_id)) continue;
    boost::json::value& names = things[name.company_id].as_object()["crawled_names"];
    (names.is_array() ? names.as_array() : names.emplace_array()).emplace_back(name.name);
  }
  LikelyPage found;
  for (const auto& [id, shared, newer, older] : pairs) {
    if (!things.contains(newer) || !things.contains(older)) continue;
    found.items.push_back({{"id", std::to_string(id)},
                           {"kind", kind},
                           {"shared_percent", shared ? boost::json::value(*shared) : boost::json::value()},
                           {"older", things[older]},
                           {"newer", things[newer]}});
  }
  if (std::ssize(pairs) == page.count) found.next = std::get<0>(pairs.back());
  return found;
}

void decide_likely_duplicate(db::Connection& db, const std::string& who, Id id, bool is_same) {
  db.transaction([&] {
    const auto pairs = db.rows<Text, Id, Id>("likely_lock", {{"id", id}});
    if (pairs.empty()) throw NotFound(Reason(Code::no_such_pair, id));
    const auto& [kind, newer, older] = pairs.front();
    db.execute("likely_delete", {{"id", id}});
    if (is_same && kind == "job") {
      merge_by_choice(db, who, newer, older);
    } else if (is_same) {
      merge_company(db, who, newer, {{"into", std::to_string(older)}});
    } else {
      const auto name = [&](Id each) {
        return std::to_string(kind == "job" ? db.value<Id>("vacancy_job", {{"id", each}}) : each);
      };
      audit(db, who, {"keep_apart", kind, name(newer), {}, boost::json::object{{"from", name(older)}}});
    }
  });
}

}  // namespace winnow::store
