#include "infra/store/records/keys.hpp"

#include <fmt/format.h>

#include <set>

#include "domain/text/utf8.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {
namespace {

using Key = records::Keys::Key;
using KeyRows = std::map<std::string, Key>;  // Written in this order, so that two nodes cannot deadlock.

void write_keys(db::Connection& db, const char* query, const KeyRows& keys) {
  std::vector<db::Row> rows;
  rows.reserve(keys.size());
  for (const auto& [name, key] : keys) {
    const std::string later = fmt::to_string(fmt::join(std::span(key.holders).subspan(1), " "));
    rows.push_back({name, key.holders.front(), db::null_if_empty(later), key.expires_ms, key.fingerprint});
  }
  db.insert(query, rows);
}

KeyRows lock_keys(db::Connection& db, const db::Param& digests) {
  KeyRows keys;
  if (digests.values.empty()) return keys;
  for (auto& [name, first, later, expires_ms, fingerprint] :
       db.rows<std::string, Id, std::string, Id, Id>("keys_lock", {digests})) {
    Key& key = keys[std::move(name)] = {{first}, expires_ms, fingerprint};
    for (const std::string_view id : text::split(later, ' ')) {
      if (!id.empty()) key.holders.push_back(std::stoll(std::string(id)));
    }
  }
  return keys;
}

/// Each key as it will be if nobody has it yet, so that the usual case takes one write.
KeyRows offers_of(const Candidates& candidates, std::int64_t now_ms) {
  KeyRows offers;
  for (const auto& [subject, candidate] : candidates) {
    for (std::string& name : candidate->keys()) {
      const std::int64_t fingerprint = name == candidate->id ? candidate->substance.fingerprint() : 0;
      offers.try_emplace(std::move(name), Key{{subject}, now_ms + candidate->window_ms, fingerprint});
    }
  }
  return offers;
}

std::set<std::string> exact_keys_of(const Candidates& candidates, const KeyRows& stored) {
  std::set<std::string> names;
  for (const auto& [subject, candidate] : candidates) {
    for (const std::string& name : candidate->keys()) {
      if (stored.at(name).holders.size() > 1) names.insert(records::exact_key(name, candidate->substance));
    }
  }
  return names;
}

void load_used_ids(db::Connection& db, const Candidates& candidates, records::Keys& taken) {
  std::set<std::string> unknown;
  for (const auto& [subject, candidate] : candidates) {
    if (!candidate->id.empty() && !taken.keys.contains(candidate->id)) unknown.insert(candidate->id);
  }
  if (unknown.empty()) return;
  for (const auto& [id, fingerprint] : db.rows<std::string, Id>("used_ids_load", {{"ids", unknown}}))
    taken.keys[id].fingerprint = fingerprint;
}

void load_holders(db::Connection& db, TaskKind kind, const Candidates& candidates, records::Keys& taken) {
  Ids subjects;
  for (const auto& [subject, candidate] : candidates) subjects.push_back(subject);
  for (const auto& [name, key] : taken.keys)
    subjects.insert(subjects.end(), key.holders.begin(), key.holders.end());
  for_each_chunk(subjects, [&](std::span<const Id> ids) {
    for (auto& [subject, id, substance, expires_ms, replaced_by] :
         db.rows<Id, std::string, std::string, Id, Id>("holders_load",
                                                       {{"ids", ids}, {"kind", name_of(kind)}})) {
      taken.holders[subject] = {std::move(id), records::substance_in(substance), expires_ms, replaced_by};
    }
  });
}

void store_holders(db::Connection& db, TaskKind kind, const records::Keys& taken) {
  std::map<Id, const records::Keys::Holder*> changed;
  for (const auto& [subject, holder] : taken.holders) {
    if (holder.is_changed) changed[subject] = &holder;
  }
  std::vector<db::Row> rows;
  rows.reserve(changed.size());
  for (const auto& [subject, holder] : changed) {
    rows.push_back({subject, name_of(kind), holder->id, records::to_text(holder->substance),
                    holder->expires_ms, holder->replaced_by});
  }
  db.insert("holder_put", rows);
}

}  // namespace

void change_keys(db::Connection& db, TaskKind kind, const Candidates& candidates,
                 const std::function<void(records::Keys&, std::int64_t)>& change) {
  if (candidates.empty()) return;
  const auto now_ms = db.value<std::int64_t>("clock_ms");
  const KeyRows offers = offers_of(candidates, now_ms);
  write_keys(db, "key_offer", offers);
  KeyRows stored = lock_keys(db, {"digests", std::views::keys(offers)});
  if (stored.size() != offers.size())
    throw db::Error(db::Error::Kind::conflict, "another process removed an expired key");
  stored.merge(lock_keys(db, {"digests", exact_keys_of(candidates, stored)}));

  records::Keys taken;
  KeyRows changed;
  for (const auto& [name, key] : stored) {
    const auto offer = offers.find(name);
    const bool is_only_offered = offer != offers.end() && offer->second == key;
    if (is_only_offered) continue;
    if (key.expires_ms > now_ms) {
      taken.keys.emplace(name, key);
    } else if (key.fingerprint != 0) {
      taken.keys[name].fingerprint = key.fingerprint;
    }
  }
  load_used_ids(db, candidates, taken);
  load_holders(db, kind, candidates, taken);
  change(taken, now_ms);

  std::erase_if(taken.keys, [](const auto& entry) { return entry.second.holders.empty(); });
  for (const auto& [name, key] : stored) {
    // It was offered for a record that another key showed to be a duplicate.
    if (key.expires_ms > now_ms && !taken.keys.contains(name)) changed[name] = {key.holders, 0};
  }
  for (auto& [name, key] : taken.keys) {
    const auto before = stored.find(name);
    if (before == stored.end() || before->second != key) changed[name] = std::move(key);
  }
  write_keys(db, "key_put", changed);
  store_holders(db, kind, taken);
}

}  // namespace winnow::store
