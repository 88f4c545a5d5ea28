#include "domain/extraction/declared/scoring.hpp"

#include "domain/extraction/declared/result.hpp"
#include "domain/json.hpp"

namespace winnow::declared {
namespace {

double share(std::size_t part, std::size_t whole) {
  return whole == 0 ? 1 : static_cast<double>(part) / static_cast<double>(whole);
}

/// 850 and 850.0 are one figure, and letter case, width and spaces make no other text.
std::string comparable(const json::value& value) {
  if (value.is_string()) return Folded(value.get_string()).text();
  return value.is_number() ? fmt::format("{}", value.to_number<double>()) : value == true ? "true" : "false";
}

/// A label may give only a part of a sum or a place, or its amount or name alone.
bool is_same(const Field& field, const json::value& label, const json::value& value) {
  if (field.type == Type::written) return true;
  const json::object* parts = value.if_object();
  if (parts == nullptr) return label.is_primitive() && comparable(label) == comparable(value);
  const auto has = [&](std::string_view key, const json::value& wanted) {
    const json::value* part = parts->if_contains(key);
    return wanted.is_null() || (part != nullptr && comparable(*part) == comparable(wanted));
  };
  if (!label.is_object()) return has("amount", label) || has("name", label) || has("city", label);
  return std::ranges::all_of(label.get_object(),
                             [&](const auto& entry) { return has(entry.key(), entry.value()); });
}

Score score_of(const Field& field, const json::value& labels, const json::value& values);

/// Either may be null.
Score score_of_pair(const Field& field, const json::value& label, const json::value& value) {
  if (field.type != Type::object) {
    if (label.is_null() || value.is_null())
      return {.omitted = value.is_null() ? 1U : 0U, .invented = label.is_null() ? 1U : 0U};
    return is_same(field, label, value) ? Score{.right = 1} : Score{.wrong = 1};
  }
  const auto member_in = [](const json::value& object, const Field& member) {
    return object.is_object() && object.get_object().contains(member.name) ? object.at(member.name)
                                                                           : json::value();
  };
  Score score;
  for (const Field& member : field.fields)
    score += score_of(member, member_in(label, member), member_in(value, member));
  return score;
}

/// Pairs the entries that have most in common first.
Score score_of(const Field& field, const json::value& labels, const json::value& values) {
  struct Pair {
    std::size_t label;
    std::size_t value;
    Score score;
  };
  const auto expected = items_of(labels);
  const auto actual = items_of(values);
  std::vector<Pair> pairs;
  for (std::size_t label = 0; label < expected.size(); ++label) {
    for (std::size_t value = 0; value < actual.size(); ++value) {
      const Score score = score_of_pair(field, expected[label], actual[value]);
      if (score.right > 0 || !field.many) pairs.push_back({label, value, score});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), [](const Pair& pair) { return pair.score.right; });
  std::vector<bool> is_label_paired(expected.size());
  std::vector<bool> is_value_paired(actual.size());
  Score total;
  for (const auto& [label, value, score] : pairs) {
    if (is_label_paired[label] || is_value_paired[value]) continue;
    is_label_paired[label] = is_value_paired[value] = true;
    total += score;
  }
  for (std::size_t label = 0; label < expected.size(); ++label) {
    if (!is_label_paired[label]) total += score_of_pair(field, expected[label], nullptr);
  }
  for (std::size_t value = 0; value < actual.size(); ++value) {
    if (!is_value_paired[value]) total += score_of_pair(field, nullptr, actual[value]);
  }
  return total;
}

}  // namespace

Score& Score::operator+=(const Score& other) {
  right += other.right;
  wrong += other.wrong;
  omitted += other.omitted;
  invented += other.invented;
  return *this;
}

double Score::precision() const {
  return share(right, right + wrong + invented);
}

double Score::recall() const {
  return share(right, right + wrong + omitted);
}

double Score::f1() const {
  return share(2 * right, 2 * (right + wrong) + omitted + invented);
}

void Scorecard::add(std::int64_t line, const json::object& labels, const json::object& values) {
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    const Field& field = fields_[index];
    const json::value* label = labels.if_contains(field.name);
    if (label == nullptr) continue;
    const json::value value = values.contains(field.name) ? values.at(field.name) : json::value();
    const Score score = score_of(field, *label, value);
    scores_[index] += score;
    if (score.f1() < 1) mismatches_.push_back({line, field.name, *label, value});
  }
}

Score Scorecard::total() const {
  Score total;
  for (const Score& score : scores_) total += score;
  return total;
}

}  // namespace winnow::declared
