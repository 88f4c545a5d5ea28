#include "infra/store/model/answers.hpp"

#include "infra/store/chunks.hpp"
#include "infra/store/model/batches.hpp"
#include "infra/store/model/ledger.hpp"

namespace winnow::store {

std::map<std::string, std::string> find_answers(db::Connection& db, const std::vector<std::string>& keys) {
  std::map<std::string, std::string> answers;
  for_each_chunk(keys, [&](std::span<const std::string> chunk) {
    answers.merge(db.map<Text, Text>("answer_find", {{"keys", chunk}}));
  });
  return answers;
}

extraction::Found look_up(db::Connection& db, const extraction::Lookup& lookup) {
  // Results move from batches to the cache, so in this order none is missed on its way.
  auto batched = find_batch_results(db, lookup.keys);
  return {lookup.keys, find_answers(db, lookup.keys), std::move(batched)};
}

std::vector<extraction::Committed> commit_records(db::Connection& db,
                                                  std::span<const extraction::Commit> records) {
  std::map<std::string_view, std::string_view> answers;  // Sorted, so that two nodes cannot deadlock.
  std::vector<const extraction::LedgerEntry*> calls;
  std::vector<std::string> used_results;
  for (const extraction::Commit& record : records) {
    answers.insert(record.answers.begin(), record.answers.end());
    if (record.spent) calls.push_back(&*record.spent);
    used_results.insert(used_results.end(), record.used_results.begin(), record.used_results.end());
  }
  return db.transaction([&] {
    db.insert("answer_put", answers, [](const auto& each) { return db::Row{each.first, each.second}; });
    forget_batch_results(db, used_results);
    auto recorded = list_of(records, [&](const extraction::Commit& record) {
      return extraction::Committed{record.id, record.line ? add_batch_line(db, *record.line) : 0};
    });
    book_calls(db, calls);
    return recorded;
  });
}

bool prune_answers(db::Connection& db, std::int64_t age_ms) {
  Ids ids;
  for (const auto& [id, age] :
       db.rows<std::int64_t, std::int64_t>("answer_oldest", {{"count", chunk_rows}})) {
    if (age > age_ms) ids.push_back(id);
  }
  if (!ids.empty()) db.transaction([&] { db.execute("answer_forget", {{"ids", ids}}); });
  return ids.size() == chunk_rows;
}

}  // namespace winnow::store
