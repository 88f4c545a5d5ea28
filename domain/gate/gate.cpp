#include "domain/gate/gate.hpp"

#include <array>
#include <deque>

#include "domain/gate/field_judge.hpp"
#include "domain/gate/patterns.hpp"
#include "domain/gate/url.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {
namespace {

namespace json = boost::json;

struct TypePlan {
  std::string_view name;
  const DataType* type;
  std::vector<FieldPlan> fields;
  std::vector<std::string> key_fields;
};

/// Checks of later fields read the earlier ones.
std::size_t turn_of(const FieldPlan& plan) {
  constexpr std::array order{fields::gather_time, fields::site_name, fields::title, fields::content};
  return std::ranges::find(order, plan.field->name) - order.begin();
}

/// Adds the words that the rule looks for to `searched`.
CompiledRule compile(const Rule& rule, Check check, std::vector<std::string>& searched) {
  const CheckInfo* info = find_check(rule.check);
  CompiledRule compiled{&rule, info, std::move(check), searched.size()};
  const bool searches = info->searches();
  if (searches) searched.insert(searched.end(), rule.keywords.begin(), rule.keywords.end());
  compiled.end_keyword = searched.size();
  if (const auto clues = searches ? clues_to(rule.patterns) : std::nullopt) {
    searched.insert(searched.end(), clues->begin(), clues->end());
    compiled.needs_word = true;
  }
  compiled.end_clue = searched.size();
  return compiled;
}

TypePlan plan_type(const DataType& type, const std::vector<CompiledRule>& rules, bool is_extracted = false) {
  TypePlan plan{type.name, &type};
  for (const Field& field : type.fields) {
    plan.fields.push_back({&field});
    if (field.key) plan.key_fields.push_back(field.name);
  }
  for (const CompiledRule& rule : rules) {
    if (is_extracted && rule.rule->fields.empty()) continue;
    for (const Field* field : bound_fields(*rule.rule, type)) {
      FieldPlan& steps = plan.fields[field - type.fields.data()];
      (rule.rule->action == Action::fix ? steps.fixes : steps.inspections).push_back(&rule);
    }
  }
  std::ranges::stable_sort(plan.fields, {}, turn_of);
  return plan;
}

bool is_empty(const json::object& record, std::string_view field) {
  const json::value* value = record.if_contains(field);
  if (value && value->is_string()) return text::trim(value->get_string()).empty();
  return text::trim(field_text(record, field)).empty();
}

/// Empty if any of the fields is empty, or is only a placeholder for a URL.
std::string key_of(const DataType& type, const std::vector<std::string>& names, const json::object& record) {
  std::string parts;
  for (const std::string& name : names) {
    std::string part(text::trim(field_text(record, name)));
    if (find_named(type.fields, name)->type == FieldType::url) part = comparable_url(part);
    if (part.empty()) return {};
    parts.append(std::to_string(part.size())).append(":").append(part);
  }
  return parts.empty() ? "" : text::digest_of({type.name, parts});
}

void conclude(Judgement& judgement, const TypePlan& plan) {
  const auto has = [&](Action action) {
    return std::ranges::count(judgement.findings, action, &Finding::action) > 0;
  };
  judgement.verdict = has(Action::quarantine) ? Verdict::quarantined
                      : has(Action::fix)      ? Verdict::fixed
                                              : Verdict::pass;
  const DataType& type = *plan.type;
  judgement.stable_id = key_of(type, plan.key_fields, judgement.record);
  if (!type.deduplication || !judgement.accepted()) return;
  const auto& names = type.deduplication->fields;
  judgement.deduplication_key =
      names == plan.key_fields ? judgement.stable_id : key_of(type, names, judgement.record);
  for (const std::string& name : names)
    judgement.deduplication_field += (&name == names.data() ? "" : "+") + name;
}

/// A rule sees a sum's amount, and a line for each value of a list, a place or an object.
void add_lines(std::string& lines, const json::value& value) {
  if (const auto* object = value.if_object()) {
    if (object->contains("amount") && object->contains("currency"))
      return add_lines(lines, object->at("amount"));
    for (const auto& entry : *object) add_lines(lines, entry.value());
  } else if (const auto* list = value.if_array()) {
    for (const json::value& item : *list) add_lines(lines, item);
  } else if (!value.is_null()) {
    lines.append(lines.empty() ? "" : "\n").append(field_text({{"value", value}}, "value"));
  }
}

/// People also write a type as "News" or by its label.
const TypePlan* find_type(const std::vector<TypePlan>& types, std::string_view written) {
  if (const TypePlan* exact = find_named(types, written); exact || written.empty()) return exact;
  const std::string name = text::ascii_lower(written);
  const auto is_meant = [&](const TypePlan& plan) {
    return text::ascii_lower(plan.name) == name || plan.type->label == written;
  };
  return std::ranges::count_if(types, is_meant) == 1 ? &*std::ranges::find_if(types, is_meant) : nullptr;
}

void reject_unknown_type(Judgement& judgement) {
  constexpr std::size_t quoted_chars = 64;
  judgement.type = std::string(text::first_chars(judgement.type, quoted_chars));
  judgement.verdict = Verdict::quarantined;
  judgement.findings.push_back({std::string(unknown_type_rule), std::string(fields::data_type),
                                Action::quarantine, judgement.type.empty() ? Code::empty : Code::unknown_type,
                                judgement.type});
}

}  // namespace

