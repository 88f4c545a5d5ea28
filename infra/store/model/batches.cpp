#include "infra/store/model/batches.hpp"

#include <array>

#include "domain/quota/calendar.hpp"
#include "infra/store/model/ledger.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow::store {
namespace {

constexpr std::array<std::string_view, 5> state_names{"gathering", "closed", "submitting", "submitted",
                                                      "ended"};

// Far below every provider's limit, because a batch is held in memory while it is uploaded.
constexpr std::size_t most_batch_bytes = 12 << 20;
// A steady trickle of rows never lets a batch fall quiet.
constexpr int most_gather_periods = 20;
// A row that was told to wait just as its batch ended is committed by then, or has lost its claim.
constexpr std::int64_t wake_for_ms = 3'600'000;
constexpr std::int64_t keep_results_ms = 30 * quota::seconds_a_day * 1'000;

std::string_view name_of(BatchState state) {
  return state_names.at(static_cast<std::size_t>(state));
}

bool advance(db::Connection& db, const Batch& batch) {
  return db.execute("batch_advance", {{"id", batch.id},
                                      {"owner", batch.owner},
                                      {"state", name_of(batch.state)},
                                      {"file_id", batch.file_id},
                                      {"remote_id", batch.remote_id}}) > 0;
}

void forget_lines(db::Connection& db, const Ids& calls) {
  for_each_chunk(calls, [&](std::span<const std::int64_t> ids) {
    db.execute("batch_member_forget", {{"ids", ids}});
    db.execute("batch_line_forget", {{"ids", ids}});
  });
}

}  // namespace

std::int64_t add_batch_line(db::Connection& db, const extraction::BatchLine& line) {
  if (const auto batch = db.value<std::int64_t>("batch_line_batch", {{"call", line.call}})) return batch;
  auto open = db.rows<std::int64_t, std::size_t>("batch_gathering",
                                                 {{"endpoint", line.endpoint}, {"model", line.model}});
  if (open.empty()) {
    db.insert_one("batch_put", {line.call, line.endpoint, line.model});
    open.emplace_back(line.call, 0);
  }
  auto [batch, bytes] = open.front();
  bytes += line.body.size();
  const BatchState state = bytes < most_batch_bytes ? BatchState::gathering : BatchState::closed;
  db.execute("batch_grow", {{"id", batch}, {"bytes", bytes}, {"state", name_of(state)}});
  db.insert_one("batch_line_put", {line.call, batch, line.topic, line.limits.context_tokens,
                                   line.limits.output_tokens, line.limits.pack_size, line.input_tokens,
                                   line.reserved.tokens, line.reserved.money, line.body});
  db.insert("batch_member_put", line.members,
            [&](const auto& member) { return db::Row{member.cache_key, line.call, member.place}; });
  book_members(db, line.call, line.members);
  return batch;
}

std::map<std::string, extraction::BatchResult> find_batch_results(db::Connection& db,
                                                                  const std::vector<std::string>& keys) {
  std::map<std::string, extraction::BatchResult> results;
  if (db.value<std::int64_t>("batch_any") == 0) return results;
  for_each_chunk(keys, [&](std::span<const std::string> chunk) {
    const auto members =
        db.rows<std::string, std::int64_t, std::int64_t>("batch_member_find", {{"keys", chunk}});
    if (members.empty()) return;
    const auto calls = std::views::elements<1>(members);
    using Size = std::size_t;
    std::map<std::int64_t, extraction::BatchResult> lines;
    for (auto& [call, batch, context, output, pack, reply] :
         db.rows<std::int64_t, std::int64_t, Size, Size, Size, db::Cell>("batch_line_find",
                                                                         {{"ids", calls}})) {
      lines[call] = {batch, std::move(reply), 0, {context, output, pack}};
    }
    for (const auto& [key, call, place] : members) {
      if (lines.contains(call)) (results[key] = lines[call]).place = place;
    }
  });
  return results;
}

void forget_batch_results(db::Connection& db, const std::vector<std::string>& keys) {
  for_each_chunk(
      keys, [&](std::span<const std::string> chunk) { db.execute("batch_member_use", {{"keys", chunk}}); });
}

quota::Cost reserved_for_batches(db::Connection& db) {
  return db.structs<quota::Cost>("batch_reserved").front();
}

