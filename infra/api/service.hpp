#pragma once

#include <memory>

#include "infra/api/router.hpp"

namespace winnow {
struct Settings;
}

namespace winnow::db {
class Database;
}

namespace winnow::api {

/// The HTTP API: its routes, their guards and threads, and the server.
class Service {
 public:
  /// `add_routes` adds those that infra cannot know, and the console's files. Whatever its handlers use must
  /// outlive the service.
  Service(const Settings& settings, db::Database& database, const std::function<void(Router&)>& add_routes);

  /// Waits for the handlers that are running.
  ~Service();

  /// Returns the URL. Throws UsageError, after which it may be called again.
  std::string listen(const std::string& address);

  /// What `POST /api/v1/setup` takes, for as long as no admin can log in.
  const std::string& setup_secret() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace winnow::api
