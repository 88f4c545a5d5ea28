#include "infra/store/jobs/dictionaries.hpp"

#include <algorithm>
#include <boost/json/value.hpp>

namespace winnow::store {
namespace {

std::vector<TreeEntry> load_tree(db::Connection& db, const char* query) {
  auto tree = db.structs<TreeEntry>(query);
  for (TreeEntry& entry : tree) {
    if (entry.parent_id == 0) entry.parent_id.reset();  // Users' tables mark a root with NULL or with 0.
  }
  return tree;
}

}  // namespace

const std::array<DictionaryTable, 4>& dictionary_tables() {
  static const std::array<DictionaryTable, 4> tables{{
      {"categories", "bg_job_category", {"id", "name", "parent_id", "level"}},
      {"industries", "bg_industry", {"id", "name", "parent_id", "level"}},
      {"skills", "bg_skill_tag", {"id", "name", "category_id"}},
      {"regions", "bg_china_regions_code", {"code", "name", "parent_code", "level"}},
  }};
  return tables;
}

const DictionaryTable& dictionary_named(std::string_view name) {
  return dictionary_tables().at(std::ranges::find(dictionary_tables(), name, &DictionaryTable::name) -
                                dictionary_tables().begin());
}

DictionaryEntries load_dictionaries(db::Connection& db) {
  DictionaryEntries entries{load_tree(db, "categories_load"), load_tree(db, "industries_load"),
                            db.structs<SkillEntry>("skills_dictionary_load"),
                            db.structs<RegionEntry>("regions_load")};
  derive_levels(entries);
  return entries;
}

std::vector<db::Row> dictionary_rows(const DictionaryEntries& entries, std::string_view name) {
  std::vector<db::Row> rows;
  if (name == "skills") {
    for (const SkillEntry& skill : entries.skills) rows.push_back({skill.id, skill.name, skill.category_id});
  } else if (name == "regions") {
    for (const RegionEntry& area : entries.regions)
      rows.push_back({area.code, area.name, area.parent_code, area.level});
  } else {
    for (const TreeEntry& node : name == "categories" ? entries.categories : entries.industries) {
      rows.push_back({node.id, node.name, node.parent_id, node.level});
    }
  }
  return rows;
}

boost::json::array dictionary_json(db::Connection& db, const DictionaryTable& dictionary) {
  boost::json::array entries;
  for (const db::Row& row : dictionary_rows(load_dictionaries(db), dictionary.name)) {
    boost::json::object entry;
    for (std::size_t i = 0; i < row.size(); ++i) {
      boost::json::value& value = entry[dictionary.columns[i]];
      if (const auto& text = row[i].text())
        value = row[i].is_number() ? boost::json::value(std::stoll(*text)) : boost::json::value(*text);
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::string dictionary_origin(db::Connection& db, std::string_view name) {
  return db.value<std::string>("dictionary_origin", {{"name", name}});
}

void set_dictionary_origin(db::Connection& db, std::string_view name, std::string_view origin) {
  db.insert_one("dictionary_set_origin", {name, origin});
}

void install_starter_dictionaries(db::Connection& db) {
  db.transaction([&] {
    const DictionaryEntries starter = starter_entries();
    for (const auto& [name, table, columns] : dictionary_tables()) {
      if (dictionary_origin(db, name) != "empty") continue;
      // The starter pools hang on the starter categories' ids.
      if (name != "skills" || dictionary_origin(db, "categories") == "starter") {
        db.insert(std::string(name) + "_insert", dictionary_rows(starter, name));
      }
      set_dictionary_origin(db, name, "starter");
    }
  });
}

}  // namespace winnow::store
