#pragma once

#include <boost/json/object.hpp>
#include <string>
#include <string_view>

namespace winnow::fake {

/// A declared field's value is what follows "NAME=" in the document, up to a semicolon. JSON there is given
/// as it is, a passage is that line, and words that start with "!" are answered with others that the text
/// lacks.
boost::json::object declared_values(std::string_view system, std::string_view document);

/// Empty if the request has no such member.
std::string_view member_text(std::string_view user, std::int64_t id);

std::string answer_documents(std::string_view system, std::string_view user);

}  // namespace winnow::fake
