#include "tools/fake_provider/documents.hpp"

#include <re2/re2.h>

#include <boost/json.hpp>

#include "domain/providers/json.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::fake {

boost::json::object declared_values(std::string_view system, std::string_view document) {
  static const RE2 field(R"(\n([^ \n(][^\n(]*) \(([^)\n]*)\))");
  static const RE2 line_number(R"((?s).*\n(\d+)[|+][^\n]*)");
  boost::json::object values;
  re2::StringPiece fields(system.substr(std::min(system.find("\nFIELDS\n"), system.size())));
  for (std::string name, type; RE2::FindAndConsume(&fields, field, &name, &type);) {
    const std::size_t label = text::find(document, name + '=');
    if (label == std::string_view::npos) continue;
    const std::string_view rest = document.substr(label + name.size() + 1);
    std::string words(rest.substr(0, rest.find_first_of(";\n")));
    if (words.starts_with('!')) words = "not " + words.substr(1);
    if (type == "passage") RE2::FullMatch(document.substr(0, label), line_number, &words);
    const boost::json::value structure = providers::parse_json(words);
    values[name] = structure.is_structured() ? structure : boost::json::value(words);
  }
  return values;
}

std::string_view member_text(std::string_view user, std::int64_t id) {
  const std::string_view rest =
      user.substr(std::min(text::find(user, "\n#" + std::to_string(id)), user.size()));
  return rest.substr(0, rest.find("\n#", 1));
}

std::string answer_documents(std::string_view system, std::string_view user) {
  boost::json::array answers;
  for (std::int64_t id = 1; !member_text(user, id).empty(); ++id) {
    boost::json::object answer{{"id", id}};
    for (auto& [name, value] : declared_values(system, member_text(user, id))) answer[name] = value;
    answers.push_back(std::move(answer));
  }
  return boost::json::serialize(boost::json::object{{"answers", answers}});
}

}  // namespace winnow::fake
