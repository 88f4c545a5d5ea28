#include "infra/api/anomaly_sheet.hpp"

#include <boost/json/array.hpp>
#include <map>

#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::api {
namespace {

constexpr std::array<std::string_view, 14> sheet_keys{
    "id",      "found_ms", "state", "action",         "exe_rule_id",   "findings",   "exe_title",
    "exe_url", "type",     "site",  "exe_crawler_id", "exe_gather_id", "changed_by", "record"};

}  // namespace

AnomalySheet::AnomalySheet(std::string language, gate::Gate gate)
    : language_(std::move(language)), gate_(std::move(gate)) {
  if (language_ != "en" && language_ != "zh") throw wrong_value("language", {Code::must_be_one_of, "en, zh"});
}

std::string AnomalySheet::word(std::string_view key) const {
  static const std::map<std::string_view, std::pair<const char*, const char*>> words{
      {"id", {"Number", "编号"}},
      {"found_ms", {"Found", "发现时间"}},
      {"state", {"State", "状态"}},
      {"action", {"Action", "动作"}},
      {"exe_rule_id", {"Rule", "规则"}},
      {"findings", {"Findings", "校验结果"}},
      {"exe_title", {"Title", "标题"}},
      {"exe_url", {"Link", "链接"}},
      {"type", {"Data type", "数据类型"}},
      {"site", {"Site", "站点"}},
      {"exe_crawler_id", {"Person", "采集人员"}},
      {"exe_gather_id", {"Collector", "采集器"}},
      {"changed_by", {"Last changed by", "最后修改人"}},
      {"record", {"Record", "数据"}},
      {"open", {"Open", "待处理"}},
      {"checking", {"Checking", "校验中"}},
      {"resolved", {"Resolved", "已解决"}},
      {"dismissed", {"Dismissed", "已忽略"}},
      {"quarantine", {"Quarantine", "隔离"}},
      {"flag", {"Flag", "标记"}},
      {"park", {"Park", "搁置"}}};
  const std::string known = language_ == "zh" ? words.at(key).second : words.at(key).first;
  return key == "found_ms" ? known + " (" + gate_.rule_base().time_zone + ')' : known;
}

std::vector<std::string> AnomalySheet::headings() const {
  return list_of(sheet_keys, [&](std::string_view key) { return word(key); });
}

boost::json::object AnomalySheet::row(const boost::json::object& anomaly) const {
  boost::json::object row;
  for (const std::string_view key : sheet_keys) row[word(key)] = anomaly.at(key);
  row[word("found_ms")] = gate_.format_time(anomaly.at("found_ms").as_int64() / 1'000);
  for (const char* key : {"state", "action"}) row[word(key)] = word(anomaly.at(key).as_string());
  Reason objections;
  for (const boost::json::value& each : anomaly.at("findings").as_array()) {
    const gate::Finding finding = gate::finding_from_json(each);
    if (finding.action == gate::Action::fix) continue;
    objections.append(Code::list, finding.field.empty()
                                      ? finding.message
                                      : Reason(Code::labelled, finding.field, finding.message));
  }
  row[word("findings")] = objections.in(language_);
  return row;
}

}  // namespace winnow::api
