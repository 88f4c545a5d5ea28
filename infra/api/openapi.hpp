#pragma once

#include <set>
#include <string>
#include <string_view>

// config/openapi.yaml
namespace winnow::api {

const std::string& openapi_json();

/// Null for a route that is not described.
const std::set<std::string>* query_parameters(std::string_view method, std::string_view pattern);

}  // namespace winnow::api