std::vector<Batch> adopt_batches(db::Connection& db, std::int64_t owner, double gather_seconds) {
  if (db.value<std::int64_t>("batch_any") == 0) return {};
  const std::int64_t quiet_ms = gather_seconds * 1'000;
  const std::int64_t begun_ms = db.value<std::int64_t>("clock_ms") - most_gather_periods * quiet_ms;
  db.transaction([&] {
    db.execute("batch_close_quiet",
               {{"quiet_ms", quiet_ms}, {"begun_before", begun_ms << extraction::id_time_shift}});
    db.execute("batch_adopt", {{"owner", owner}});
  });
  std::vector<Batch> batches;
  for (const auto& [id, endpoint, model, state, file_id, remote_id, unchanged_ms] :
       db.rows<std::int64_t, Text, Text, Text, Text, Text, std::int64_t>("batch_owned", {{"owner", owner}})) {
    const auto index = std::ranges::find(state_names, state) - state_names.begin();
    batches.push_back(
        {id, owner, endpoint, model, static_cast<BatchState>(index), file_id, remote_id, unchanged_ms});
  }
  return batches;
}

void for_each_body(db::Connection& db, const Batch& batch,
                   const std::function<void(std::int64_t, std::string_view)>& use) {
  db.each_row("batch_line_bodies", {{"id", batch.id}}, 2, [&](std::span<db::Cell> cells) {
    use(db::read_cell<std::int64_t>(cells[0]), db::read_cell<std::string>(cells[1]));
  });
}

std::vector<SentLine> lines_of(db::Connection& db, const Batch& batch) {
  return db.structs<SentLine>("batch_line_list", {{"id", batch.id}});
}

std::size_t enqueued_tokens(db::Connection& db, const std::string& endpoint) {
  return db.value<std::size_t>("batch_enqueued", {{"endpoint", endpoint}});
}

bool split_batch(db::Connection& db, const Batch& batch, double most_tokens) {
  auto lines = lines_of(db, batch);
  // Each part is named after its first line.
  std::ranges::stable_partition(lines, [&](const SentLine& line) { return line.call == batch.id; });
  std::vector<Ids> parts;
  double tokens = 0;
  for (const SentLine& line : lines) {
    tokens += line.input_tokens;
    if (parts.empty() || tokens > most_tokens) {
      parts.emplace_back();
      tokens = line.input_tokens;
    }
    parts.back().push_back(line.call);
  }
  return db.transaction([&] {
    if (!advance(db, batch)) return false;
    for (std::size_t part = 1; part < parts.size(); ++part) {
      const std::int64_t id = parts[part].front();
      db.insert_one("batch_put_part", {id, batch.endpoint, batch.model});
      for_each_chunk(parts[part], [&](std::span<const std::int64_t> ids) {
        db.execute("batch_line_move", {{"id", id}, {"ids", ids}});
      });
    }
    return true;
  });
}

bool save_batch(db::Connection& db, const Batch& batch) {
  return db.transaction([&] {
    if (!advance(db, batch)) return false;
    if (batch.state == BatchState::submitted) db.execute("batch_line_drop_bodies", {{"id", batch.id}});
    return true;
  });
}

void end_batch(db::Connection& db, Batch batch, std::span<const LineResult> results) {
  batch.state = BatchState::ended;
  db.transaction([&] {
    if (!advance(db, batch)) return;
    std::vector<const extraction::LedgerEntry*> spent;
    Ids unanswered;
    for (const LineResult& result : results) {
      if (result.spent) {
        spent.push_back(&*result.spent);
      } else {
        db.execute("call_row_forget", {{"ids", result.call}});
      }
      if (result.reply) {
        db.execute("batch_line_answer", {{"call", result.call}, {"reply", *result.reply}});
      } else {
        unanswered.push_back(result.call);
      }
    }
    forget_lines(db, unanswered);
    book_calls(db, spent);
    wake_tasks(db, extraction::batch_wait_name(batch.id));
  });
}

void tidy_batch(db::Connection& db, const Batch& batch) {
  const bool is_wanted = batch.unchanged_ms < keep_results_ms &&
                         !db.column<std::string>("batch_member_left", {{"id", batch.id}}).empty();
  Ids calls;
  if (!is_wanted) std::ranges::transform(lines_of(db, batch), std::back_inserter(calls), &SentLine::call);
  db.transaction([&] {
    wake_tasks(db, extraction::batch_wait_name(batch.id));
    forget_lines(db, calls);
    if (!is_wanted && batch.unchanged_ms > wake_for_ms) db.execute("batch_forget", {{"id", batch.id}});
  });
}

}  // namespace winnow::store
