#include "domain/learning/classifier.hpp"

#include <linear.h>
#include <sodium/utils.h>

#include <algorithm>
#include <boost/json.hpp>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>

#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::learning {
namespace {

/// LIBLINEAR takes 16 bytes for each, and time for each label too.
constexpr std::size_t most_entries = 12'000'000;
constexpr std::size_t most_work = 400'000'000;

/// With these, a stored classifier stays under 9 MB, and so within MySQL's usual packet.
constexpr std::size_t most_features = 200'000;
constexpr std::size_t most_weights = 1'000'000;

/// The lowest bit marks a feature of the first line.
std::vector<std::uint32_t> features_of(std::string_view text) {
  std::vector<std::uint32_t> features;
  bool is_first_line = true;
  const auto add = [&](std::uint64_t first, std::uint64_t second) {
    const auto hash =
        static_cast<std::uint32_t>((first * 0x9E3779B97F4A7C15U + second) * 0xD6E8FEB86659FD93U >> 32U);
    features.push_back((hash & ~1U) | (is_first_line ? 1U : 0U));
  };
  // A Latin word or a figure counts as one character.
  std::uint64_t previous = 0;
  text = text::first_chars(text, example_chars);
  const auto is_letter = [&](std::size_t at) { return at < text.size() && text::is_ascii_letter(text[at]); };
  for (std::size_t at = 0; at < text.size();) {
    std::uint64_t unit = 0;
    for (; is_letter(at); ++at)
      unit = unit * 131 + static_cast<std::uint64_t>(text[at] | 0x20) + (std::uint64_t{1} << 32U);
    if (unit == 0) unit = text::next_char(text, at);
    if (unit >= '0' && unit <= '9') unit = '0';
    add(0, unit);
    add(previous + 1, unit);
    previous = unit;
    is_first_line = is_first_line && unit != '\n';
  }
  return sorted_distinct(std::move(features));
}

/// One label against all the others. The last weight is the bias.
std::vector<double> fit(std::vector<feature_node*>& rows, std::vector<double>& targets, int features) {
  set_print_string_function([](const char* /*progress*/) {});
  const problem examples{static_cast<int>(rows.size()), features + 1, targets.data(), rows.data(), 1};
  parameter options{};
  options.solver_type = L2R_L2LOSS_SVC_DUAL;
  options.eps = 0.1;
  options.C = 1;
  const std::unique_ptr<model, void (*)(model*)> fitted(train(&examples, &options),
                                                        [](model* old) { free_and_destroy_model(&old); });
  const int side = fitted->label[0] > 0 ? 0 : 1;
  std::vector<double> weights;
  for (int feature = 1; feature <= features; ++feature)
    weights.push_back(get_decfun_coef(fitted.get(), feature, side));
  weights.push_back(get_decfun_bias(fitted.get(), side));
  return weights;
}

template <class T>
std::string in_base64(const std::vector<T>& values) {
  std::string text(sodium_base64_encoded_len(values.size() * sizeof(T), sodium_base64_VARIANT_ORIGINAL),
                   '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(values.data()),
                    values.size() * sizeof(T), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

template <class T>
void read_base64(std::vector<T>& values, const json::value& stored) {
  const std::string_view text = stored.as_string();
  values.resize(text.size() / sizeof(T));
  std::size_t bytes = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(values.data()), values.size() * sizeof(T),
                        text.data(), text.size(), nullptr, &bytes, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0)
    throw std::runtime_error("a stored classifier is damaged");
  values.resize(bytes / sizeof(T));
  values.shrink_to_fit();
}

}  // namespace

std::optional<Classifier> Classifier::train(std::span<const Example> examples,
                                            const std::function<bool()>& is_cancelled) {
  std::map<std::string_view, std::uint32_t> counts;
  std::vector<std::vector<std::uint32_t>> texts;
  std::size_t entries = 0;
  for (const Example& example : examples) {
    if (entries > most_entries || entries * counts.size() > most_work) break;
    ++counts[example.label];
    entries += texts.emplace_back(features_of(example.text)).size() + 2;
  }
  if (counts.size() < 2) return std::nullopt;
  Classifier classifier;
  classifier.choose_vocabulary(texts);
  const int features = static_cast<int>(classifier.features_.size());
  std::vector<feature_node> nodes;
  nodes.reserve(entries);
  std::vector<feature_node*> rows;
  for (auto& text : texts) {
    rows.push_back(nodes.data() + nodes.size());
    for (const auto& [place, value] : classifier.vector_of(std::exchange(text, {})))
      nodes.push_back({place + 1, value});
    nodes.insert(nodes.end(), {{features + 1, 1}, {-1, 0}});
  }

  // Only the largest weights are kept.
  std::vector<std::pair<int, Weight>> weights;
  const auto keep_largest = [&] {
    if (weights.size() <= most_weights) return;
    std::ranges::nth_element(weights, weights.begin() + most_weights, std::greater(),
                             [](const auto& each) { return std::abs(each.second.thousandths); });
    weights.resize(most_weights);
  };
  for (const auto& [label, count] : counts) {
    if (is_cancelled && is_cancelled()) return std::nullopt;
    std::vector<double> targets;
    for (const Example& example : examples.first(rows.size()))
      targets.push_back(example.label == label ? 1 : -1);
    const std::vector<double> fitted = fit(rows, targets, features);
    for (int place = 0; place < features; ++place) {
      const auto thousandths =
          static_cast<std::int16_t>(std::clamp(std::round(fitted[place] * 1'000), -32'000.0, 32'000.0));
      if (thousandths != 0)
        weights.push_back({place, {static_cast<std::uint16_t>(classifier.labels_.size()), thousandths}});
    }
    if (weights.size() > 2 * most_weights) keep_largest();
    classifier.labels_.emplace_back(label);
    classifier.examples_.push_back(count);
    classifier.biases_.push_back(static_cast<float>(fitted.back()));
  }
  keep_largest();
  std::ranges::sort(weights, {}, &std::pair<int, Weight>::first);
  classifier.first_weights_.resize(features + 1);
  for (const auto& [place, weight] : weights) {
    ++classifier.first_weights_[place + 1];
    classifier.weights_.push_back(weight);
  }
  std::partial_sum(classifier.first_weights_.begin(), classifier.first_weights_.end(),
                   classifier.first_weights_.begin());
  return classifier;
}

void Classifier::choose_vocabulary(const std::vector<std::vector<std::uint32_t>>& texts) {
  std::vector<std::uint32_t> all;
  for (const auto& text : texts) all.insert(all.end(), text.begin(), text.end());
  std::ranges::sort(all);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> counted;
  for (const std::uint32_t feature : all) {
    if (counted.empty() || counted.back().first != feature) counted.emplace_back(feature, 0);
    ++counted.back().second;
  }
  if (counted.size() > most_features) {
    std::ranges::nth_element(counted, counted.begin() + most_features, std::greater(),
                             [](const auto& each) { return each.second; });
    counted.resize(most_features);
    std::ranges::sort(counted);
  }
  for (const auto& [feature, count] : counted) {
    features_.push_back(feature);
    // The square of the usual inverse document frequency does better on short Chinese texts.
    rarities_.push_back(
        static_cast<float>(std::pow(std::log((static_cast<double>(texts.size()) + 1) / (count + 1)) + 1, 2)));
  }
}

std::vector<std::pair<int, double>> Classifier::vector_of(std::span<const std::uint32_t> features) const {
  std::vector<std::pair<int, double>> values;
  std::array<double, 2> squares{};
  auto from = features_.begin();
  for (const std::uint32_t feature : features) {
    from = std::lower_bound(from, features_.end(), feature);
    if (from == features_.end() || *from != feature) continue;
    const double value =
        values.emplace_back(from - features_.begin(), rarities_[from - features_.begin()]).second;
    squares.at(feature & 1U) += value * value;
  }
  for (auto& [place, value] : values) value /= std::sqrt(squares.at(features_[place] & 1U));
  return values;
}

std::vector<double> Classifier::scores(std::string_view text, double& familiarity) const {
  const std::vector<std::uint32_t> features = features_of(text);
  const auto known = vector_of(features);
  familiarity =
      static_cast<double>(known.size()) / static_cast<double>(std::max<std::size_t>(features.size(), 1));
  std::vector<double> scores(biases_.begin(), biases_.end());
  for (const auto& [place, value] : known) {
    for (std::uint32_t index = first_weights_[place]; index < first_weights_[place + 1]; ++index)
      scores[weights_[index].label] += value * weights_[index].thousandths / 1'000;
  }
  return scores;
}

std::size_t Classifier::examples() const {
  return std::accumulate(examples_.begin(), examples_.end(), std::size_t{0});
}

Guess Classifier::guess(std::string_view text) const {
  Guess guess;
  std::vector<double> all = scores(text, guess.familiarity);
  const std::size_t best = std::ranges::max_element(all) - all.begin();
  const double score = std::exchange(all[best], -HUGE_VAL);
  guess.label = labels_[best];
  guess.margin = score - std::ranges::max(all);
  guess.examples = examples_[best];
  return guess;
}

std::vector<std::string_view> Classifier::ranked(std::string_view text, std::size_t limit) const {
  double familiarity = 0;
  const std::vector<double> all = scores(text, familiarity);
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  limit = std::min(limit, order.size());
  std::ranges::partial_sort(order, order.begin() + limit, std::greater(),
                            [&](std::size_t label) { return all[label]; });
  std::vector<std::string_view> labels;
  for (const std::size_t label : std::span(order).first(limit)) labels.emplace_back(labels_[label]);
  return labels;
}

std::string Classifier::text() const {
  return json::serialize(json::array{json::value_from(labels_), in_base64(examples_), in_base64(biases_),
                                     in_base64(features_), in_base64(rarities_), in_base64(first_weights_),
                                     in_base64(weights_)});
}

Classifier Classifier::read(std::string_view text) {
  const json::value stored = json::parse(text);
  Classifier classifier;
  classifier.labels_ = json::value_to<std::vector<std::string>>(stored.at(0));
  read_base64(classifier.examples_, stored.at(1));
  read_base64(classifier.biases_, stored.at(2));
  read_base64(classifier.features_, stored.at(3));
  read_base64(classifier.rarities_, stored.at(4));
  read_base64(classifier.first_weights_, stored.at(5));
  read_base64(classifier.weights_, stored.at(6));
  return classifier;
}

}  // namespace winnow::learning
