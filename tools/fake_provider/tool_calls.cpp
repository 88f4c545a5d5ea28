#include "tools/fake_provider/tool_calls.hpp"

#include <cctype>

#include "domain/providers/json.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"
#include "tools/fake_provider/plain_answers.hpp"

namespace winnow::fake {
namespace {

namespace json = boost::json;

/// Keys match in any letter case. A bare list is the value of the only property.
json::value value_for(std::string_view key, const json::value& answer) {
  if (!answer.is_object()) return answer;
  for (const auto& [name, value] : answer.get_object()) {
    if (text::ascii_lower(name) == text::ascii_lower(key)) return value;
  }
  return nullptr;
}

/// As a strict schema demands: every property is there, and none is null.
json::value conforming(const json::value& answer, const json::value& schema) {
  const auto type = providers::text_at(schema, "/type");
  if (const auto* properties = providers::value_at(schema, "/properties").if_object()) {
    json::object object;
    for (const auto& [key, part] : *properties) object[key] = conforming(value_for(key, answer), part);
    return object;
  }
  if (type == "array") {
    json::array items;
    for (const auto& item : providers::list_at(answer, ""))
      items.push_back(conforming(item, providers::value_at(schema, "/items")));
    return items;
  }
  if (!answer.is_null()) return answer;
  return type == "string" ? json::value("") : type == "boolean" ? json::value(false) : json::value(0);
}

json::value answer_to(std::string_view system, std::string_view user, Care care) {
  return providers::parse_json(plain_answer(system, user, care).value_or("null"));
}

json::value answers_to(std::string_view user, Care care) {
  constexpr std::string_view mark = "\n###\n";
  std::size_t end = place_of(user, mark);
  if (end == user.size()) return answer_to("", user, care);
  const std::string_view head = user.substr(0, end);
  std::string prompt(head);
  json::array answers;
  while (end < user.size()) {
    user.remove_prefix(end + mark.size());
    end = place_of(user, mark);
    std::string_view subject = user.substr(0, end);
    // A list of skills before a job holds for the following jobs too.
    if (const std::size_t job = place_of(subject, "\n标题:"); job < end && std::isdigit(subject[0] & 0xFF)) {
      prompt = std::string(head).append(subject.substr(0, job));
      subject.remove_prefix(job + 1);
    }
    answers.push_back(answer_to(prompt, subject, care));
  }
  return answers;
}

}  // namespace

std::string tool_arguments(std::string_view user, const json::value& parameters, Care care) {
  std::string arguments;
  text::append_json(arguments, conforming(answers_to(user, care), parameters));
  return arguments;
}

}  // namespace winnow::fake
