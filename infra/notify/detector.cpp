#include "infra/notify/detector.hpp"

#include "domain/alerts/silence.hpp"
#include "infra/config/settings.hpp"
#include "infra/log.hpp"
#include "infra/notify/announcements.hpp"
#include "infra/store/alerts/alert_signs.hpp"
#include "infra/store/alerts/alerts.hpp"
#include "infra/store/reports/field_counts.hpp"
#include "infra/store/tasks/counters.hpp"

namespace winnow::notify {
namespace {

using alerts::Alert;
using alerts::hour_ms;
using alerts::Kind;
using alerts::Sign;
using alerts::State;

constexpr std::string_view check_counter = "alerts_checked_ms";
constexpr std::string_view digest_counter = "digest_hour";
constexpr std::size_t sources_a_check = 500;
constexpr std::int64_t late_check_ms = 60'000;
constexpr std::int64_t longest_digest_hours = 14 * 24;

bool is_live(const Alert& alert) {
  return alert.state == State::pending || alert.state == State::open;
}

/// One look at everything. It reads outside any transaction, and commits its findings together.
class Check {
 public:
  Check(db::Connection& db, const Settings& settings, std::int64_t now_ms)
      : db_(db),
        settings_(settings),
        notify_(notify_settings(settings)),
        audience_(db, settings),
        clock_{now_ms, audience_.zone_hours(now_ms), store::watched_hours(db)} {
    for (Alert& alert : store::current_alerts(db, now_ms - alerts::day_ms))
      latest_[{alert.kind, alert.by, alert.name}] = alert;
  }

  /// Returns whether records are held up.
  bool judge_pauses() {
    const alerts::Pauses pauses = store::current_pauses(db_, settings_, clock_.now_ms);
    store::Names names = live_names("");
    for (const auto& [name, reason] : pauses.troubles()) names.insert(name);
    for (const std::string& name : names) {
      Alert alert = current(Kind::pause, "", name);
      const Sign sign = pauses.sign_of(name);
      if (sign == Sign::bad && alert.state == State::open &&
          alerts::has_new_cause(alert.reason, pauses.troubles().at(name)))
        alert = supersede(std::move(alert));
      if (sign == Sign::bad && alert.state != State::open) alert.reason = pauses.troubles().at(name);
      conclude(std::move(alert), sign);
    }
    return pauses.holds_records();
  }

  /// Goes on after `last_judged`, and moves it.
  void judge_sources(const std::string& by, std::string& last_judged) {
    store::Names names = store::suspect_sources(db_, by, clock_.now_ms, notify_.min_silence_hours);
    names.merge(live_names(by));
    std::vector<std::string> chosen(names.begin(), names.end());
    std::ranges::rotate(chosen, std::ranges::upper_bound(chosen, last_judged));
    chosen.resize(std::min(chosen.size(), sources_a_check));
    auto histories = store::source_histories(db_, by, chosen, clock_.now_ms);
    for (const std::string& name : chosen) {
      judge_rate(current(Kind::rate, by, name), histories[name]);
      judge_silence(current(Kind::silence, by, name), histories[name]);
      last_judged = name;
    }
  }

  void judge_fields() {
    // A group that commits between the two reads must not count as history.
    const auto daily = store::daily_field_counts(db_, clock_.now_ms);
    const auto fields =
        alerts::read_fields(store::hourly_field_counts(db_, clock_.now_ms), daily, notify_.rate.min_records);
    for (const auto& [name, field] : fields) {
      Alert alert = current(Kind::empty, "field", name);
      const bool is_open = alert.state == State::open;
      const bool is_bad = is_open ? !field.has_recovered_from(alert.jump) : field.has_gone_empty();
      if (!is_open) alert.jump = field.latest;
      conclude(std::move(alert), is_bad ? Sign::bad : Sign::good, {}, &field);
    }
    for (const std::string& name : live_names("field")) {
      if (!fields.contains(name)) conclude(current(Kind::empty, "field", name), Sign::unsure);
    }
  }

  /// The first period starts now. Periods that passed while Winnow was away make one digest.
  void write_digests() {
    if (notify_.digest.every_hours == 0) return;
    const std::int64_t due = notify_.digest.last_due(clock_.now_ms, clock_.zone_hours);
    const std::int64_t last = store::read_counter(db_, digest_counter);
    if (due <= last) return;
    digest_hour_ = due;
    if (last == 0) return;
    digests_ = digests(db_, audience_, std::max(last, due - longest_digest_hours) * hour_ms, due * hour_ms);
  }

  void commit(std::optional<std::int64_t> watched_since_ms) {
    const bool was_ours = db_.transaction([&] {
      // A check that took so long that another began would repeat that one's findings.
      if (store::lock_counter(db_, check_counter) != clock_.now_ms) return false;
      for (const auto& [alert, announcement] : changes_) save(alert, announcement);
      for (const auto& [route, notice] : digests_) store::queue_notice(db_, route, notice);
      if (digest_hour_) store::set_counter(db_, digest_counter, *digest_hour_);
      if (watched_since_ms) store::add_watch(db_, *watched_since_ms, clock_.now_ms);
      store::prune_alerts(db_, clock_.now_ms, notify_.history.count());
      return true;
    });
    for (const auto& [alert, announcement] : changes_) {
      if (was_ours && !announcement.title.empty()) log::info("alert: {}", announcement.title);
    }
  }

