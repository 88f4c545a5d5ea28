#pragma once

#include <boost/json/object.hpp>

#include "domain/extraction/declared/schema.hpp"

// Declared fields as the columns of a table.
namespace winnow::declared {

/// Such as "budget.amount" and "budget.currency". A list stays one column.
std::vector<std::string> columns_of(const std::vector<Field>& fields, const std::string& prefix = {});

/// Adds each value to the row under its column's name.
void flatten(boost::json::object& row, const boost::json::object& values, const std::string& prefix = {});

}  // namespace winnow::declared
