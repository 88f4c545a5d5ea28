#include "infra/store/records/reprints.hpp"

namespace winnow::store {
namespace {

void link_to(records::Inspection& record, std::string_view first) {
  record.changes =
      records::text_of(records::overlaid(records::object_in(record.changes), {{"reprint_of", first}}));
}

}  // namespace

void link_reprints(db::Connection& db, Inspections& records) {
  struct FirstPrint {
    Id subject = 0;
    Text stable_id;
    Id expires_ms = 0;
  };
  const auto key_of = [](const records::Inspection& record) {
    return record.candidate && record.is_accepted() ? records::reprint_key(*record.candidate) : 0;
  };
  const auto print_of = [](Id subject, const records::Inspection& record) {
    return FirstPrint{subject, record.stable_id, record.checked_ms + record.candidate->window_ms};
  };
  // In the order of the keys, so that two nodes cannot deadlock.
  const auto write = [&](const char* query, const std::map<Id, FirstPrint>& prints) {
    std::vector<db::Row> rows;
    rows.reserve(prints.size());
    for (const auto& [key, print] : prints)
      rows.push_back({key, print.subject, print.stable_id, print.expires_ms});
    db.insert(query, rows);
  };
  std::map<Id, FirstPrint> offers;
  for (const auto& [subject, record] : records) {
    if (const Id key = key_of(record)) offers.try_emplace(key, print_of(subject, record));
  }
  if (offers.empty()) return;
  write("first_print_offer", offers);
  auto firsts = db.map<Id, FirstPrint>("first_prints", {{"ids", std::views::keys(offers)}});
  std::map<Id, FirstPrint> renewed;
  for (auto& [subject, record] : records) {
    const Id key = key_of(record);
    if (key == 0) continue;
    FirstPrint& first = firsts[key];
    if (first.expires_ms <= record.checked_ms) first = renewed[key] = print_of(subject, record);
    if (first.subject == subject || first.stable_id == record.stable_id) continue;
    if (record.candidate->drops_reprints && !record.candidate->is_forced && record.replaces == 0) {
      record.deduplication_field = "content";
      record.mark_duplicate_of(first.subject);
    } else {
      link_to(record, first.stable_id);
    }
  }
  write("first_print_put", renewed);
}

void keep_reprint_links(db::Connection& db, Inspections& records) {
  for (const auto& [id, changes] : db.rows<Id, Text>("reprint_links", {{"ids", std::views::keys(records)}})) {
    if (const Text first = gate::field_text(records::object_in(changes), "reprint_of"); !first.empty())
      link_to(records.at(id), first);
  }
}

}  // namespace winnow::store
