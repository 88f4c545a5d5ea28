#pragma once

#include <caf/actor_cast.hpp>
#include <caf/actor_system.hpp>
#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/send.hpp>
#include <caf/typed_actor.hpp>
#include <caf/typed_event_based_actor.hpp>
#include <chrono>
#include <memory>

// With actors/runtime, the only code that knows how this version of CAF spells things.
namespace winnow {

/// Carries a message within the process. CAF copies and serialises what it sends, and this spares both.
template <class Message>
struct Local {
  std::shared_ptr<Message> message;
  std::chrono::steady_clock::time_point sent_at;
};

template <class Message>
Local<Message> local(Message message) {
  return {std::make_shared<Message>(std::move(message)), std::chrono::steady_clock::now()};
}

/// A typed actor that takes these messages and answers none: replies are messages of their own, so that
/// no request timer or dropped promise can lose a row.
template <class... Messages>
using Actor = caf::typed_actor<caf::reacts_to<Local<Messages>>...>;

}  // namespace winnow

template <class Message>
struct caf::allowed_unsafe_message_type<winnow::Local<Message>> : std::true_type {};
