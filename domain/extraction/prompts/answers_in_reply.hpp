#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/extraction/prompts/topic.hpp"

namespace winnow::prompts {

/// A reply, divided among the members of its pack by their ids. An answer is any object that has one of
/// the topic's main fields, whatever text, envelope or string it lies in.
class Reply {
 public:
  Reply(std::string_view content, std::size_t members, const Topic::Traits& topic);

  /// Throws BadAnswer unless the reply says one thing of the member.
  const Fields& member(std::size_t index) const;

 private:
  struct Slot {
    std::optional<Fields> fields;
    std::string fault;
  };
  std::vector<Slot> slots_;
  std::string why_missing_;
};

}  // namespace winnow::prompts
