#include "domain/records/keys.hpp"

#include "domain/gate/catalogue.hpp"
#include "domain/text/digest.hpp"

namespace winnow::records {
namespace {

constexpr std::int64_t day_ms = 86'400'000;
constexpr std::size_t most_holders = 64;

bool is_notice(const gate::RuleBase& base, const gate::Judgement& judgement) {
  return std::ranges::any_of(judgement.findings, [&](const gate::Finding& finding) {
    if (finding.action != gate::Action::quarantine) return false;
    const auto rule = std::ranges::find(base.rules, finding.rule, &gate::Rule::id);
    return rule != base.rules.end() && gate::find_check(rule->check)->make == gate::checks::notice;
  });
}

struct Match {
  Relation relation = Relation::different;
  std::int64_t subject = 0;

  auto operator<=>(const Match&) const = default;
};

Relation relation_to(const Keys::Holder& holder, const Candidate& candidate, bool arrived_later) {
  const Relation relation = relation_of(candidate.substance, holder.substance, arrived_later);
  const bool has_versions = candidate.has_versions && holder.replaced_by == 0;
  return has_versions || relation == Relation::repeats ? relation : Relation::different;
}

Match best_match(const Keys& taken, const std::string& key, std::int64_t subject,
                 const Candidate& candidate) {
  Match best;
  const auto nominate = [&](const std::string& name) {
    const auto found = taken.keys.find(name);
    if (found == taken.keys.end()) return false;
    for (const std::int64_t other : found->second.holders) {
      const auto holder = taken.holders.find(other);
      if (other == subject || holder == taken.holders.end()) continue;
      Relation relation = relation_to(holder->second, candidate, subject > other);
      // The type's own rule tells them apart, so it goes out again, as an edited record does.
      if (relation == Relation::repeats && !candidate.key.empty() && key != candidate.key)
        relation = holder->second.replaced_by == 0 ? Relation::revises : Relation::trails;
      best = std::max(best, {relation, other});
    }
    return true;
  };
  if (nominate(key)) nominate(exact_key(key, candidate.substance));
  return best;
}

}  // namespace

std::vector<std::string> Candidate::keys() const {
  if (key.empty()) return {id};
  if (id.empty() || id == key) return {key};
  return {key, id};
}

std::optional<Candidate> candidate_of(const gate::RuleBase& base, const gate::Judgement& judgement) {
  const gate::DataType* type = gate::find_named(base.types, judgement.type);
  if (type == nullptr || !type->deduplication) return std::nullopt;
  if (judgement.deduplication_key.empty() && judgement.stable_id.empty()) return std::nullopt;
  Candidate candidate{.key = judgement.deduplication_key,
                      .id = judgement.stable_id,
                      .substance = substance_of(*type, judgement.record),
                      .window_ms = type->deduplication->window_days * day_ms,
                      .has_versions = type->name != gate::job_type,
                      .drops_reprints = type->drop_reprints};
  candidate.substance.is_notice = is_notice(base, judgement);
  return candidate;
}

std::int64_t reprint_key(const Candidate& candidate) {
  constexpr std::uint64_t fewest_letters = 50;
  const Sketch& body = candidate.substance.body;
  if (body.letters < fewest_letters || candidate.substance.is_notice) return 0;
  return static_cast<std::int64_t>(body.digest >> 1U);
}

Ruling Keys::admit(std::int64_t subject, const Candidate& candidate, const std::string& position_id,
                   std::int64_t now_ms) {
  const auto accept = [&](Ruling ruling) {
    file(subject, candidate, ruling.id, now_ms + candidate.window_ms);
    return ruling;
  };
  // One that is judged again keeps its id, whatever was edited.
  const auto own = holders.find(subject);
  if (own != holders.end() && own->second.replaced_by == 0) return accept({.id = own->second.id});
  if (own == holders.end() && !candidate.sent_id.empty()) return accept({.id = candidate.sent_id});

  Match best;
  for (const std::string& key : candidate.keys())
    best = std::max(best, best_match(*this, key, subject, candidate));
  if (best.relation == Relation::different) {
    if (candidate.id.empty()) return accept({.id = position_id});
    // From its text, so that it has the same id when it is crawled again after the window.
    const auto used = keys.find(candidate.id);
    const bool is_free = used == keys.end() || used->second.fingerprint == candidate.substance.fingerprint();
    return accept({.id = is_free ? candidate.id : exact_key(candidate.id, candidate.substance)});
  }
  Holder& holder = holders.at(best.subject);
  if (best.relation >= Relation::trails) {
    if (candidate.is_forced) return accept({.id = position_id});
    return {Ruling::Kind::duplicate, holder.id, best.subject};
  }
  holder.replaced_by = subject;
  holder.is_changed = true;
  return accept({Ruling::Kind::replacement, holder.id, best.subject});
}

void Keys::file(std::int64_t subject, const Candidate& candidate, std::string id, std::int64_t expires_ms) {
  if (id == candidate.id) keys[id].fingerprint = candidate.substance.fingerprint();
  holders[subject] = {std::move(id), candidate.substance, expires_ms, 0, true};
  for (const std::string& name : candidate.keys()) {
    Key& key = keys[name];
    key.expires_ms = std::max(key.expires_ms, expires_ms);
    if (std::ranges::count(key.holders, subject) == 0) key.holders.push_back(subject);
    if (key.holders.size() > most_holders) key.holders.erase(key.holders.begin() + 1);
    if (key.holders.front() != subject) keys[exact_key(name, candidate.substance)] = {{subject}, expires_ms};
  }
}

std::string exact_key(std::string_view key, const Substance& substance) {
  return text::digest_of({key, substance.identity()});
}

}  // namespace winnow::records
