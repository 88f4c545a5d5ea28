#pragma once

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "infra/files/reader.hpp"

namespace winnow::files {

/// Calls `work` with each item on some thread, and `finish` with each result on this one, in the file's
/// order. If the reader throws, the items before are finished first.
template <class Work, class Finish>
void read_in_parallel(Reader& reader, const Work& work, const Finish& finish) {
  using Results = std::vector<std::invoke_result_t<const Work&, Item>>;
  constexpr std::size_t part_items = 256;
  constexpr std::size_t part_bytes = 1 << 20;
  const std::size_t most_parts = std::clamp(std::thread::hardware_concurrency(), 1U, 8U) + 1;
  std::deque<std::future<Results>> parts;
  std::exception_ptr failure;
  for (bool has_more = true; has_more || !parts.empty();) {
    if (!has_more || parts.size() == most_parts) {
      for (auto& result : parts.front().get()) finish(std::move(result));
      parts.pop_front();
      continue;
    }
    std::vector<Item> items;
    try {
      const std::uint64_t end = reader.bytes_read() + part_bytes;
      while (has_more && items.size() < part_items && reader.bytes_read() < end) {
        auto item = reader.next();
        has_more = item.has_value();
        if (item) items.push_back(std::move(*item));
      }
    } catch (...) {
      failure = std::current_exception();
      has_more = false;
    }
    parts.push_back(std::async(std::launch::async, [&work, items = std::move(items)]() mutable {
      Results results;
      for (Item& item : items) results.push_back(work(std::move(item)));
      return results;
    }));
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace winnow::files
