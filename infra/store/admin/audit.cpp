#include "infra/store/admin/audit.hpp"

#include "domain/text/utf8.hpp"
#include "infra/db/json_rows.hpp"

namespace winnow::store {
namespace {

db::Value stored(const json::value& value) {
  return value.is_null() ? db::Value() : db::Value(json::serialize(value));
}

}  // namespace

void audit(db::Connection& db, const std::string& who, const AuditEntry& entry) {
  db.insert_one("audit_insert", {who, entry.action, entry.kind, text::first_chars(entry.name, 200),
                                 stored(entry.before), stored(entry.after)});
}

void audit_bulk(db::Connection& db, const std::string& who, const std::string& action,
                const std::string& kind, const json::object& request) {
  db.transaction([&] { audit(db, who, {action, kind, "bulk", nullptr, request}); });
}

json::array audit_entries(db::Connection& db, const AuditFilter& filter, const PageRequest& page) {
  using Column = db::JsonColumn;
  return db::json_rows(db, filter.kind.empty() ? "audit_of_all" : "audit_of_kind",
                       {{"before", page.before},
                        {"count", page.count},
                        {"kind", filter.kind},
                        {"any_name", int{filter.name.empty()}},
                        {"name", filter.name},
                        {"any_who", int{filter.who.empty()}},
                        {"who", filter.who}},
                       {"id",
                        {"at_ms", Column::number},
                        "who",
                        "action",
                        "kind",
                        "name",
                        {"before", Column::json},
                        {"after", Column::json}});
}

}  // namespace winnow::store
