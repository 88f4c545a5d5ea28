#pragma once

#include "domain/alerts/address.hpp"
#include "domain/alerts/message.hpp"
#include "domain/http/message.hpp"

// The chat services and the plain webhook. Messages are plain text, and mention nobody.
namespace winnow::alerts {

/// Signed for that moment, so make a new one for each attempt.
http::Request chat_request(const Address& address, const Message& message, std::int64_t now_ms);

SendResult read_chat_response(const Address& address, const http::Response& response, std::int64_t now_ms);

}  // namespace winnow::alerts
