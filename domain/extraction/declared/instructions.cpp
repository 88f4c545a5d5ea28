#include "domain/extraction/declared/instructions.hpp"

#include <fmt/core.h>

#include <set>

#include "domain/extraction/declared/checker.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/json.hpp"
#include "domain/lists.hpp"

namespace winnow::declared {
namespace {

std::string_view how_to_answer(Type type) {
  switch (type) {
    case Type::quote:
      return "the fewest words that give it, copied exactly from the document";
    case Type::passage:
      return R"(the numbers of the document's lines that hold it, such as "2-5,8")";
    case Type::number:
    case Type::money:
      return "the figure with its unit, copied exactly from the document. Never convert or add up";
    case Type::time:
    case Type::place:
      return "the words that state it, copied exactly from the document";
    case Type::choice:
      return "the option that fits, by its number if it has one";
    case Type::boolean:
      return "true or false";
    case Type::written:
      return "your own words, in the document's language";
    case Type::object:
      return "a json object with the fields that are indented below it";
  }
  return {};
}

std::string options_text(const Field& field, bool is_numbered) {
  std::string text;
  for (std::size_t index = 0; const Option& option : field.options) {
    const std::string name = prompts::one_line(option.name, limits::quote_chars);
    text += fmt::format("{}{}{}",
                        text.empty()  ? ""
                        : is_numbered ? ","
                                      : ", ",
                        is_numbered ? fmt::format("{}=", ++index) : "", name);
    if (!option.description.empty())
      text += fmt::format(" ({})", prompts::one_line(option.description, limits::ask_chars));
  }
  return text;
}

void add_lines(std::string& text, std::span<const Field> fields, std::size_t indent, bool is_brief,
               std::set<Type>& types) {
  constexpr std::size_t widest_row = 4;
  for (const Field& field : fields) {
    text += fmt::format("{:{}}{} ({}", "", indent, key_of(field), field.many ? "list of " : "");
    if (is_brief && field.many && field.type == Type::object && field.fields.size() <= widest_row) {
      text += fmt::format("lists [{}], with null for a gap", joined(field.fields, ", ", key_of));
    } else {
      text += name_of(*types.insert(field.type).first);
    }
    text += field.length > 0 ? fmt::format(", up to {} characters)", field.length) : ")";
    if (!field.ask.empty()) text += ": " + prompts::one_line(field.ask, limits::ask_chars);
    if (!field.options.empty())
      text += " Options: " + options_text(field, is_brief && numbers_options(field));
    add_lines(text += '\n', field.fields, indent + 1, is_brief, types);
  }
}

json::object value_schema(const Field& field) {
  // Hosted providers allow 1,000 in a whole schema.
  constexpr std::size_t most_enumerated = 100;
  if (field.type == Type::object) return answer_schema(field.fields);
  if (field.type == Type::boolean) return {{"type", "boolean"}};
  // A small model that may not give a bare figure gives nonsense.
  if (field.type == Type::number || field.type == Type::money)
    return {{"type", json::array{"string", "number"}}};
  json::object schema{{"type", "string"}};
  if (field.type == Type::choice && field.options.size() <= most_enumerated)
    schema["enum"] = collect<json::array>(field.options, &Option::name);
  return schema;
}

std::size_t tokens_of_key(const Field& field) {
  return field.name.size() / 2 + 6;
}

/// What lists take besides the words that they copy: written texts, and the keys of each row of a table.
std::size_t most_tokens_beyond_text(std::span<const Field> fields, const prompts::Size& size) {
  constexpr std::size_t usual_entries = 5;
  constexpr std::size_t least_rows = 10;
  constexpr std::size_t tokens_of_cell = 5;
  std::size_t tokens = 0;
  for (const Field& field : fields) {
    tokens += most_tokens_beyond_text(field.fields, size);
    if (!field.many) continue;
    tokens += usual_entries * field.length;
    const bool is_table =
        size.lines >= least_rows && size.input <= size.lines * field.fields.size() * tokens_of_cell;
    for (const Field& member : field.fields)
      tokens += usual_entries * member.length + (is_table ? size.lines * tokens_of_key(member) : 0);
  }
  return tokens;
}

std::size_t most_tokens_of_one(std::span<const Field> fields) {
  constexpr std::size_t for_a_value = 40;
  std::size_t tokens = 0;
  for (const Field& field : fields) {
    tokens += tokens_of_key(field);
    if (!field.many) tokens += for_a_value + field.length + most_tokens_of_one(field.fields);
  }
  return tokens;
}

}  // namespace

std::string instructions_for(std::span<const Field> fields, bool is_brief) {
  std::string text;
  std::set<Type> types;
  add_lines(text, fields, 0, is_brief, types);
  text += "\nWhat to give for each type:";
  for (const Type type : types) text += fmt::format("\n{}: {}.", name_of(type), how_to_answer(type));
  return text;
}

json::object answer_schema(std::span<const Field> fields) {
  json::object properties;
  json::array required;
  for (const Field& field : fields) {
    required.emplace_back(key_of(field));
    properties[key_of(field)] =
        field.many
            ? json::object{{"type", "array"}, {"items", value_schema(field)}}
            : json::object{{"anyOf", json::array{value_schema(field), json::object{{"type", "null"}}}}};
  }
  return {{"type", "object"},
          {"properties", properties},
          {"required", required},
          {"additionalProperties", false}};
}

bool has_list(std::span<const Field> fields) {
  return std::ranges::any_of(fields, [](const Field& field) { return field.many || has_list(field.fields); });
}

void add_output(prompts::Size& size, std::span<const Field> fields, bool is_first) {
  constexpr std::size_t for_the_id = 6;
  constexpr std::size_t least_for_lists = 200;
  const std::size_t single = most_tokens_of_one(fields);
  // A list may copy most of the text.
  const std::size_t lists = has_list(fields) ? least_for_lists + size.input : 0;
  size.expected_output += for_the_id + single / 5 + lists / 8;
  size.output_cap += 2 * for_the_id + (is_first ? single + lists : single * 2 / 3 + lists * 2 / 5);
  size.output_cap += most_tokens_beyond_text(fields, size);
}

}  // namespace winnow::declared
