#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <future>
#include <iostream>

#include "domain/text/utf8.hpp"
#include "infra/cluster/links.hpp"
#include "infra/llm/calling.hpp"
#include "infra/llm/chat.hpp"
#include "infra/log.hpp"
#include "infra/store/admin/migrations.hpp"
#include "infra/store/admin/obstacles.hpp"
#include "infra/store/jobs/users_tables.hpp"
#include "infra/store/model/answers.hpp"
#include "infra/store/model/ledger.hpp"
#include "infra/store/tasks/nodes.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

using providers::Endpoint;

constexpr double most_wait_seconds = 60;

struct Diagnosis {
  bool is_sound = false;
  std::string text;
};

Diagnosis check_database(const Settings& settings) try {
  check_cluster_database(settings);
  db::Database database(db::parse_url(settings.database), settings.tables);
  const db::Url& url = database.url();
  const bool is_file = url.dialect == db::Dialect::sqlite;
  if (is_file && !std::filesystem::exists(url.name)) {
    const auto folder = std::filesystem::absolute(url.name).parent_path();
    if (access(folder.c_str(), W_OK) == 0) return {true, url.display() + " will be created on first use."};
    return {false,
            fmt::format("cannot create {}: {} is missing or read-only.", url.display(), folder.string())};
  }
  db::Connection db(database);
  const auto marks = store::adapt_to_tables(database, db, settings.table_rules);
  const store::MigrationPlan plan = store::plan_migration(db);
  const store::Obstacles obstacles = store::find_obstacles(db, plan, settings.table_rules);
  const std::string report = '\n' + obstacles.report();
  if (!obstacles.blocking.empty()) return {false, url.display() + " is not ready." + report};
  if (plan.from_version == plan.to_version || is_file) {
    const std::string deletions = fmt::format(" Deleted rows are known by {}.", fmt::join(marks, ", "));
    return {true, url.display() + " is ready." + (marks.empty() ? "" : deletions) + report};
  }
  return {false,
          url.display() + " answers, but lacks some of Winnow's tables. Run `winnow migrate`." + report};
} catch (const std::exception& error) {
  return {false, fmt::format("{}\nCheck `database` in the settings, or --db.", error.what())};
}

Diagnosis check_certificates(const ClusterSettings& settings) try {
  cluster::check_certificates(settings.certificates, settings.is_worker());
  return {true, "its certificates can be used."};
} catch (const std::exception& error) {
  return {false, error.what()};
}

Diagnosis check_endpoint(http::Client& client, Endpoint endpoint, providers::Reply& reply) {
  if (endpoint.remote) return {true, "it is remote, so run `winnow doctor` on its worker nodes."};
  endpoint.timeout_seconds = std::min(endpoint.timeout_seconds, most_wait_seconds);
  const prompts::Request prompt{.system = "Reply with a JSON object and nothing else.",
                                .user = R"(Send back {"ok":true}.)",
                                .max_output_tokens = std::min<std::size_t>(endpoint.max_output_tokens, 512)};
  const auto started = std::chrono::steady_clock::now();
  reply = llm::ask(client, endpoint, prompt);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
  if (!reply.ok()) return {false, fmt::format("{}.\n{}", reply.reason, advice_for(reply.cause))};

  std::string text = fmt::format("{} answered in {:.1f} s, for {} tokens.", endpoint.model, took.count(),
                                 reply.usage.total());
  if (!text::contains(reply.content, "{")) {
    return {false, text + "\nIts reply was not JSON. Choose a model that follows instructions."};
  }
  if (reply.usage.reasoning > 0 || text::contains(reply.content, "</think>")) {
    text += "\nIt spent tokens on thinking. Switch that off in extra_body if the model allows.";
  }
  for (const auto& [limit, unit] : {std::pair(reply.rate.requests_per_minute, "requests"),
                                    std::pair(reply.rate.tokens_per_minute, "tokens")}) {
    if (limit > 0) text += fmt::format("\nIt allows {:.0f} {} a minute.", limit, unit);
  }
  if (!endpoint.prices.are_set()) text += "\nIt has no prices, so the ledger counts only its tokens.";
  return {true, text};
}

/// Creates no database for it.
void book(const Settings& settings, std::span<const providers::Reply> replies) {
  const db::Url url = db::parse_url(settings.database);
  if (replies.empty() || (url.dialect == db::Dialect::sqlite && !std::filesystem::exists(url.name))) return;
  Setup setup(settings, Schema::unchecked);
  if (!store::takes_ledger_entries(setup.db)) return;
  const quota::Moment now = llm::Clock(settings.ai.time_zone).now();
  std::vector<extraction::Commit> records;
  for (std::size_t index = 0; index < replies.size(); ++index) {
    if (replies[index].usage.total() == 0) continue;
    const std::int64_t id = extraction::id_at(now.unix_ms, store::random_id());
    records.push_back(
        {id, extraction::ledger_entry(id, now.local, settings.ai.endpoints[index], "probe", replies[index])});
  }
  store::commit_records(setup.db, records);
}

bool report(const std::string& subject, const Diagnosis& diagnosis) {
  const std::string text = log::redact(text::trim(diagnosis.text));
  std::string lead = fmt::format("{:<6}{}: ", diagnosis.is_sound ? "ok" : "FAIL", subject);
  for (const std::string_view line : text::split(text, '\n')) {
    std::cout << std::exchange(lead, "      ") << line << '\n' << std::flush;
  }
  return diagnosis.is_sound;
}

int doctor(const Arguments& arguments) {
  const Settings settings = settings_of(arguments);
  http::Client client;
  std::vector<std::future<Diagnosis>> calls;
  std::vector<providers::Reply> replies(settings.ai.endpoints.size());
  calls.reserve(replies.size());
  for (const Endpoint& endpoint : settings.ai.endpoints) {
    calls.push_back(std::async(std::launch::async, check_endpoint, std::ref(client), endpoint,
                               std::ref(replies[calls.size()])));
  }
  const bool is_worker = settings.cluster && settings.cluster->is_worker();
  const bool has_database = !is_worker && report("database", check_database(settings));
  bool is_sound = is_worker || has_database;
  if (settings.cluster) is_sound &= report("cluster", check_certificates(*settings.cluster));
  for (std::size_t index = 0; index < calls.size(); ++index) {
    is_sound &= report("endpoint " + settings.ai.endpoints[index].name, calls[index].get());
  }
  if (has_database) book(settings, replies);
  if (settings.ai.engine == AiEngine::builtin) {
    report("engine", {true, "ai.engine is builtin, so no model reads the postings."});
  } else if (calls.empty()) {
    report("engine",
           {true, "no endpoint is set: `clean` uses the built-in extractor, and `run` lets postings wait."});
  }
  return is_sound ? 0 : 1;
}

const Registration doctor_command{{
    .name = "doctor",
    .summary = "Check the settings, the database and each endpoint, with one small call to each",
    .run = doctor,
}};

}  // namespace
}  // namespace winnow::cli
