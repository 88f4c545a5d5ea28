#include "tools/fake_provider/known_answers.hpp"

#include <boost/json/array.hpp>

#include "domain/extraction/prompts/fields.hpp"
#include "domain/providers/json.hpp"
#include "domain/text/json_text.hpp"
#include "tools/fake_provider/plain_answers.hpp"

namespace winnow::fake {
namespace {

namespace json = boost::json;

/// The number that the text starts with, up to one of the `ends`.
std::int64_t number_before(std::string_view text, std::string_view ends) {
  return prompts::whole_number(text.substr(0, text.find_first_of(ends))).value_or(0);
}

}  // namespace

std::string known_reply(std::span<const json::object> known, std::string_view user,
                        const json::value& parameters) {
  constexpr std::string_view mark = "[no. ";
  constexpr std::string_view member_start = "\n#";
  json::array answers;
  bool has_members = false;
  for (auto place = place_of(user, mark); place < user.size(); place = place_of(user, mark)) {
    json::object answer;
    if (const auto member = user.rfind(member_start, place);
        parameters.is_null() && member != std::string_view::npos) {
      answer["id"] = number_before(user.substr(member + member_start.size()), " \n");
      has_members = true;
    }
    user.remove_prefix(place + mark.size());
    const json::object& fields = known[number_before(user, "]") % known.size()];
    for (const auto& [name, value] : fields) answer[name] = value;
    answers.push_back(std::move(answer));
  }

  json::object reply;
  if (has_members)
    reply["answers"] = std::move(answers);
  else if (providers::value_at(parameters, "/properties/results").is_object())
    reply["results"] = std::move(answers);
  else if (!answers.empty())
    reply = std::move(answers.front().as_object());
  std::string content;
  text::append_json(content, reply);
  return content;
}

}  // namespace winnow::fake
