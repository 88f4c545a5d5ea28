#include "domain/gate/translation.hpp"

#include <boost/json/parse.hpp>

#include "domain/resources.hpp"

namespace winnow::gate {

std::string in_chinese(std::string_view message) {
  static const boost::json::value catalogue = boost::json::parse(resource("config/findings.zh.json"));
  for (const auto& entry : catalogue.as_object()) {
    const std::string_view english = entry.key();
    std::string chinese(entry.value().as_string());
    if (message == english) return chinese;
    const std::size_t gap = english.find("{}");
    if (gap == std::string_view::npos || !message.starts_with(english.substr(0, gap))) continue;
    const std::string_view after = english.substr(gap + 2);
    std::string_view filling = message.substr(gap);
    if (!filling.ends_with(after)) continue;
    filling.remove_suffix(after.size());
    const auto* known = catalogue.as_object().if_contains(filling);
    return chinese.replace(chinese.find("{}"), 2, known ? std::string_view(known->as_string()) : filling);
  }
  return std::string(message);
}

}  // namespace winnow::gate