struct Gate::Compiled {
  RuleBase base;
  TimeZone zone;
  std::vector<CompiledRule> rules;
  KeywordScanner keywords;
  std::vector<TypePlan> types;
  std::deque<DataType> extracted_parts;
  std::vector<TypePlan> extracted;
  DomainIndex source_domains;
  std::map<const Source*, TimeZone> source_zones;  ///< Only those that differ from `zone`.

  Compiled(RuleBase valid, std::vector<Check> checks)
      : base(std::move(valid)), zone(*TimeZone::named(base.time_zone)) {
    std::vector<std::string> searched;
    for (std::size_t index = 0; index < checks.size(); ++index) {
      const Rule& rule = base.rules[index];
      if (rule.enabled) rules.push_back(compile(rule, std::move(checks[index]), searched));
    }
    keywords = KeywordScanner(searched);
    for (const DataType& type : base.types) {
      types.push_back(plan_type(type, rules));
      if (type.extract)
        extracted.push_back(plan_type(extracted_parts.emplace_back(extracted_part(type)), rules, true));
    }
    for (std::size_t index = 0; index < base.sources.size(); ++index) {
      const Source& source = base.sources[index];
      for (const std::string& domain : source.domains) source_domains.add(domain_of_entry(domain), index);
      if (!source.time_zone.empty() && source.time_zone != base.time_zone)
        source_zones[&source] = *TimeZone::named(source.time_zone);
    }
  }

  const Source* source_for(std::string_view name, std::string_view host) const {
    if (const Source* named = name.empty() ? nullptr : find_named(base.sources, name)) return named;
    const auto index = source_domains.find(host);
    return index ? &base.sources[*index] : nullptr;
  }

  void fill(json::object& record, const DataType& type, const FieldValues& defaults,
            const std::string& now) const {
    // Plain values come first, so that a copy can take them.
    for (const bool copies : {false, true}) {
      for (const auto& [name, value] : defaults) {
        const bool is_copy = value.size() > 2 && value.starts_with('{') && value.ends_with('}') &&
                             !text::contains(value, "\"");
        if (is_copy != copies || !is_empty(record, name)) continue;
        const Field* field = find_named(type.fields, name);
        const bool is_now = value == "now" && field && field->type == FieldType::time;
        const std::string filled = is_copy  ? field_text(record, value.substr(1, value.size() - 2))
                                   : is_now ? now
                                            : value;
        if (!filled.empty()) record[name] = filled;
      }
    }
  }

  void note_gather_time(const Judgement& judgement, TimeContext& context) const {
    const auto read = [&](const json::object& values) {
      return read_time(field_text(values, fields::gather_time), context);
    };
    const TimeReading reading = read(judgement.record);
    if (!reading.wall_time) return;
    if (const std::int64_t rest = last_second_meant(*reading.wall_time) - *reading.wall_time; rest > 0) {
      context.is_gathered_a_day = reading.is_day || read(judgement.originals).is_day;
      context.seconds_ahead += rest;
    }
    context.gathered = zone.moment(*reading.wall_time);
  }

