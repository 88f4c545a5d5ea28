#include "domain/gate/renaming.hpp"

#include <algorithm>

#include "domain/json.hpp"

namespace winnow::gate {

void rename_references(json::object& base, std::string_view list, std::string_view from,
                       std::string_view to) {
  if (list == "types") {
    for (json::value& rule : base.at("rules").as_array())
      std::ranges::replace(rule.at("types").as_array(), json::value(from), json::value(to));
  }
  if (list == "push_interfaces") {
    for (json::value& type : base.at("types").as_array()) {
      if (json::value& target = type.at("push_interface"); target == json::value(from)) target = to;
    }
  }
}

}  // namespace winnow::gate
