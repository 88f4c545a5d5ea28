#include "domain/jobs/dictionaries/city_finder.hpp"

#include <algorithm>
#include <utility>

#include "domain/lists.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::dictionaries {
namespace {

using Kind = Place::Kind;

/// What parts a name from the one before it, weakest first.
enum class Gap {
  same_address,  ///< 北京·海淀
  space,         ///< Either of the others.
  list           ///< 北京、上海
};

struct Mention {
  std::span<const Place> places;
  Gap gap;
  bool starts_word;
  bool ends_word;
  bool names_a_building;
  bool in_pinyin;
  std::size_t length;
};

Gap gap_of(std::string_view between) {
  Gap gap = Gap::same_address;
  bool joined = false;
  for (std::size_t offset = 0; offset < between.size();) {
    const char32_t character = text::next_char(between, offset);
    if (is_one_of(character, U",、;/|\\&+\n或及和与")) return Gap::list;
    if (text::is_space(character)) gap = Gap::space;
    joined = joined || is_one_of(character, U"·-•・>");
  }
  return joined ? Gap::same_address : gap;
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

/// Whether `rest` makes a road of the name before it: 南京东路, 中山二路, Nanjing West Road.
bool continues_as_road(std::string_view rest) {
  if (rest.starts_with(' ')) {
    const std::string words = text::ascii_lower(rest.substr(1, 16));
    std::string_view word = words;
    if (starts_with_any(word, {"east ", "west ", "north ", "south ", "middle "})) {
      word.remove_prefix(word.find(' ') + 1);
    }
    return starts_with_any(word, {"road", "rd", "street", "avenue"});
  }
  std::size_t offset = 0;
  for (int i = 0; i < 2 && is_one_of(char_at(rest, offset), U"东西南北中一二三四五六七八"); ++i) {
    text::next_char(rest, offset);
  }
  rest.remove_prefix(offset);
  return starts_with_any(rest, {"路", "街", "大道", "大街", "巷", "弄", "胡同", "公路"}) &&
         !rest.starts_with("街道");
}

/// Several cities are spelled Suzhou, and a province beside the name tells which.
void narrow_to_province(Mention& mention, const Mention& neighbour) {
  const Place& province = neighbour.places.front();
  if (province.kind != Kind::province || !mention.in_pinyin) return;
  const auto place = std::ranges::find(mention.places, province.province, &Place::province);
  if (place != mention.places.end()) mention.places = {place, 1};
}

std::vector<Mention> mentions_in(std::string_view location, const Lexicon<std::vector<Place>>& names) {
  const std::vector<Hit> hits = names.longest_in(location);
  std::vector<Mention> mentions;
  std::size_t previous_end = 0;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const Hit& hit = hits[i];
    const std::string_view rest = location.substr(hit.end);
    // In 台州路桥区 the 路 belongs to the next name.
    const bool name_follows = i + 1 < hits.size() && hits[i + 1].begin == hit.end;
    if (names[hit].empty() || (!name_follows && continues_as_road(rest))) continue;
    const char32_t before = char_before(location, hit.begin);
    const char32_t after = char_at(rest, 0);
    mentions.push_back({
        .places = names[hit],
        .gap = gap_of(location.substr(previous_end, hit.begin - previous_end)),
        .starts_word = hit.begin == previous_end || !is_han(before) || is_one_of(before, U"或及和与在于驻"),
        .ends_word = name_follows || !is_han(after) || is_one_of(after, U"市区县或及和与等") ||
                     starts_with_any(rest, {"总部", "分公司", "周边", "地区", "均可", "都可", "两地", "三地",
                                            "办公", "任选"}),
        .names_a_building = starts_with_any(rest, {"公园", "大厦", "大学", "广场", "银行", "花园", "医院",
                                                   "饭店", "镇", "村", "门", "桥", "街道"}),
        .in_pinyin = is_latin(char_at(location, hit.begin)),
        .length = text::char_count(location.substr(hit.begin, hit.end - hit.begin)),
    });
    previous_end = hit.end;
  }
  for (std::size_t i = 1; i < mentions.size(); ++i) {
    narrow_to_province(mentions[i - 1], mentions[i]);
    narrow_to_province(mentions[i], mentions[i - 1]);
  }
  return mentions;
}

const Place* first_of(const Mention& mention, Kind kind) {
  return find_by(mention.places, kind, &Place::kind);
}

/// Reads the names of a location from left to right, each in the light of those before it.
class Reader {
 public:
  void read(const Mention& mention, const Mention* next) {
    if (mention.gap == Gap::list) in_address_ = in_district_ = false;
    const int province = std::exchange(province_, 0);
    const Place* city = first_of(mention, Kind::city);
    const bool city_of_province = city != nullptr && city->province == province;
    if (!city_of_province && is_district_of_last_city(mention)) {
      in_address_ = in_district_ = true;
      spaced_ = mention.gap == Gap::space;
    } else if (const Place* named = first_of(mention, Kind::province);
               named != nullptr && !city_of_province &&
               (city == nullptr || city->province != named->province || leads_into(next, *named))) {
      province_ = named->province;
      if (mention.gap != Gap::same_address) in_address_ = in_district_ = false;
    } else if (city != nullptr) {
      if (city_of_province || (names_city(mention, *city, next) && !is_district_of(mention, next)))
        add(*city);
    } else if (const Place* district = only_district(mention, province, next)) {
      if (district->province == province || names_district(mention, *district)) add(*district);
    }
  }

