#pragma once

#include <variant>

#include "actors/runtime/tap.hpp"
#include "infra/work/work.hpp"

namespace winnow {

/// A line about a message, from whichever of these members it has. Bodies and headers are never shown.
template <class Message>
std::string tap_detail(const Message& message) {
  std::string line;
  const auto add = [&line](std::string_view part) { line.append(line.empty() ? "" : " ").append(part); };
  if constexpr (requires { message.claim.subject; }) {
    add(name_of(message.claim.kind));
    add(std::to_string(message.claim.subject));
  }
  if constexpr (requires { name_of(message.kind); }) add(name_of(message.kind));
  if constexpr (requires { std::to_string(message.id); }) add(std::to_string(message.id));
  if constexpr (requires { std::to_string(message.rows); }) add(std::to_string(message.rows) + " rows");
  if constexpr (requires { message.row.type(); }) add(work_of(message.claim.kind).title_of(message.row));
  if constexpr (requires { message.endpoint->name; }) add(message.endpoint->name);
  if constexpr (requires { message.questions.size(); })
    add(std::to_string(message.questions.size()) + " questions");
  if constexpr (requires { message.keys.size(); }) add(std::to_string(message.keys.size()) + " keys");
  if constexpr (requires { message.response.status; }) add("HTTP " + std::to_string(message.response.status));
  if constexpr (requires { message.ended.size(); }) add(std::to_string(message.ended.size()) + " ended");
  if constexpr (requires { Reason(message.reason); }) add(Reason(message.reason).english());
  if constexpr (requires { message.result.index(); }) {
    const auto* done = std::get_if<outcome::Done>(&message.result);
    if (done != nullptr && done->product.has_value()) {
      add(short_name_of(done->product.type()) + ' ' + work_of(message.claim.kind).title_of(done->product));
    } else {
      std::visit([&](const auto& result) { add(short_name_of(typeid(result)) + ' ' + tap_detail(result)); },
                 message.result);
    }
  }
  return line;
}

}  // namespace winnow
