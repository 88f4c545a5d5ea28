#pragma once

#include <chrono>
#include <memory>

#include "domain/jobs/postings/cleaning.hpp"
#include "domain/tasks/task.hpp"
#include "infra/config/ai_settings.hpp"
#include "infra/config/cluster_settings.hpp"
#include "infra/config/gate_settings.hpp"
#include "infra/config/http_settings.hpp"
#include "infra/config/redis_settings.hpp"
#include "infra/db/queries.hpp"

namespace winnow {

namespace yaml {
class Mapping;
}

struct NotifySettings;

struct PostingSettings {
  PostingOptions options;
  std::optional<std::int64_t> other_category;
  std::chrono::milliseconds dictionary_refresh = std::chrono::minutes(5);

  bool merges = true;  ///< Else each row is one job.
  bool update_changed = false;
  bool unlist_invalid = true;
  std::int64_t unlist_after_days = 0;  ///< 0 for never.
  std::chrono::milliseconds follow_period = std::chrono::minutes(1);
};

struct TaskSettings {
  RetryPolicy retry;
  std::chrono::milliseconds lease = std::chrono::seconds(15);
  std::chrono::milliseconds deadline = std::chrono::minutes(30);  ///< For one claim.
  std::optional<std::chrono::milliseconds> drain;                 ///< The longest wait after SIGTERM.
};

/// The settings file. config/winnow.example.yaml explains each key.
struct Settings {
  std::string database = "sqlite://winnow.db";
  db::NameMap tables;
  db::RulesByTable table_rules;
  PostingSettings postings;
  TaskSettings tasks;
  AiSettings ai;
  GateSettings gate;
  HttpSettings http;
  std::optional<ClusterSettings> cluster;
  std::optional<RedisSettings> redis;
  std::shared_ptr<const NotifySettings> notify;  ///< Null for the defaults.
};

/// Throws UsageError. Also applies the log level.
Settings read_settings(const yaml::Mapping& root);

/// With no path, winnow.yaml if there is one, and otherwise the defaults.
Settings load_settings(const std::optional<std::string>& path);

}  // namespace winnow
