#include "domain/extraction/declared/checker.hpp"

#include "domain/extraction/prompts/fields.hpp"
#include "domain/extraction/prompts/line_ranges.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/json.hpp"
#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

constexpr std::size_t most_findings = 20;
constexpr std::size_t quoted_chars = 60;

const json::value* member_of(const json::object& object, const Field& field) {
  const std::string key = key_of(field);
  if (const json::value* exact = object.if_contains(key)) return exact;
  const std::string wanted = text::ascii_lower(key == "id_" ? "id" : key);
  const auto* found =
      std::ranges::find(object, wanted, [](const auto& entry) { return text::ascii_lower(entry.key()); });
  return found == object.end() ? nullptr : &found->value();
}

/// Models also give a value in the form in which we would print it. Empty for anything else.
std::string words_of(const json::value& given) {
  const prompts::Fields fields(json::object{{"words", given}});
  if (!given.is_object()) return std::string(fields.text("words"));
  const prompts::Fields parts(given.get_object());
  if (!parts.has("amount")) return std::string(fields.text("words"));
  const std::string upper = parts.text("up_to").empty() ? "" : fmt::format("-{}", parts.text("up_to"));
  return std::string(text::trim(fmt::format("{}{} {}", parts.text("amount"), upper, parts.text("currency"))));
}

/// By its name, its number, or both as "2=works".
const Option* option_meant(const Field& field, std::string_view words, bool counts_options) {
  const auto& options = field.options;
  const auto named = [&](std::string_view name) -> const Option* {
    auto found = std::ranges::find(options, name, &Option::name);
    if (found == options.end())
      found = std::ranges::find(options, prompts::folded(name),
                                [](const Option& each) { return prompts::folded(each.name); });
    return found == options.end() ? nullptr : &*found;
  };
  if (const auto number = prompts::whole_number(words); number && counts_options && numbers_options(field))
    return *number >= 1 && *number <= std::ssize(options) ? &options[*number - 1] : nullptr;
  if (const Option* option = named(words)) return option;
  return words.find('=') == std::string_view::npos ? nullptr : named(words.substr(words.find('=') + 1));
}

std::size_t distance(const Excerpt& one, const Excerpt& other) {
  if (one.text != other.text) return SIZE_MAX;
  return std::max(one.span.begin, other.span.begin) - std::min(one.span.begin, other.span.begin);
}

}  // namespace

std::span<const json::value> items_of(const json::value& value) {
  if (const json::array* list = value.if_array()) return {list->data(), list->size()};
  return {&value, value.is_null() ? 0U : 1U};
}

std::string key_of(const Field& field) {
  return text::ascii_lower(field.name) == "id" ? "id_" : field.name;
}

bool numbers_options(const Field& field) {
  return std::ranges::none_of(
      field.options, [](const Option& option) { return prompts::whole_number(option.name).has_value(); });
}

bool needs_line_numbers(std::span<const Field> fields) {
  return std::ranges::any_of(fields, [](const Field& field) {
    return field.type == Type::passage || needs_line_numbers(field.fields);
  });
}

Checker::Checker(const Document& document, const Part& part, const Parsers& parsers, Options options)
    : document_(document), part_(part), parsers_(parsers), options_(options) {
  for (const Excerpt& line : part) {
    if (stretches_.empty() || stretches_.back().text != line.text) stretches_.push_back(line);
    stretches_.back().span.end = line.span.end;
  }
}

void Checker::check(const Field& field, const json::value& given, Said& said) {
  findings_ = &said.findings;
  near_.reset();
  std::ranges::move(values_of(field, given, field.name), std::back_inserter(said.values));
}

void Checker::check(std::span<const Field> fields, const json::object& answer, std::span<Said> said) {
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (const json::value* given = member_of(answer, fields[index]))
      check(fields[index], *given, said[index]);
  }
}

