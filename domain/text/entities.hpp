#pragma once

#include <string>
#include <string_view>

namespace winnow::text {

/// The first character reference, such as "&nbsp;", as a view into the text. Empty if there is none.
std::string_view find_entity(std::string_view text);

/// Also decodes what was escaped twice ("&amp;lt;"). A no-break space becomes a plain one.
std::string decode_entities(std::string_view text);

}  // namespace winnow::text
