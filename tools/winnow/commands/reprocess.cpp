#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <iostream>

#include "domain/errors.hpp"
#include "domain/gate/url.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/jobs/postings.hpp"
#include "infra/store/jobs/reprocessing.hpp"
#include "infra/store/records/extractions.hpp"
#include "infra/store/tasks/row_sizes.hpp"
#include "tools/winnow/pricing.hpp"

namespace winnow::cli {
namespace {

/// The start of that day in the zone of the budget's day, in milliseconds.
std::int64_t start_of(const std::string& date, int days_later, const Settings& settings) {
  static const RE2 form(R"((\d{4})-(\d\d?)-(\d\d?))");
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  RE2::FullMatch(date, form, &year, &month, &day);
  const std::chrono::year_month_day named{std::chrono::year(year), std::chrono::month(month),
                                          std::chrono::day(day)};
  if (!named.ok()) throw UsageError(fmt::format("{} is no date such as 2026-03-31", date));
  const std::int64_t local =
      (std::chrono::sys_days(named).time_since_epoch().count() + days_later) * quota::seconds_a_day;
  const auto offset_at = [&](std::int64_t time) {
    return quota::local_time(settings.ai.time_zone, time) - time;
  };
  return (local - offset_at(local - offset_at(local))) * 1'000;
}

/// The leaves that a category's id or name stands for, at any level of the tree.
void add_leaves(store::Ids& ids, const std::string& given, const Dictionaries& dictionaries) {
  const auto before = ids.size();
  for (const auto* leaf : dictionaries.category_leaves()) {
    const TreeEntry* entry = leaf;
    for (int level = leaf->level; level > 0 && entry != nullptr; --level) {
      if (std::to_string(entry->id) == given || text::ascii_lower(entry->name) == text::ascii_lower(given)) {
        ids.push_back(leaf->id);
        break;
      }
      entry = entry->parent_id ? dictionaries.category(*entry->parent_id) : nullptr;
    }
  }
  if (ids.size() == before)
    throw UsageError(
        fmt::format("there is no category {}: `winnow dict export categories` lists them", given));
}

store::FinishedFilter filter_of(const Arguments& arguments, const TrialSetup& setup) {
  store::FinishedFilter filter{.rows = arguments.numbers("ID"),
                               .engines = arguments.list("--engine"),
                               .only_other_category = arguments.has("--other-category")};
  for (const auto& given : arguments.list("--category"))
    add_leaves(filter.categories, given, *setup.dictionaries);
  if (const auto date = arguments.text("--since")) filter.since_ms = start_of(*date, 0, setup.settings);
  if (const auto date = arguments.text("--until")) filter.until_ms = start_of(*date, 1, setup.settings);
  if (const auto wanted = arguments.text("--source")) {
    if (wanted->empty()) throw UsageError("--source needs a name or a domain");
    gate::DomainIndex domains;
    if (auto domain = gate::domain_of_entry(*wanted); !domain.empty()) domains.add(std::move(domain), 0);
    filter.is_from = [name = *wanted, domains](const std::string& source, const std::string& url) {
      return source == name || domains.find(gate::host_of(url)).has_value();
    };
  }
  return filter;
}

void dry_run(const Arguments& arguments, const TrialSetup& setup, const store::FinishedFilter& filter) {
  auto& db = setup.store->db;
  Pricing pricing(setup);
  std::size_t rows = 0;
  store::for_each_finished(db, filter, [&](const store::Ids& ids) {
    rows += ids.size();
    for (const store::Ids& part : store::in_light_parts(db, "posting_sizes", ids)) {
      for (const auto& [id, posting] : store::load_postings(db, part))
        pricing.forecast().add_posting(posting.raw, posting.source);
    }
  });
  if (!arguments.has("--json"))
    std::cout << fmt::format("{} row(s) would be reprocessed. With a model:\n\n", rows);
  pricing.print(arguments.has("--json"));
}

void print_reopened(std::int64_t rows) {
  std::cout << (rows == 0 ? "No finished row matches.\n"
                          : fmt::format("{} row(s) wait again. A running daemon takes them up, or else "
                                        "`winnow run --until-idle`.\n",
                                        rows));
}

/// The accepted records that were extracted under another schema or model, or not at all.
void reprocess_records(const Arguments& arguments, const TrialSetup& setup, const std::string& name) {
  const gate::DataType* type = gate::find_named(setup.gate->rule_base().types, name);
  if (type == nullptr || !type->extract)
    throw UsageError(fmt::format("--type {}: the rules have no such type with an `extract` block", name));
  const std::string version =
      declared::version_of(*type->extract, declared::Models(setup.settings.ai.endpoints).names);
  Pricing pricing(setup);
  std::int64_t rows = 0;
  store::for_each_outdated(setup.store->db, name, arguments.numbers("ID"), version,
                           [&](const store::Ids& ids) {
                             rows += std::ssize(ids);
                             arguments.has("--dry-run") ? pricing.add_records(ids)
                                                        : store::reopen_extractions(setup.store->db, ids);
                           });
  if (!arguments.has("--dry-run")) return print_reopened(rows);
  if (!arguments.has("--json")) std::cout << fmt::format("{} record(s) would be reprocessed.\n\n", rows);
  pricing.print(arguments.has("--json"));
}

int reprocess(const Arguments& arguments) {
  const auto given = [&](const char* name) { return arguments.has(name); };
  const std::string type = arguments.text("--type").value_or(std::string(gate::job_type));
  const bool has_filter = std::ranges::any_of(
      std::array{"--engine", "--category", "--other-category", "--source", "--since", "--until"}, given);
  if (!has_filter && !given("ID") && !given("--type"))
    throw UsageError(
        "say which rows: ID, --type, --engine, --category, --other-category, --source, --since or --until");
  if (has_filter && type != gate::job_type) throw UsageError("records are chosen only by --type and ID");
  if (!given("--dry-run") &&
      std::ranges::any_of(std::array{"--endpoint", "--model", "--pack-size", "--prices", "--json"}, given))
    throw UsageError(
        "--endpoint, --model, --pack-size, --prices and --json go with --dry-run: a run follows the "
        "settings");
  const TrialSetup setup(arguments);
  if (!setup.store) throw std::runtime_error("there is no database yet. Name one with --db");
  if (type != gate::job_type) {
    reprocess_records(arguments, setup, type);
    return 0;
  }
  const auto filter = filter_of(arguments, setup);
  if (given("--dry-run")) {
    dry_run(arguments, setup, filter);
    return 0;
  }

  std::int64_t reopened = 0;
  store::for_each_finished(setup.store->db, filter, [&](const store::Ids& ids) {
    reopened += store::reopen_postings(setup.store->db, ids);
  });
  print_reopened(reopened);
  return 0;
}

const Registration reprocess_command{{
    .name = "reprocess",
    .summary = "Run finished rows again, keeping each job's id and a person's edits",
    .examples = "  winnow reprocess --engine builtin --dry-run\n"
                "  winnow reprocess --source example.com --since 2026-03-01",
    .parameters = with_trial_parameters({
        {"ID", "Rows of app_job_data, or records of --type", Parameter::Takes::many},
        {"--type",
         "The records of this data type that lack some of its extracted fields, or with job every posting"},
        {"--engine", "Rows judged by builtin, model, rules, or a model of this name", Parameter::Takes::many},
        {"--category", "Jobs in or below a category, by id or name", Parameter::Takes::many},
        {"--other-category", "Jobs that fell back to the \"other\" category", Parameter::Takes::nothing},
        {"--source", "Rows imported under this name, or whose URL is on this domain"},
        {"--since", "Rows finished on or after this day, as YYYY-MM-DD"},
        {"--until", "Rows finished on or before this day"},
        {"--dry-run",
         "Count and price the rows, and change nothing. Stored answers that still apply are free",
         Parameter::Takes::nothing},
    }),
    .run = reprocess,
}};

}  // namespace
}  // namespace winnow::cli