std::vector<Value> Checker::values_of(const Field& field, const json::value& given, const std::string& path) {
  if (field.type == Type::passage && !options_.is_person) return passages_of(given, path);
  std::vector<Value> values;
  const auto items = items_of(given);
  if (items.size() > limits::values) object_to(path, "", {Code::too_many_values, limits::values});
  for (const json::value& item : items.first(std::min(items.size(), limits::values))) {
    if (item.is_null()) continue;
    std::optional<Value> value;
    if (field.type == Type::object && item.is_structured()) {
      value = object_of(field, item, path);
    } else if (const std::string words = words_of(item);
               item.is_array() || (item.is_object() && words.empty())) {
      object_to(path, "", Code::wrong_shape);
    } else {
      value = scalar_of(field, words, path);
    }
    if (value) values.push_back(std::move(*value));
  }
  return values;
}

std::optional<Value> Checker::object_of(const Field& field, const json::value& given,
                                        const std::string& path) {
  const json::array* row = given.if_array();
  // In a row that lacks a value, the others could be anyone's.
  if (row != nullptr && row->size() != field.fields.size()) return object_to(path, "", Code::wrong_shape);
  Value object;
  near_.reset();
  for (const Field& member : field.fields) {
    const json::value* said =
        row != nullptr ? &row->at(object.members.size()) : member_of(given.get_object(), member);
    object.members.push_back(said != nullptr ? values_of(member, *said, path + '.' + member.name)
                                             : std::vector<Value>());
    if (!object.members.back().empty() && object.members.back().back().evidence)
      near_ = object.members.back().back().evidence;
  }
  near_.reset();
  if (std::ranges::all_of(object.members, &std::vector<Value>::empty)) return std::nullopt;
  return object;
}

std::vector<Value> Checker::passages_of(const json::value& given, const std::string& path) {
  const prompts::Fields fields(json::object{{"lines", given}});
  const std::string ranges = joined(fields.list("lines"), ",");
  if (prompts::says_nothing(ranges)) return {};
  const Part& lines = options_.numbered != nullptr ? *options_.numbered : part_;
  std::vector<Value> passages;
  for (const std::string& entry : fields.list("lines")) {
    const std::size_t first_of_entry = passages.size();
    try {
      std::size_t last = 0;
      for (const std::size_t index : prompts::lines_named(entry, options_.first_line, lines.size())) {
        const Excerpt& line = lines[index];
        const bool goes_on =
            passages.size() > first_of_entry && index == last + 1 && lines[last].text == line.text;
        if (!goes_on) passages.push_back({.evidence = line});
        passages.back().evidence->span.end = line.span.end;
        last = index;
      }
      ++found_;
    } catch (const prompts::BadAnswer&) {
      // A model may copy the lines in place of their numbers.
      const bool is_copy = entry.find_first_not_of("0123456789-, ") != std::string::npos;
      if (auto copy =
              is_copy ? grounded(Type::passage, entry, path) : object_to(path, entry, Code::no_such_lines))
        passages.push_back(std::move(*copy));
      if (!is_copy) missed_.insert(missed_.end(), 2, entry);
    }
  }
  for (Value& passage : passages) passage.json = document_.of(*passage.evidence);
  std::erase_if(passages, [](const Value& passage) { return passage.json.get_string().empty(); });
  return passages;
}

std::optional<Value> Checker::scalar_of(const Field& field, const std::string& words,
                                        const std::string& path) {
  if (const Option* option = option_meant(field, words, options_.counts_options))
    return Value{json::string(option->name)};
  if (const auto flag = field.type == Type::boolean ? prompts::yes_or_no(words) : std::nullopt)
    return Value{*flag};
  if (words.empty()) return std::nullopt;
  if (prompts::says_nothing(words) && !options_.is_person)
    return may_be_a_name(field, words) ? object_to(path, words, Code::may_be_placeholder) : std::nullopt;
  switch (field.type) {
    case Type::choice:
      return words == "0" ? std::nullopt : object_to(path, words, Code::no_such_option);
    case Type::boolean:
      return object_to(path, words, Code::no_yes_or_no);
    case Type::object:
      return object_to(path, words, Code::wrong_shape);
    case Type::written:
      return Value{json::string(prompts::one_line(words, field.length))};
    case Type::passage:
      return grounded(field.type, words, path);
    default:
      if (text::char_count(words) > limits::quote_chars)
        return object_to(path, words, {Code::long_for_quote, limits::quote_chars});
      return grounded(field.type, words, path);
  }
}