  std::vector<std::string> codes() && { return std::move(codes_); }

 private:
  bool is_district_of_last_city(const Mention& mention) const {
    return std::ranges::any_of(mention.places, [&](const Place& place) {
      return place.kind == Kind::district && place.city == last_city_;
    });
  }

  /// 吉林 is the province in 吉林长春, and otherwise its city.
  static bool leads_into(const Mention* next, const Place& province) {
    return next != nullptr && next->gap != Gap::list &&
           std::ranges::any_of(next->places, [&](const Place& p) { return p.province == province.province; });
  }

  /// An address may run from small to large: 朝阳, 北京.
  static bool is_district_of(const Mention& mention, const Mention* next) {
    const Place* city = next == nullptr ? nullptr : first_of(*next, Kind::city);
    return city != nullptr && std::ranges::any_of(mention.places, [&](const Place& place) {
             return place.kind == Kind::district && place.city == city->city;
           });
  }

  /// Inside an address, a city's short name is more often a building or a neighbourhood.
  bool names_city(const Mention& mention, const Place& city, const Mention* next) const {
    if (!in_address_ || city.full_name) return true;
    if (!mention.starts_word || !mention.ends_word || mention.names_a_building) return false;
    if (!in_district_) return true;
    const bool own_district_follows =
        next != nullptr && std::ranges::count(next->places, city.city, &Place::city) > 0;
    return mention.gap == Gap::space && (!spaced_ || own_district_follows);
  }

  bool names_district(const Mention& mention, const Place& district) const {
    if (in_address_) {
      return mention.gap == Gap::space && !in_district_ && mention.starts_word && mention.ends_word &&
             district.well_known;
    }
    if (district.full_name) return mention.length > (mention.starts_word ? 2 : 3) || is_county(mention);
    return mention.starts_word && (mention.ends_word || (district.well_known && !mention.names_a_building));
  }

  /// Two characters make a name as 沛县, but not as 南区.
  static bool is_county(const Mention& mention) {
    return mention.starts_word && mention.places.size() == 1 && !mention.places.front().well_known;
  }

  /// Null if the name fits districts of several cities, or if the next name settles the city.
  static const Place* only_district(const Mention& mention, int province, const Mention* next) {
    if (next != nullptr && next->gap == Gap::same_address && first_of(*next, Kind::city) != nullptr &&
        !mention.places.front().well_known && !mention.places.front().full_name) {
      return nullptr;
    }
    const bool narrowed = std::ranges::count(mention.places, province, &Place::province) > 0;
    const Place* only = nullptr;
    for (const Place& place : mention.places) {
      if (narrowed && place.province != province) continue;
      if (only != nullptr && only->city != place.city) return nullptr;
      only = &place;
    }
    return only;
  }

  void add(const Place& place) {
    if (std::ranges::find(codes_, place.city->code) == codes_.end()) codes_.push_back(place.city->code);
    last_city_ = place.city;
    in_address_ = true;
    in_district_ = place.kind == Kind::district && place.full_name;
  }

  std::vector<std::string> codes_;
  const RegionEntry* last_city_ = nullptr;
  int province_ = 0;  ///< Named just before.
  bool in_address_ = false;
  bool in_district_ = false;
  bool spaced_ = false;  ///< A space parts the district from its city, so the next may part a neighbourhood.
};

}  // namespace

std::vector<std::string> CityFinder::cities_in(std::string_view location) const {
  const std::vector<Mention> mentions = mentions_in(location, names_);
  Reader reader;
  for (std::size_t i = 0; i < mentions.size(); ++i) {
    reader.read(mentions[i], i + 1 < mentions.size() ? &mentions[i + 1] : nullptr);
  }
  return std::move(reader).codes();
}

}  // namespace winnow::dictionaries
