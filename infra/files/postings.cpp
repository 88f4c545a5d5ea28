#include "infra/files/postings.hpp"

#include <boost/json/value.hpp>

#include "domain/text/utf8.hpp"
#include "infra/files/writer.hpp"

namespace winnow::files {
namespace {

std::string field(const boost::json::object& record, const char* name, std::string_view separator = ",") {
  const auto* value = record.if_contains(name);
  if (!value) return {};
  if (!value->is_array()) return text::storable(as_text(*value));
  std::string joined;
  for (const auto& item : value->get_array()) {
    const auto part = as_text(item);
    if (!joined.empty() && !part.empty()) joined += separator;
    joined += part;
  }
  return text::storable(joined);
}

std::string whole_description(const boost::json::object& record) {
  auto description = field(record, "description", "\n");
  for (const auto& [name, heading] :
       {std::pair{"duties", "岗位职责：\n"}, {"requirements", "任职要求：\n"}}) {
    const auto part = field(record, name, "\n");
    if (text::contains(description, text::trim(part))) continue;
    description += (description.empty() ? "" : "\n") + (heading + part);
  }
  return description;
}

}  // namespace

RawPosting to_raw_posting(const boost::json::object& record) {
  return {.job_title = field(record, "job_title"),
          .salary = field(record, "salary"),
          .location = field(record, "location"),
          .company = field(record, "company"),
          .experience = field(record, "experience"),
          .education = field(record, "education"),
          .description = whole_description(record),
          .detail_url = field(record, "detail_url")};
}

}  // namespace winnow::files
