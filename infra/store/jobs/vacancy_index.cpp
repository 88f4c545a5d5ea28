#include "infra/store/jobs/vacancy_index.hpp"

#include <fmt/format.h>

#include "domain/text/utf8.hpp"

namespace winnow::store {
namespace {

Ids vacancies_in(std::string_view list) {
  Ids ids;
  for (const std::string_view id : text::split(list, ' ')) {
    if (!id.empty()) ids.push_back(std::stoll(std::string(id)));
  }
  return ids;
}

}  // namespace

void StoredIndex::read(db::Connection& db, const Ids& keys) {
  for_each_chunk(keys, [&](std::span<const Id> part) {
    for (const auto& [key, list] : db.rows<Id, Text>("vacancy_keys", {{"digests", part}}))
      vacancies.try_emplace(key, vacancies_in(list));
  });
}

void StoredIndex::lock(db::Connection& db, const std::map<Id, Id>& offers) {
  if (offers.empty()) return;
  std::vector<db::Row> rows;
  rows.reserve(offers.size());
  for (const auto& [key, vacancy] : offers) rows.push_back({key, std::to_string(vacancy)});
  db.insert("vacancy_key_offer", rows);
  stored_ = db.map<Id, Text>("vacancy_keys_lock", {{"digests", std::views::keys(offers)}});
  for (const auto& [key, list] : stored_)
    vacancies[key] = list == std::to_string(offers.at(key)) ? Ids() : vacancies_in(list);
}

void StoredIndex::read_likenesses(db::Connection& db, const Ids& keys) {
  std::set<Id> wanted;
  for (const Id key : keys) {
    const auto found = vacancies.find(key);
    if (found == vacancies.end()) continue;
    std::ranges::copy_if(found->second, std::inserter(wanted, wanted.end()),
                         [&](Id vacancy) { return !likenesses.contains(vacancy); });
  }
  for_each_chunk(Ids(wanted.begin(), wanted.end()), [&](std::span<const Id> part) {
    for (const auto& [vacancy, likeness] : db.rows<Id, Text>("likenesses", {{"ids", part}}))
      likenesses[vacancy] = sightings::likeness_in(likeness);
  });
}

void StoredIndex::save(db::Connection& db) const {
  std::vector<db::Row> keys;
  for (const auto& [key, before] : stored_) {
    if (const std::string list = fmt::to_string(fmt::join(vacancies.at(key), " ")); list != before)
      keys.push_back({key, list});
  }
  db.insert("vacancy_key_put", keys);
  std::vector<db::Row> texts;
  texts.reserve(changed.size());
  for (const Id vacancy : changed) texts.push_back({vacancy, to_text(likenesses.at(vacancy))});
  db.insert("likeness_put", texts);
}

}  // namespace winnow::store