 private:
  store::Names live_names(const std::string& by) const {
    store::Names names;
    for (const auto& [key, alert] : latest_) {
      if (alert.by == by && is_live(alert)) names.insert(alert.name);
    }
    return names;
  }

  /// The live alert, or else a new one that starts where the last one ended.
  Alert current(Kind kind, const std::string& by, const std::string& name) const {
    const auto found = latest_.find({kind, by, name});
    if (found != latest_.end() && is_live(found->second)) return found->second;
    return {.kind = kind,
            .by = by,
            .name = name,
            .opened_ms = clock_.now_ms,
            .jump = {.since_ms = clock_.now_ms},
            .mark = found == latest_.end() ? alerts::Hour() : found->second.mark};
  }

  /// Ends the alert without a word, as the pause goes on. The one in its place needs no patience.
  Alert supersede(Alert alert) {
    alert.state = State::over;
    alert.ended_ms = clock_.now_ms;
    changes_.emplace_back(alert, Announcement());
    return {.kind = alert.kind,
            .name = alert.name,
            .opened_ms = clock_.now_ms - notify_.patience.count(),
            .jump = {.since_ms = clock_.now_ms}};
  }

  void judge_rate(Alert alert, const alerts::History& history) {
    Sign sign = Sign::good;
    if (alert.state == State::open) {
      sign = review_jump(alert, history, notify_.rate);
    } else if (const auto jump = find_jump(history, alert.mark, clock_.now_ms, notify_.rate)) {
      sign = Sign::bad;
      alert.jump = *jump;
    }
    conclude(std::move(alert), sign, history.empty() ? alerts::Hour() : history.back());
  }

  void judge_silence(Alert alert, const alerts::History& history) {
    const std::int64_t last_seen_ms = history.empty() ? 0 : history.back().last_seen_ms;
    const bool is_open = alert.state == State::open;
    if (!is_open) alert.jump.since_ms = last_seen_ms;
    const bool is_silent = is_open ? last_seen_ms <= alert.jump.since_ms
                                   : alerts::is_silent(history, clock_, notify_.min_silence_hours);
    conclude(std::move(alert), is_silent ? Sign::bad : Sign::good);
  }

  /// An alert that opens is marked at `newest`.
  void conclude(Alert alert, Sign sign, const alerts::Hour& newest = {},
                const alerts::FieldReading* field = nullptr) {
    if (alert.id == 0 && sign != Sign::bad) return;
    const State before = alert.state;
    advance(alert, sign, clock_.now_ms, notify_.patience.count());
    const bool is_news = alert.state != before && alert.state != State::dropped;
    if (is_news && alert.state == State::open) alert.mark = newest;
    changes_.emplace_back(alert, is_news ? announce(db_, audience_, alert, field) : Announcement());
  }

  void save(const Alert& alert, const Announcement& announcement) {
    const std::int64_t id = store::save_alert(db_, alert, announcement.title);
    store::add_alert_people(db_, id, announcement.people);
    for (auto [route, notice] : announcement.notices) {
      notice.alert_id = id;
      store::queue_notice(db_, route, notice);
    }
  }

  db::Connection& db_;
  const Settings& settings_;
  const NotifySettings& notify_;
  const Audience audience_;
  const alerts::Clock clock_;
  std::map<std::tuple<Kind, std::string, std::string>, Alert> latest_;
  std::vector<std::pair<Alert, Announcement>> changes_;
  std::optional<std::int64_t> digest_hour_;
  NoticesByRoute digests_;
};

}  // namespace

void Detector::tick(db::Connection& db, bool is_behind) {
  const std::int64_t period_ms = notify_settings(settings_).check_every.count();
  const std::int64_t previous_ms = store::read_counter(db, check_counter);
  const std::int64_t now_ms = store::database_time_ms(db);
  // A clock that was set back must not stop the checks.
  if (std::abs(now_ms - previous_ms) < period_ms) return;
  const bool is_ours = db.transaction([&] {
    // A new counter starts at one.
    if (store::lock_counter(db, check_counter) != std::max<std::int64_t>(previous_ms, 1)) return false;
    store::set_counter(db, check_counter, now_ms);
    return true;
  });
  if (!is_ours) return;

  Check check(db, settings_, now_ms);
  const bool holds_records = check.judge_pauses();
  for (const char* by : {"collector", "site"}) check.judge_sources(by, last_judged_[by]);
  check.judge_fields();
  check.write_digests();
  const bool was_up = now_ms > previous_ms && now_ms - previous_ms <= period_ms + late_check_ms;
  check.commit(was_up && !holds_records && !is_behind ? std::optional(previous_ms) : std::nullopt);
}

}  // namespace winnow::notify
