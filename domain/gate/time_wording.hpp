#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "domain/gate/time_zone.hpp"

// The words around a time, which are dealt with before its figures are read.
namespace winnow::gate::time_wording {

/// Lower case, with ASCII for full-width forms, one plain space for any run of white space, digits for the
/// numerals of a time (两天前), and 昨天晚 for 昨晚. Figures that only look like a clock (12点赞) are left
/// out.
std::string simplified(std::string_view written);

/// The part of a simplified text that leaves out when the page was updated. Empty if nothing is left out.
std::string_view without_update(std::string_view plain);

/// The zone that the text names in words: 美东时间, Eastern Time. Null if the name fits several zones, as
/// 当地时间 does, or is of a place whose zone is not listed.
std::optional<const TimeZone*> zone_named_in(std::string_view written);

}  // namespace winnow::gate::time_wording
