#include "infra/store/anomalies/step_preview.hpp"

#include "domain/json.hpp"
#include "domain/text/utf8.hpp"
#include "infra/store/model/price.hpp"

namespace winnow::store {
namespace {

using Step = AnomalyChange::Step;

constexpr std::size_t most_previewed = 200;

struct FieldEffect {
  std::int64_t filled = 0;
  std::int64_t overwritten = 0;
  std::int64_t kept = 0;
};

/// What the step does to the anomalies that it is shown.
class Effects {
 public:
  explicit Effects(const AnomalyChange& change) : change_(change) {}

  void add(const json::object& anomaly, const json::object& edits) {
    const json::object& record = anomaly.at("record").as_object();
    for (const auto& entry : records::overlaid(change_.fills, change_.edits)) {
      const std::string before = gate::field_text(record, entry.key());
      FieldEffect& effect = fields_[entry.key()];
      if (!edits.contains(entry.key()) || before == gate::field_text(edits, entry.key())) {
        ++effect.kept;
      } else {
        ++(text::trim(before).empty() ? effect.filled : effect.overwritten);
      }
    }
    if (anomaly.at("kind") != "posting") return;
    postings_[std::stoll(gate::field_text(anomaly, "subject_id"))] =
        records::text_of(records::overlaid(anomaly.at("edits").as_object(), edits));
  }

  json::array fields() const {
    json::array list;
    for (const auto& [name, effect] : fields_) {
      list.push_back(json::object{{"name", name},
                                  {"filled", effect.filled},
                                  {"overwritten", effect.overwritten},
                                  {"kept", effect.kept}});
    }
    return list;
  }

  Ids postings() const { return {std::views::keys(postings_).begin(), std::views::keys(postings_).end()}; }

  void amend(Id posting, records::Amendments& amendments) const {
    amendments.edits = postings_.at(posting);
    amendments.is_forced = change_.step == Step::push;
  }

 private:
  const AnomalyChange& change_;
  std::map<std::string, FieldEffect> fields_;
  std::map<Id, std::string> postings_;  ///< With all their edits.
};

}  // namespace

json::object preview_step(db::Connection& db, const Viewer& viewer, const AnomalyChoice& choice,
                          const AnomalyChange& change, const gate::Gate& gate, const Settings& settings) {
  const auto seen_ms = db.value<std::int64_t>("clock_ms");
  std::int64_t total = 0;
  Ids sample;
  for_each_chosen(db, viewer, choice, [&](const Ids& ids) {
    total += std::ssize(ids);
    std::ranges::copy(ids | std::views::take(most_previewed - sample.size()), std::back_inserter(sample));
  });
  json::object preview{{"changed", total}, {"seen_ms", seen_ms}};
  if (change.step == Step::dismiss || sample.empty()) return preview;

  Effects effects(change);
  std::int64_t accepted = 0;
  for_each_anomaly(db, viewer, sample, [&](const json::object& anomaly) {
    const json::object edits = change.edits_for(anomaly);
    effects.add(anomaly, edits);
    accepted += judge_anomaly(db, anomaly, edits, gate).accepted() ? 1 : 0;
  });
  const Ids postings = change.step == Step::save ? Ids() : effects.postings();
  preview.insert({{"sampled", sample.size()}, {"accepted", accepted}, {"fields", effects.fields()}});
  preview["price"] =
      price_of_cleaning(db, settings, gate, postings, total * std::ssize(postings) / std::ssize(sample),
                        std::bind_front(&Effects::amend, &effects));
  return preview;
}

}  // namespace winnow::store
