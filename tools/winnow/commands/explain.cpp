#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <iostream>

#include "domain/text/utf8.hpp"
#include "infra/files/writer.hpp"
#include "infra/store/records/results.hpp"
#include "infra/store/reports/reports.hpp"
#include "tools/winnow/setup.hpp"
#include "tools/winnow/spending.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

namespace json = boost::json;
using files::as_text;

std::string shown(const json::value& value) {
  if (!value.is_array()) return as_text(value);
  return joined(value.get_array(), ", ", as_text);
}

void print_field(std::string_view label, const std::string& value) {
  const std::string safe = printable(value);
  for (const std::string_view line : text::split(safe, '\n')) {
    if (!text::trim(line).empty()) std::cout << fmt::format("  {:<16}{}\n", std::exchange(label, ""), line);
  }
}

void print_fields(const json::value& object, std::initializer_list<const char*> keys) {
  for (const char* key : keys) print_field(key, shown(object.at(key)));
}

/// "2 (本科)"
std::string coded(const json::value& code, std::initializer_list<const char*> meanings) {
  const auto index = code.is_int64() ? static_cast<std::size_t>(code.get_int64()) : meanings.size();
  return index < meanings.size() ? fmt::format("{} ({})", index, meanings.begin()[index]) : as_text(code);
}

void print_job(const json::value& job) {
  std::cout << "\nAfter: bg_job " << as_text(job.at("id")) << '\n';
  print_fields(job, {"title", "company", "salary", "salary_months", "cities"});
  print_field("education", coded(job.at("education"), {"不限", "大专", "本科", "硕士", "博士"}));
  print_fields(job, {"min_experience"});
  print_field("employment_type", coded(job.at("employment_type"), {"全职", "兼职"}));
  print_field("category", as_text(job.at("category")) +
                              (job.at("category_is_fallback") == true ? " (no other fitted)" : ""));
  print_fields(job, {"industry", "tags", "skill_tags", "pool_skills", "description", "requirement", "bonus"});
  if (!job.at("flags").is_array()) return;
  for (const json::value& flag : job.at("flags").get_array()) {
    print_field("flag", as_text(flag.at("field")) + ": " + as_text(flag.at("problem")));
  }
}

void print_story(const json::value& story) {
  std::cout << "Posting " << as_text(story.at("raw").at("id")) << ": " << as_text(story.at("state")) << '\n';
  if (const json::value& arrival = story.at("arrival"); arrival.is_object()) {
    print_field("from", as_text(arrival.at("file")) + ':' + as_text(arrival.at("line")));
  }
  if (story.at("result").is_object()) print_fields(story.at("result"), {"engine", "model", "discard_reason"});
  for (const json::value& task : story.at("tasks").as_array()) {
    const std::string waits = as_text(task.at("waits_on"));
    const std::string state = !task.at("owner").is_null() ? "claimed"
                              : waits.empty()             ? "due"
                                                          : "waits on " + waits;
    print_field(as_text(task.at("kind")) + " task",
                fmt::format("{}, after {} failed attempts\n{}", state, as_text(task.at("attempts")),
                            as_text(task.at("last_error"))));
  }
  std::cout << "\nBefore\n";
  print_fields(story.at("raw"), {"job_title", "company", "salary", "location", "education", "experience",
                                 "description", "detail_url"});
  if (story.at("job").is_object()) print_job(story.at("job"));
}

void print_extracted(const json::value& result) {
  if (result.as_object().contains("fields")) {
    std::cout << "\nFields\n";
    for (const auto& [name, value] : result.at("fields").as_object()) {
      const json::value* decider = result.at("decided_by").as_object().if_contains(name);
      const json::value* evidence = result.at("evidence").as_object().if_contains(name);
      print_field(std::string(name) + ' ',
                  fmt::format("{}{}\n{}", value.is_null() ? "(nothing)" : as_text(value),
                              decider != nullptr ? ", by " + as_text(*decider) : "",
                              evidence != nullptr ? as_text(*evidence) : ""));
    }
  }
  if (!result.at("findings").as_array().empty()) std::cout << "\nFindings\n";
  for (const json::value& finding : result.at("findings").as_array())
    print_field(as_text(finding.at("action")),
                as_text(finding.at("field")) + ' ' + as_text(finding.at("message")));
}

void print_charges(Setup& setup, TaskKind kind, std::int64_t id) {
  const auto charges = store::charges_of(setup.db, kind, id);
  if (!charges.empty()) std::cout << "\nCalls\n";
  for (const auto& charge : charges) std::cout << "  " << charge_text(charge, setup.settings.ai) << '\n';
}

int explain_record(const Arguments& arguments, Setup& setup, std::int64_t number) {
  const auto file = arguments.text("--file");
  const std::int64_t id = file ? store::record_at(setup.db, *file, number) : number;
  json::value result = store::result_of(setup.db, {id});
  if (result.is_null())
    throw std::runtime_error(file ? fmt::format("`extract` has read no record at {}:{}", *file, number)
                                  : fmt::format("there is no record {}", id));
  if (arguments.has("--json")) {
    result.as_object()["calls"] = store::to_json(store::charges_of(setup.db, kinds::extract, id));
    std::cout << as_text(result) << '\n';
    return 0;
  }
  std::cout << "Record " << id << ": " << as_text(result.at("state")) << '\n';
  print_field("from", store::origin_name(setup.db, {id}));
  if (result.as_object().contains("last_error")) print_fields(result, {"last_error"});
  print_extracted(result);
  print_charges(setup, kinds::extract, id);
  return 0;
}

int explain(const Arguments& arguments) {
  const std::int64_t id = *arguments.number("ID");
  Setup setup(arguments, Schema::existing);
  if (arguments.has("--record") || arguments.has("--file")) return explain_record(arguments, setup, id);
  const json::value story = store::posting_story(setup.db, id);
  if (story.is_null()) throw std::runtime_error(fmt::format("app_job_data has no row {}", id));
  if (arguments.has("--json")) {
    std::cout << json::serialize(story) << '\n';
  } else {
    print_story(story);
    print_extracted(store::result_of(setup.db, {id, true}));
    print_charges(setup, kinds::posting, id);
  }
  return 0;
}

const Registration explain_command{{
    .name = "explain",
    .summary = "One posting's or record's story: where it came from, what became of it, and why",
    .examples = "  winnow explain 17\n  winnow explain 17 --file notices.csv",
    .parameters = {{"ID", "The row's id in app_job_data, which is bg_job.source_id", Parameter::Takes::one,
                    true},
                   {"--record", "ID is that of a record, as the API gave it", Parameter::Takes::nothing},
                   {"--file", "ID is a line of this file, named as it was given to `winnow extract`"},
                   {"--json", "Print one JSON object", Parameter::Takes::nothing}},
    .run = explain,
}};

}  // namespace
}  // namespace winnow::cli
