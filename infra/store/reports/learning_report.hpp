#pragma once

#include <boost/json/array.hpp>

#include "infra/store/model/lessons.hpp"

namespace winnow::store {

/// A lesson's state and its last 30 days, as config/openapi.yaml describes them.
boost::json::object lesson_report(db::Connection& db, const StoredLesson& lesson);

/// Of each lesson that was used in those days.
boost::json::array learning_report(db::Connection& db);

}  // namespace winnow::store
