#include "domain/gate/tally.hpp"

#include <fmt/core.h>

#include <numeric>

#include "domain/gate/check.hpp"
#include "domain/gate/place.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

std::string records(std::int64_t count) {
  return fmt::format("{} record{}", count, count == 1 ? "" : "s");
}

/// A message can quote crawled text, which must not steer the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return text;
}

}  // namespace

void Tally::add(const Judgement& judgement) {
  ++verdicts_[static_cast<int>(judgement.verdict)];
  for (const Finding& finding : judgement.findings) {
    auto entry = findings_.find(std::tie(finding.action, finding.rule, finding.field));
    if (entry == findings_.end()) {
      entry = findings_
                  .emplace(std::tuple(finding.action, finding.rule, finding.field), Count{0, finding.message})
                  .first;
    }
    ++entry->second.records;
    if (finding.message != entry->second.example) entry->second.varies = true;
    if (finding.action == Action::quarantine && finding.message.code == Code::unordered_date)
      ++unordered_dates_;
  }
  if (judgement.accepted() && !judgement.deduplication_field.empty() && judgement.deduplication_key.empty() &&
      judgement.stable_id.empty()) {
    ++keyless_[judgement.deduplication_field];
  }
}

std::string Tally::summary() const {
  std::string lines = fmt::format("{}: {} pass, {} fixed, {} quarantined, {} duplicate\n",
                                  records(std::reduce(verdicts_.begin(), verdicts_.end())), verdicts_[0],
                                  verdicts_[1], verdicts_[2], verdicts_[3]);
  for (const Action wanted : {Action::quarantine, Action::flag, Action::fix}) {
    for (const auto& [key, count] : findings_) {
      const auto& [action, rule, field] = key;
      if (action != wanted) continue;
      lines += fmt::format("{:>9}  {:<10}  {:<24}  {}{}{}{}\n", count.records,
                           rule == duplicate_rule ? "skip" : name_of(action), rule,
                           count.varies ? "such as: " : "", field, field.empty() ? "" : " ",
                           printable(count.example.english()));
    }
  }
  return lines + advice();
}

std::string Tally::advice() const {
  std::string lines;
  std::string missing;
  std::string options;
  for (const auto& [key, count] : findings_) {
    const auto& [action, id, field] = key;
    if (id == unknown_type_rule) {
      lines += fmt::format("Name the data type with --type: one of {}.\n",
                           joined(base_.types, ", ", &DataType::name));
    }
    const auto rule = std::ranges::find(base_.rules, id, &Rule::id);
    const bool is_articles_own =
        field == fields::title || field == fields::content || field == fields::publish_time;
    if (action != Action::quarantine || rule == base_.rules.end() || rule->kind != Kind::non_empty ||
        is_articles_own)
      continue;
    missing += fmt::format("{}{} ({})", missing.empty() ? "" : ", ", field, records(count.records));
    options += fmt::format(" --default {}={}", field, field == fields::gather_time ? "now" : "VALUE");
  }
  if (!missing.empty()) {
    lines += fmt::format("Required but missing: {}. To supply what the file does not say, add:\n {}\n",
                         missing, options);
  }
  if (text::contains(options, fields::gather_time)) {
    lines +=
        "Times such as \"3 hours ago\" count from gather_time, so for an older crawl give its date and "
        "time.\n";
  }
  if (unordered_dates_ > 0) {
    lines += fmt::format(
        "Ambiguous dates such as 04/03/2024 ({}) need a source with a date_order, in a --rules file.\n",
        records(unordered_dates_));
  }
  for (const auto& [key, count] : keyless_) {
    lines += fmt::format("{} could not be checked for duplicates, for lack of {}.\n", records(count), key);
  }
  return lines;
}

}  // namespace winnow::gate
