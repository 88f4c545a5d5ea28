#include "infra/store/model/ledger.hpp"

#include <boost/describe.hpp>
#include <boost/json/value_from.hpp>
#include <set>

#include "domain/json.hpp"
#include "domain/quota/calendar.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {
namespace {

db::Row member_row(std::int64_t call, const extraction::Member& member) {
  return {call, name_of(member.kind), member.subject, member.share};
}

}  // namespace

BOOST_DESCRIBE_STRUCT(DaySpending, (),
                      (day, endpoint, calls, failed_calls, input_tokens, cached_tokens, output_tokens, money))

DaySpending& DaySpending::operator+=(const DaySpending& other) {
  calls += other.calls;
  failed_calls += other.failed_calls;
  input_tokens += other.input_tokens;
  cached_tokens += other.cached_tokens;
  output_tokens += other.output_tokens;
  money += other.money;
  return *this;
}

bool takes_ledger_entries(db::Connection& db) try {
  db.execute("call_forget_none");
  return true;
} catch (const db::Error& error) {
  if (error.kind() != db::Error::Kind::setup) throw;
  return false;
}

void book_calls(db::Connection& db, std::span<const extraction::LedgerEntry* const> entries) {
  if (entries.empty()) return;
  std::set<Id> booked =
      db.set<Id>("call_known", {{"ids", list_of(entries, [](auto* entry) { return entry->call; })}});

  std::vector<db::Row> calls;
  std::vector<db::Row> members;
  std::map<std::pair<std::string, std::string>, DaySpending> days;
  for (const auto* entry : entries) {
    if (!booked.insert(entry->call).second) continue;
    const providers::Usage& usage = entry->usage;
    calls.push_back({entry->call, entry->day, entry->endpoint, entry->model, entry->topic, entry->result,
                     entry->in_batch ? 1 : 0, usage.input, usage.cached, usage.output, usage.reasoning,
                     entry->money});
    for (const auto& member : entry->members) members.push_back(member_row(entry->call, member));
    days[{entry->day, entry->endpoint}] +=
        {{}, {}, 1, entry->result == "ok" ? 0 : 1, usage.input, usage.cached, usage.output, entry->money};
  }
  std::vector<db::Row> sums;
  sums.reserve(days.size());
  for (const auto& [key, sum] : days) {
    sums.push_back({key.first, key.second, sum.calls, sum.failed_calls, sum.input_tokens, sum.cached_tokens,
                    sum.output_tokens, sum.money});
  }
  db.insert("call_put", calls);
  db.insert("call_row_put", members);
  db.insert("spending_add", sums);
}

void book_members(db::Connection& db, std::int64_t call, std::span<const extraction::Member> members) {
  db.insert("call_row_put", members, std::bind_front(member_row, call));
}

std::vector<DaySpending> spending_since(db::Connection& db, const std::string& first_day) {
  return db.structs<DaySpending>("spending_since", {{"day", first_day}});
}

std::vector<DaySpending> recent_spending(db::Connection& db, std::string_view time_zone, std::int64_t days) {
  const std::int64_t today = quota::local_time(time_zone, std::time(nullptr));
  const std::int64_t earlier_days = std::min(days - 1, today / quota::seconds_a_day);
  return spending_since(db, quota::day_name(today - earlier_days * quota::seconds_a_day));
}

DaySpending total_of(std::span<const DaySpending> days) {
  DaySpending total;
  for (const DaySpending& day : days) total += day;
  return total;
}

std::vector<RowCharge> charges_of(db::Connection& db, TaskKind kind, std::int64_t subject) {
  std::vector kinds{name_of(kind)};
  if (kind == kinds::posting) kinds.push_back(name_of(kinds::skills));
  return db.structs<RowCharge>("calls_of_row", {{"id", subject}, {"kinds", kinds}});
}

json::array to_json(std::span<const DaySpending> days) {
  return json::value_from(days).as_array();
}

json::array to_json(std::span<const RowCharge> charges) {
  json::array list;
  for (const auto& charge : charges) {
    list.push_back(json::object{{"call", std::to_string(charge.call)},
                                {"at_ms", charge.call >> extraction::id_time_shift},
                                {"endpoint", charge.endpoint},
                                {"model", charge.model},
                                {"topic", charge.topic},
                                {"result", charge.result},
                                {"in_batch", charge.in_batch},
                                {"input_tokens", charge.input_tokens},
                                {"output_tokens", charge.output_tokens},
                                {"money", charge.money}});
  }
  return list;
}

bool prune_ledger(db::Connection& db, std::int64_t before_unix_ms) {
  constexpr std::size_t calls_at_once = chunk_rows / 10;
  const auto ids = db.column<std::int64_t>(
      "call_oldest", {{"before", before_unix_ms << extraction::id_time_shift}, {"count", calls_at_once}});
  if (ids.empty()) return false;
  db.transaction([&] {
    db.execute("call_row_forget", {{"ids", ids}});
    db.execute("call_forget", {{"ids", ids}});
  });
  return ids.size() == calls_at_once;
}

}  // namespace winnow::store
