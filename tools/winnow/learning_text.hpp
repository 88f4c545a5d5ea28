#pragma once

#include <boost/json/value.hpp>

#include "infra/config/settings.hpp"

namespace winnow::cli {

/// A few lines on one of `store::learning_report`.
std::string lesson_text(const boost::json::value& report, const AiSettings& settings);

}  // namespace winnow::cli
