#pragma once

#include "domain/providers/reply.hpp"
#include "domain/providers/request.hpp"
#include "infra/http/client.hpp"

// One chat call, with no retry, cache or quota: those are the ai-caller's.
namespace winnow::llm {

http::CallOptions call_options(const providers::Endpoint& endpoint);

/// With the settings' secrets masked in a failure, which is also logged for debugging.
providers::Reply logged_reply(const providers::Endpoint& endpoint, const http::Response& response,
                              std::size_t input_tokens);

/// Blocks until the call ends. Many threads can share one client.
providers::Reply ask(http::Client& client, const providers::Endpoint& endpoint,
                     const prompts::Request& prompt);

}  // namespace winnow::llm
