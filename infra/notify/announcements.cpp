#include "infra/notify/announcements.hpp"

#include "infra/store/admin/people.hpp"
#include "infra/store/alerts/alert_signs.hpp"
#include "infra/store/alerts/alerts.hpp"

namespace winnow::notify {
namespace {

using alerts::Example;

void address(NoticesByRoute& notices, const alerts::Routes& routes, const alerts::Notice& notice) {
  for (const std::string& route : routes) notices[route] = notice;
}

std::vector<Example> examples_for(db::Connection& db, const alerts::Alert& alert) {
  if (alert.kind != alerts::Kind::rate) return {};
  store::AnomalyFilter filter{.since_ms = alert.jump.since_ms};
  (alert.by == "site" ? filter.site : filter.collector) = alert.name;
  return store::examples_of(db, filter);
}

store::Names with_owners_of_types(const Audience& audience, store::Names people, const store::Names& types) {
  for (const gate::DataType& type : audience.rules.types) {
    if (types.contains(type.name)) people.insert(type.owners.begin(), type.owners.end());
  }
  people.erase("");
  return people;
}

store::Names responsible_for(db::Connection& db, const Audience& audience, const alerts::Alert& alert,
                             const std::vector<Example>& examples) {
  if (alert.kind == alerts::Kind::pause) return {};
  store::Names people = store::owners_of(db, alert);
  store::Names types = examples.empty() ? store::types_of(db, people, alert.jump.since_ms) : store::Names();
  for (const Example& example : examples) types.insert(example.type);
  return with_owners_of_types(audience, std::move(people), types);
}

}  // namespace

Announcement announce(db::Connection& db, const Audience& audience, const alerts::Alert& alert,
                      const alerts::FieldReading* field) {
  const bool opens = alert.state == alerts::State::open;
  const std::vector<Example> examples = opens ? examples_for(db, alert) : std::vector<Example>();
  const alerts::Notice whole = audience.wording.of_alert(alert, examples);
  Announcement announcement{whole.title};
  if (!opens) {
    address(announcement.notices, store::routes_of_alert(db, alert.id), whole);
    return announcement;
  }
  announcement.people = field != nullptr ? with_owners_of_types(audience, field->people, {field->type})
                                         : responsible_for(db, audience, alert, examples);
  for (const std::string& person : announcement.people) {
    std::vector<Example> theirs = examples;
    std::erase_if(theirs, [&](const Example& example) {
      return example.owner != person && !audience.owns(person, example.type);
    });
    address(announcement.notices, audience.book.of_person(person), audience.wording.of_alert(alert, theirs));
  }
  if (announcement.notices.empty()) address(announcement.notices, audience.book.operators(), whole);
  return announcement;
}

NoticesByRoute digests(db::Connection& db, const Audience& audience, std::int64_t since_ms,
                       std::int64_t until_ms) {
  NoticesByRoute notices;
  const std::vector<alerts::Subtotal> types = store::type_subtotals(db, since_ms, until_ms);
  const auto tell = [&](const std::string& person, const alerts::Routes& routes) {
    if (routes.empty()) return;
    alerts::Digest digest = store::digest_of(db, person, since_ms, until_ms);
    std::ranges::copy_if(types, std::back_inserter(digest.types),
                         [&](const alerts::Subtotal& type) { return audience.owns(person, type.name); });
    if (digest.total.anomalies == 0 && digest.types.empty()) return;
    store::AnomalyFilter filter{.since_ms = since_ms, .until_ms = until_ms};
    if (digest.total.anomalies == 0) {
      filter.type = digest.types.front().name;
    } else if (!person.empty()) {
      filter.person = person;
    }
    digest.examples = store::examples_of(db, filter);
    address(notices, routes, audience.wording.of_digest(digest));
  };
  tell("", audience.book.channels());
  for (const people::Person& person : store::all_people(db))
    tell(person.name, audience.book.of_person(person.name));
  return notices;
}

}  // namespace winnow::notify
