#include "infra/store/rule_bases.hpp"

#include <boost/json/parse.hpp>

#include "domain/gate/rule_base_json.hpp"
#include "infra/config/rules_file.hpp"

namespace winnow::store {

gate::RuleBase load_rule_base(db::Connection& db) {
  const auto saved = db.value<std::string>("rule_base_body");
  return saved.empty() ? config::default_rules() : gate::rule_base_from_json(boost::json::parse(saved));
}

}  // namespace winnow::store
