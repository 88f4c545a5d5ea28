#pragma once

#include <algorithm>

#include "infra/db/database.hpp"

namespace winnow::store {

using Id = std::int64_t;
using Ids = std::vector<Id>;
using Text = std::string;

/// The most rows that one maintenance statement names, so that it holds its locks briefly.
constexpr std::size_t chunk_rows = 1'000;

template <class T, class Action>
void for_each_chunk(const std::vector<T>& items, Action&& action) {
  for (std::size_t begin = 0; begin < items.size(); begin += chunk_rows) {
    action(std::span(items).subspan(begin, std::min(chunk_rows, items.size() - begin)));
  }
}

struct Paging {
  Id after = -1;
  std::size_t count = chunk_rows;
  db::Params params;  ///< The query's others.
};

/// Gives the ids that `query` selects, a page at a time. The query takes :after and :count, and orders by id.
template <class OnPage>
void for_each_page(db::Connection& db, const char* query, Paging paging, OnPage&& on_page) {
  while (true) {
    const Ids page =
        db.column<Id>(query, with(paging.params, {{"after", paging.after}, {"count", paging.count}}));
    if (page.empty()) return;
    on_page(page);
    paging.after = page.back();
  }
}

/// Calls `write` on the group, and on smaller and smaller parts of it while the database blames the
/// data. `refused` gets each item that fails alone. Any other error is thrown.
template <class T, class Write, class Refused>
void write_isolating(std::span<T> group, Write&& write, Refused&& refused) {
  if (group.empty()) return;
  try {
    write(group);
  } catch (const db::Error& error) {
    if (!error.blames_data()) throw;
    if (group.size() == 1) return refused(group.front(), error);
    write_isolating(group.first(group.size() / 2), write, refused);
    write_isolating(group.subspan(group.size() / 2), write, refused);
  }
}

}  // namespace winnow::store
