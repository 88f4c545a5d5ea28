#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "domain/http/message.hpp"

namespace winnow::fake {

struct Completion {
  std::string content;
  std::string reasoning;
  std::string finish_reason = "stop";
};

http::Response json_response(int status, std::string body);

http::Response error_response(int status, std::string_view code, std::string_view message);

bool is_fault(std::string_view kind);

/// For a fault that answers in place of the model.
std::optional<http::Response> refusal_for(std::string_view kind);

/// For a fault of the model itself. Any other kind changes nothing.
void spoil(Completion& completion, std::string_view kind);

}  // namespace winnow::fake
