#include "domain/jobs/sightings/sighting.hpp"

#include <re2/re2.h>

#include "domain/gate/url.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::sightings {

void Sighting::describe(const PreparedPosting& prepared, std::string_view location,
                        const Dictionaries& dictionaries) {
  likeness = likeness_of(prepared, location, dictionaries);
  likeness_keys = keys_of(*likeness, prepared.company.short_name);
}

Sighting sighting_of(const RawPosting& raw, std::string_view amendments) {
  Sighting sighting{.link = link_of(raw.detail_url)};
  if (!sighting.link.empty()) sighting.link_key = key_of({"link", sighting.link});
  sighting.text_key = key_of({raw.job_title, raw.company, raw.location, raw.description, amendments});
  sighting.version =
      key_of({std::to_string(sighting.text_key), raw.salary, raw.experience, raw.education, sighting.link});
  return sighting;
}

std::string link_of(std::string_view url) {
  // A page with a long name of its own needs no query to say which posting it is.
  static const RE2 own_page(
      R"(^([^?#]*/[\w~-]*(?:\d{5}|(?:\d[\w~-]*){3}[\w~-]{10}|[\w~-]{10}(?:[\w~-]*\d){3})[\w~-]*\.s?html?)[?#])");
  static const RE2 visit(
      R"((?i)([?&])(?:lid|securityid|sessionid|ka|refcode|srccode|preactionid|trk|trackingid|refid)=[^&#]*&?)");
  static const RE2 id(R"((?i)[?&](?:job|post|position)?_?id=)");
  static const RE2 web(R"((?i)^(?:https?:|/|[\w-]+\.[\w.-]+/))");
  if (url.size() > job_limits::source_url) return {};
  std::string link = gate::comparable_url(url);
  if (!RE2::PartialMatch(link, web)) return {};
  if (link.find_first_of("?#") == std::string::npos) return link;
  while (RE2::Replace(&link, visit, R"(\1)")) {
  }
  if (std::string page; !RE2::PartialMatch(link, id) && RE2::PartialMatch(link, own_page, &page)) return page;
  if (link.ends_with('?') || link.ends_with('&')) link.pop_back();
  return link;
}

bool says_closed(const RawPosting& raw) {
  static const std::string closed =
      R"((?:目前)?已经?(?:被\p{Han}{0,3})?(?:下线|下架|关闭|过期|失效|结束|删除|招满|截止|停招|暂停招聘|停止招聘|暂停)|)"
      "不存在|(?:暂停|停止)招聘";
  // As a sentence of its own: a posting may tell what to do if it has closed.
  static const RE2 notice(R"((?:^|[\s>。！!【\[(（])(?:(?:很?抱歉|对不起)[，,]?)?)"
                          "(?:[您你][^，。\\s]{0,6}的|[该此本]|当前)?(?:职位|岗位|职缺|招聘)(?:信息)?(?:" +
                          closed + R"()[了啦]?(?:$|[^\p{Han}]|或))");
  static const RE2 english(
      R"((?i)(?:^|[>.!\n]\s*)(?:this (?:job|position|posting) (?:has expired|has been (?:filled|closed)|is no longer )"
      R"((?:available|open))|no longer accepting applications)\b)");
  static const RE2 label(R"((?:^|[\s【\[(（-])(?:)" + closed + R"()(?:$|[\s】\])）]))");
  for (const std::string* column : {&raw.job_title, &raw.salary, &raw.description}) {
    const bool is_short = column->size() < 200;
    if (RE2::PartialMatch(*column, notice)) return true;
    if (!is_short) continue;
    const std::string text = postings::in_simplified(*column);
    if (RE2::PartialMatch(text, notice) || RE2::PartialMatch(text, label) || RE2::PartialMatch(text, english))
      return true;
  }
  return false;
}

}  // namespace winnow::sightings
