#include "domain/extraction/prompts/answers_in_reply.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/extraction/prompts/reply_json.hpp"
#include "domain/json.hpp"

namespace winnow::prompts {
namespace {

using Id = std::optional<std::int64_t>;

Id id_in(std::string_view text) {
  return whole_number(text.substr(text.starts_with('#') ? 1 : 0));
}

/// Walks a reply's JSON for its answers.
class Finder {
 public:
  struct Located {
    Id id;
    Fields fields;
  };

  explicit Finder(const Topic::Traits& topic) : topic_(topic) {}

  /// `id` is that of the nearest key or object around the value.
  void visit(const json::value& value, Id id = {}, int quoted = 0) {
    constexpr int most_quotings = 3;
    if (const auto* object = value.if_object()) {
      visit_object(*object, id, quoted);
    } else if (const auto* items = value.if_array()) {
      for (const auto& item : *items) visit(item, id, quoted);
    } else if (value.is_string() && quoted < most_quotings) {
      for (const auto& inner : json_in(value.get_string()).values) visit(inner, id, quoted + 1);
    }
  }

  std::vector<Located> answers;
  std::vector<std::int64_t> ids_without_fields;

 private:
  void visit_object(const json::object& object, Id id, int quoted) {
    Fields fields(object, topic_.whole_fields);
    const Id own = id_in(fields.text("id"));
    const bool has_field =
        std::ranges::any_of(topic_.main_fields, [&](const auto& key) { return fields.has(key); }) ||
        (own && object.size() == 1 && topic_.takes_empty_answers);
    if (own) id = own;
    const std::size_t before = answers.size();
    // An envelope may have a field of the same name, but then it has no id.
    if (!own || !has_field) visit_entries(object, id, quoted);
    if (answers.size() > before) return;
    if (has_field) {
      fields.erase("id");
      answers.push_back({id, std::move(fields)});
    } else if (own) {
      ids_without_fields.push_back(*own);
    }
  }

  void visit_entries(const json::object& object, Id id, int quoted) {
    for (const auto& entry : object) {
      const Id key = id_in(entry.key());
      const std::size_t before = answers.size();
      visit(entry.value(), key ? key : id, quoted);
      // Where one field is asked for, {"1": ["Java"]} says it all.
      if (key && topic_.main_fields.size() == 1 && answers.size() == before && !entry.value().is_object())
        answers.push_back(
            {key, Fields(json::object{{topic_.main_fields.front(), entry.value()}}, topic_.whole_fields)});
    }
  }

  const Topic::Traits& topic_;
};

std::string why_missing(const ReplyJson& json, const Finder& finder, std::string_view main_field) {
  if (json.has_broken) return "the reply is not valid JSON";
  if (json.values.empty())
    return json.has_thinking ? "the reply has thinking, but no answer after it" : "the reply holds no JSON";
  if (finder.answers.empty() && finder.ids_without_fields.empty())
    return fmt::format("the reply's JSON has no \"{}\" field", main_field);
  if (std::ranges::any_of(finder.answers, [](const auto& answer) { return !answer.id; }))
    return "the reply's answers have no ids";
  return "the reply has no answer with this id";
}

}  // namespace

Reply::Reply(std::string_view content, std::size_t members, const Topic::Traits& topic) : slots_(members) {
  const ReplyJson json = json_in(content);
  Finder finder(topic);
  for (const auto& value : json.values) finder.visit(value);
  why_missing_ = why_missing(json, finder, topic.main_fields.front());

  const auto slot_of = [&](std::int64_t id) {
    return id >= 1 && static_cast<std::size_t>(id) <= members ? &slots_[id - 1] : nullptr;
  };
  for (auto& [id, fields] : finder.answers) {
    // A lone member needs no id, unless the object may be a mere piece of a broken answer.
    Slot* slot = slot_of(id.value_or(members == 1 && !json.has_broken ? 1 : 0));
    if (slot == nullptr) continue;
    if (slot->fields && slot->fields != fields) slot->fault = "the reply has differing answers with this id";
    slot->fields = std::move(fields);
  }
  for (const std::int64_t id : finder.ids_without_fields) {
    if (Slot* slot = slot_of(id); slot != nullptr && !slot->fields)
      slot->fault = fmt::format("the answer has no \"{}\" field", topic.main_fields.front());
  }
}

const Fields& Reply::member(std::size_t index) const {
  const Slot& slot = slots_.at(index);
  if (!slot.fault.empty()) throw BadAnswer(slot.fault);
  if (!slot.fields) throw BadAnswer(why_missing_);
  return *slot.fields;
}

}  // namespace winnow::prompts
