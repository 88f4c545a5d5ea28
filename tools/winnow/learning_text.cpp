#include "tools/winnow/learning_text.hpp"

#include <fmt/core.h>

#include "domain/json.hpp"
#include "domain/learning/certificate.hpp"
#include "domain/lists.hpp"
#include "tools/winnow/spending.hpp"
#include "tools/winnow/summary.hpp"

namespace winnow::cli {
namespace {

double figure(const json::value& report, std::string_view key) {
  return report.at(key).to_number<double>();
}

std::string percent_of(double part, double whole = 1) {
  return fmt::format("{:.1f}%", whole > 0 ? 100 * part / whole : 0);
}

std::string category_text(const json::value& report) {
  const json::value& test = report.at("test");
  const double tested = figure(test, "tested");
  if (tested == 0) return fmt::format("{} filed jobs are too few to learn from", figure(report, "examples"));
  return fmt::format(
      "{}. From {} filed jobs, it is right on {} of {} that were set aside, and the names alone on {}",
      test.at("is_better") == true ? "in use" : "not in use, as it is not clearly better",
      figure(report, "examples"), percent_of(figure(test, "right"), tested), tested,
      percent_of(figure(test, "right_by_names"), tested));
}

std::string certificate_text(const json::value& report) {
  const json::value& certificate = report.at("certificate");
  const double target = figure(report, "target");
  const double covered = figure(certificate, "covered");
  const std::string seen =
      fmt::format("{} of {} test rows agreed, which proves {}", figure(certificate, "agreed"), covered,
                  percent_of(figure(certificate, "least_agreement")));
  if (report.at("state") == "certified")
    return fmt::format("certified for {} of rows. Among those, {}",
                       percent_of(figure(certificate, "coverage")), seen);
  const std::string why =
      covered < static_cast<double>(learning::fewest_audits(target))
          ? fmt::format(
                "{} examples are too few. It needs {} test rows, of options that have 20 examples or more",
                figure(report, "examples"), learning::fewest_audits(target))
          : fmt::format("even where it is surest, {}, not {}", seen, percent_of(target));
  return fmt::format("{}not certified: {}",
                     report.at("state") == "stopped" ? "stopped after its live audits fell short, and " : "",
                     why);
}

/// A mark for each day, higher the more was answered locally.
std::string chart_of(const json::array& days) {
  constexpr std::array marks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  return joined(days, "", [&](const json::value& day) {
    const double local = figure(day, "local_rows");
    return marks.at(static_cast<std::size_t>(local / (local + figure(day, "asked_rows") + 1) * marks.size()));
  });
}

}  // namespace

std::string lesson_text(const json::value& report, const AiSettings& settings) {
  const std::string_view type = report.at("type").as_string();
  const bool is_of_categories = report.as_object().contains("test");
  std::string text = fmt::format("Learning      {}{}{}: {}\n", type, type.empty() ? "" : ".",
                                 report.at("field").as_string().c_str(),
                                 is_of_categories ? category_text(report) : certificate_text(report));
  if (is_of_categories) return text;
  const double local = figure(report, "local_rows");
  const double rows = local + figure(report, "asked_rows");
  if (report.at("is_on") == false && report.at("state") == "certified") {
    text += fmt::format(
        "{:14}`learn: {}` would have saved about {} tokens{} in the last 30 days, if the row's other fields "
        "learned too\n",
        "", figure(report, "target"), figure(report, "could_save_tokens"),
        money_text(figure(report, "could_save_money"), 4, settings));
  } else if (local > 0) {
    text += fmt::format(
        "{:14}{} {} of {} rows were answered locally in the last 30 days, which saved about {} tokens{}\n",
        "", chart_of(report.at("days").as_array()), percent_of(local, rows), rows,
        figure(report, "saved_tokens"), money_text(figure(report, "saved_money"), 4, settings));
  }
  if (const double audits = figure(report, "audits"); audits > 0) {
    text += fmt::format("{:14}{} of {} live audits agreed, which proves {}\n", "",
                        percent_of(figure(report, "agreed"), audits), audits,
                        percent_of(figure(report, "least_agreement")));
  }
  return printable(text);
}

}  // namespace winnow::cli
