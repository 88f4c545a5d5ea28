#pragma once

#include <string_view>

// A process's pauses travel as one text, which people read. Alerts tell their kinds by these words, so
// whoever gives such a reason builds it from them.
namespace winnow::pause_wording {

constexpr std::string_view separator = "; ";

// How a reason starts.
constexpr std::string_view no_endpoint = "postings wait, as no model endpoint is set";
constexpr std::string_view by_operator = "an operator has paused ";
constexpr std::string_view pushes = "pushes to ";
constexpr std::string_view endpoint =
    "endpoint ";  ///< Several may follow one another, each ending in a stop.

/// After an endpoint's name.
constexpr std::string_view off_hours = "its working hours resume at ";

}  // namespace winnow::pause_wording
