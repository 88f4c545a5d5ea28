#pragma once

#include <boost/json/value.hpp>

#include "domain/gate/place.hpp"
#include "domain/lists.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::gate {

inline std::string text_of(const boost::json::value& value, const Place& place) {
  if (value.is_int64()) return std::to_string(value.get_int64());
  place.require(value.is_string(), "must be text");
  return std::string(value.get_string());
}

/// One object's keys. Numbers and booleans may come as text, which is all that YAML and web forms have.
class Keys {
 public:
  Keys(const boost::json::value& value, Place place, std::initializer_list<std::string_view> known)
      : object_(value.if_object()), place_(std::move(place)) {
    const std::string names = joined(known, ", ");
    place_.require(object_, "must be an object with the keys " + names);
    for (const auto& entry : *object_) {
      const std::string_view key = entry.key();
      if (std::ranges::count(known, key) == 0)
        place_.key(key).fail("unknown key; the keys here are " + names);
    }
  }

  const boost::json::value* find(std::string_view key) const {
    const boost::json::value* value = object_->if_contains(key);
    return value && !value->is_null() ? value : nullptr;
  }

  std::string text(std::string_view key) const {
    return find(key) ? text_of(*find(key), place_.key(key)) : "";
  }

  /// A single value reads as a list of one.
  std::vector<std::string> texts(std::string_view key) const {
    const boost::json::value* value = find(key);
    if (!value) return {};
    if (!value->is_array()) return {text(key)};
    const Place place = place_.key(key);
    std::vector<std::string> all;
    for (const boost::json::value& item : value->get_array()) {
      all.push_back(item.is_string() ? std::string(item.get_string())
                                     : text_of(item, place.item(all.size())));
    }
    return all;
  }

  std::optional<std::int64_t> integer(std::string_view key) const {
    const boost::json::value* value = find(key);
    if (!value) return std::nullopt;
    const auto number =
        text::parse_number<std::int64_t>(value->is_int64() || value->is_string() ? text(key) : "");
    place_.key(key).require(number.has_value(), "must be a whole number");
    return number;
  }

  bool boolean(std::string_view key, bool fallback) const {
    const boost::json::value* value = find(key);
    if (!value || value->is_bool()) return value ? value->get_bool() : fallback;
    const std::string word = value->is_string() ? text::ascii_lower(value->get_string()) : "";
    const bool is_true = word == "true" || word == "yes" || word == "on";
    place_.key(key).require(is_true || word == "false" || word == "no" || word == "off",
                            "must be true or false");
    return is_true;
  }

  template <typename Enum>
  Enum choice(std::string_view key, Enum last, Enum fallback) const {
    const std::string word = text::ascii_lower(text(key));
    if (word.empty()) return fallback;
    std::vector<Enum> all;
    for (int index = 0; index <= static_cast<int>(last); ++index) {
      if (name_of(all.emplace_back(static_cast<Enum>(index))) == word) return all.back();
    }
    place_.key(key).fail("must be one of " + joined(all, ", ", [](Enum each) { return name_of(each); }));
  }

  template <typename Entry>
  std::vector<Entry> entries(std::string_view key, std::string_view noun,
                             Entry (*read)(const boost::json::value&, const Place&)) const {
    std::vector<Entry> all;
    if (!find(key)) return all;
    place_.key(key).require(find(key)->is_array(), "must be a list");
    for (const boost::json::value& item : find(key)->get_array()) {
      all.push_back(read(item, place_.entry(key, all.size(), noun, name_in(item))));
    }
    return all;
  }

  static std::string_view name_in(const boost::json::value& value) {
    for (const std::string_view key : {"id", "name"}) {
      const boost::json::value* name = value.is_object() ? value.get_object().if_contains(key) : nullptr;
      if (name && name->is_string()) return text::first_chars(name->get_string(), 80);
    }
    return {};
  }

 private:
  const boost::json::object* object_;
  Place place_;
};

}  // namespace winnow::gate