  void run_rules(const TypePlan& plan, const Source* source, Judgement& judgement) const {
    json::object& record = judgement.record;
    // A record whose times were converted says so, and is not converted twice.
    const auto foreign = source_zones.find(source);
    const bool is_foreign =
        foreign != source_zones.end() && field_text(record, fields::time_zone) != base.time_zone;
    Surroundings surroundings{.time = {.gate_zone = &zone}};
    bool is_headless = false;
    bool changed_zone = false;
    for (const FieldPlan& field : plan.fields) {
      const std::string& name = field.field->name;
      const bool is_ours = name == fields::gather_time || name == fields::insert_time;
      surroundings.time.source_zone = is_foreign && !is_ours ? &foreign->second : nullptr;
      surroundings.time.order = source ? source->date_order : DateOrder::unknown;
      const FieldOutcome outcome = judge_field(field, keywords, surroundings, is_headless, judgement);
      changed_zone = changed_zone || outcome.changed_zone;
      if (name == fields::gather_time) {
        note_gather_time(judgement, surroundings.time);
      } else if (name == fields::site_name) {
        surroundings.site_name = field_text(record, name);
      } else if (name == fields::title) {
        surroundings.title = field_text(record, name);
        is_headless = outcome.is_missing;
      } else if (name == fields::content && text::trim(surroundings.title).empty()) {
        is_headless = is_headless || outcome.is_missing;
      }
    }
    if (changed_zone) replace(judgement, fields::time_zone, base.time_zone);
  }

  static void replace(Judgement& judgement, std::string_view field, std::string_view text) {
    json::value& value = judgement.record[field];
    if (value.is_string() && value.get_string() == text) return;
    if (!is_empty(judgement.record, field) || field == fields::time_zone) judgement.originals[field] = value;
    value = text;
  }
};

Gate::Gate(RuleBase base) {
  // A check may point into its rule, which stays in place when the list is moved.
  std::vector<Check> checks = validate(base);
  compiled_ = std::make_shared<const Compiled>(std::move(base), std::move(checks));
}

const RuleBase& Gate::rule_base() const {
  return compiled_->base;
}

Judgement Gate::judge(json::object record, const Arrival& arrival) const {
  Judgement judgement{.record = std::move(record), .type = arrival.type};
  if (judgement.type.empty()) judgement.type = text::trim(field_text(judgement.record, fields::data_type));
  if (const auto given = arrival.defaults.find(std::string(fields::data_type));
      judgement.type.empty() && given != arrival.defaults.end()) {
    judgement.type = given->second;
  }
  const TypePlan* plan = find_type(compiled_->types, judgement.type);
  if (!plan) {
    judgement.domain = host_of(field_text(judgement.record, "url"));
    reject_unknown_type(judgement);
    return judgement;
  }

  const DataType& type = *plan->type;
  judgement.type = type.name;
  const std::string now = format_time(arrival.now);
  Compiled::replace(judgement, fields::data_type, type.name);
  compiled_->fill(judgement.record, type, arrival.defaults, now);
  if (const Field* url = url_field(type)) judgement.domain = host_of(field_text(judgement.record, url->name));
  const Source* source = compiled_->source_for(arrival.source, judgement.domain);
  if (source) {
    judgement.source = source->name;
    compiled_->fill(judgement.record, type, source->defaults, now);
  }
  if (is_empty(judgement.record, fields::insert_time)) judgement.record[fields::insert_time] = now;

  compiled_->run_rules(*plan, source, judgement);
  conclude(judgement, *plan);
  return judgement;
}

std::vector<Finding> Gate::judge_extracted(std::string_view type, const json::object& values) const {
  Judgement judgement;
  Surroundings surroundings{.time = {.gate_zone = &compiled_->zone}};
  for (const FieldPlan& field : find_named(compiled_->extracted, type)->fields) {
    if (field.inspections.empty()) continue;
    std::string lines;
    add_lines(lines, values.at(field.field->name));
    judgement.record[field.field->name] = lines;
    // A fix that another type's field of this name gets would part the value from its evidence.
    judge_field({field.field, {}, field.inspections}, compiled_->keywords, surroundings, false, judgement);
  }
  return std::move(judgement.findings);
}

const TimeZone& Gate::time_zone() const {
  return compiled_->zone;
}

const Source* Gate::source_for(std::string_view name, std::string_view url) const {
  return compiled_->source_for(name, host_of(url));
}

std::optional<std::int64_t> Gate::read_moment(std::string_view text, std::string_view source,
                                              std::int64_t now) const {
  TimeContext context{.gate_zone = &compiled_->zone, .gathered = now};
  if (const Source* known = compiled_->source_for(source, source)) context.order = known->date_order;
  const auto wall_time = read_time(text, context).wall_time;
  return wall_time ? std::optional(compiled_->zone.moment(*wall_time)) : std::nullopt;
}

std::string Gate::format_time(std::int64_t unix_seconds) const {
  return format_wall_time(compiled_->zone.wall_time(unix_seconds));
}

}  // namespace winnow::gate