/// As NA or None may, if the text has it.
bool Checker::may_be_a_name(const Field& field, const std::string& words) const {
  return (field.type == Type::quote || field.type == Type::place) &&
         std::ranges::all_of(words, text::is_ascii_letter) &&
         std::ranges::any_of(stretches_, [&](const Excerpt& stretch) {
           return !find_words(document_.of(stretch), words, Match::exact).empty();
         });
}

/// The unit of a cell may be in its column's name, as 预算（万元） has it.
Parsed Checker::parse(Type type, const Excerpt& stretch, Span words) const {
  const std::string_view text = document_.of(stretch);
  if (type != Type::money || stretch.span.begin > 0 || words.begin > 0)
    return parsers_.parse(type, text, words);
  const std::string label = document_.texts()[stretch.text].field + ':';
  Parsed parsed = parsers_.parse(type, label + std::string(text), {label.size(), label.size() + words.end});
  if (parsed.problem.empty()) parsed.span = {0, parsed.span.end - label.size()};
  return parsed;
}

std::optional<Value> Checker::grounded(Type type, const std::string& words, const std::string& path) {
  const Parsed alone = parsers_.parse(type, words, {0, words.size()});
  std::optional<Value> best;
  std::pair<bool, std::size_t> best_rank;
  Reason problem = Code::not_in_text;
  Reason doubt;
  const auto consider = [&](const Excerpt& stretch, Parsed parsed) {
    if (!parsed.problem.empty()) {
      problem = std::move(parsed.problem);
      return;
    }
    const Excerpt place{stretch.text,
                        {stretch.span.begin + parsed.span.begin, stretch.span.begin + parsed.span.end}};
    // The 5 of 5人 is meant before that of 5万.
    const std::pair rank(!agrees(alone.value, parsed.value), near_ ? distance(*near_, place) : 0);
    if (best && rank >= best_rank) return;
    best = Value{std::move(parsed.value), place};
    best_rank = rank;
    doubt = std::move(parsed.doubt);
  };
  // Folding is slow, so every text is first searched as it is.
  for (const Match match : {Match::exact, Match::folded}) {
    for (const Excerpt& stretch : stretches_) {
      const std::string_view text = document_.of(stretch);
      for (const Span place : find_words(text, words, match)) consider(stretch, parse(type, stretch, place));
    }
    if (best) break;
  }
  for (const Excerpt& stretch : stretches_) {
    if ((best && !best_rank.first) || !alone.problem.empty()) break;
    if (auto respelled = parsers_.find(type, document_.of(stretch), alone.value))
      consider(stretch, std::move(*respelled));
  }
  if (options_.is_person) {
    if (!alone.problem.empty()) return object_to(path, words, alone.problem);
    return Value{alone.value, best && !best_rank.first ? best->evidence : std::nullopt};
  }
  if (problem.code == Code::not_in_text && !best) {
    missed_.push_back(words);
  } else {
    ++found_;
  }
  if (!doubt.empty()) object_to(path, words, std::move(doubt));
  return best ? best : object_to(path, words, std::move(problem));
}

std::nullopt_t Checker::object_to(const std::string& path, std::string_view words, Reason problem) {
  if (!words.empty()) problem = Reason(Code::answer_refused, prompts::one_line(words, quoted_chars), problem);
  gate::Finding finding{std::string(extract_rule), path, gate::Action::flag, std::move(problem)};
  if (findings_->size() < most_findings && std::ranges::count(*findings_, finding) == 0)
    findings_->push_back(std::move(finding));
  return std::nullopt;
}

}  // namespace winnow::declared
