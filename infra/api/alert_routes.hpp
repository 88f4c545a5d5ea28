#pragma once

namespace winnow::api {

class Router;
struct Shared;

void add_alert_routes(Router& router, Shared& shared);

}  // namespace winnow::api
