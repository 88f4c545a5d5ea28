#include "infra/store/stored_reason.hpp"

#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

#include "domain/json.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::store {

std::string stored_form(const Reason& reason) {
  return reason.empty() ? "" : json::serialize(json::value_from(reason.filtered(text::storable)));
}

Reason reason_in(const std::string& stored) {
  json::error_code is_no_json;
  const json::value json = json::parse(stored, is_no_json);
  return is_no_json ? Reason(stored) : json::value_to<Reason>(json);
}

}  // namespace winnow::store
