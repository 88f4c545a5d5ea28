#include "infra/config/settings.hpp"

#include <filesystem>

#include "infra/config/notify_settings.hpp"
#include "infra/config/table_settings.hpp"
#include "infra/config/yaml.hpp"
#include "infra/log.hpp"

namespace winnow {
namespace {

using namespace std::chrono_literals;

PostingSettings read_postings(const yaml::Mapping& section) {
  PostingSettings postings;
  postings.options.strict_salary = section.boolean("strict_salary", false);
  postings.other_category = section.optional_integer("other_category");
  postings.dictionary_refresh = section.duration("dictionary_refresh", postings.dictionary_refresh, 1s);
  enum class Duplicates { merge, keep };
  postings.merges = section.choice("duplicates", {"merge", "keep"}, Duplicates::merge) == Duplicates::merge;
  if (section.boolean("update_recrawled", false))
    section.fail("update_recrawled",
                 "has been replaced by duplicates: merge, which is the default. Remove it");
  postings.update_changed = section.boolean("update_changed", false);
  postings.unlist_invalid = section.boolean("unlist_invalid", postings.merges);
  postings.unlist_after_days = section.integer("unlist_after_days", 0, {0, 3'650});
  if (postings.unlist_after_days > 0 && !postings.merges)
    section.fail("unlist_after_days", "needs duplicates: merge, as only then is a job seen again");
  postings.follow_period = section.duration("follow_period", postings.follow_period, 100ms, 24h);
  return postings;
}

TaskSettings read_tasks(const yaml::Mapping& section) {
  TaskSettings tasks;
  tasks.retry.max_attempts =
      static_cast<int>(section.integer("max_attempts", tasks.retry.max_attempts, {1, 100}));
  tasks.retry.first_backoff = section.duration("backoff", tasks.retry.first_backoff, 1ms, 1h);
  tasks.lease = section.duration("lease", tasks.lease, 1s, 5min);
  tasks.deadline = section.duration("deadline", tasks.deadline, 1s, 24h);
  tasks.drain = section.optional_duration("drain", 0s, 1h);
  return tasks;
}

}  // namespace

Settings read_settings(const yaml::Mapping& root) {
  Settings settings;
  settings.database = root.text("database", settings.database);
  settings.tables = read_table_names(root.child("tables"));
  settings.table_rules = read_table_rules(root.child("tables"));
  settings.postings = read_postings(root.child("postings"));
  settings.tasks = read_tasks(root.child("tasks"));
  settings.gate = read_gate_settings(root);
  settings.ai = read_ai_settings(root.child("ai"));
  settings.http = read_http_settings(root.child("http"));
  settings.cluster = read_cluster_settings(root, settings.ai);
  settings.redis = read_redis_settings(root.child("redis"));
  settings.notify = read_notify_settings(root.child("notify"));
  log::set_level(root.choice("log_level", {"debug", "info", "warning", "error"}, log::Level::info));
  log::set_format(root.choice("log_format", {"text", "json"}, log::Format::text));
  root.reject_unknown_keys();
  return settings;
}

Settings load_settings(const std::optional<std::string>& path) {
  const std::string file = path.value_or("winnow.yaml");
  if (!path && !std::filesystem::exists(file)) return {};
  return read_settings(yaml::Mapping::load(file, yaml::Environment::expand));
}

}  // namespace winnow
