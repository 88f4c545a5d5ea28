#include "domain/records/substance.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <array>
#include <bit>
#include <bitset>
#include <charconv>

#include "domain/gate/check.hpp"
#include "domain/gate/judgement.hpp"
#include "domain/gate/url.hpp"
#include "domain/json.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::records {
namespace {

constexpr std::uint64_t piece_letters = 8;
constexpr int piece_bits = 24;
constexpr std::uint64_t all_pieces = 1U << piece_bits;
constexpr std::uint64_t sampled_bytes = 900;  // Some 48 pieces of Chinese.
constexpr std::size_t largest_sample = 128;

// Short texts are often alike by chance, as replies are. The shorter they are, the more else must agree.
constexpr std::uint64_t fewest_letters = 12;
constexpr std::uint64_t sentence_letters = 24;
constexpr std::uint64_t paragraph_letters = 100;
constexpr std::size_t fewest_compared = 4;
constexpr std::size_t percent_kept_by_revision = 70;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  return (std::rotl(hash, 32) ^ value) * golden_ratio;
}

std::uint32_t shortened(std::uint64_t hash) {
  return hash >> (64 - piece_bits);
}

char32_t narrowed(char32_t character) {
  return character >= U'！' && character <= U'～' ? character - (U'！' - '!') : character;
}

class Sketcher {
 public:
  explicit Sketcher(std::string_view text) {
    sketch_.ceiling = all_pieces * sampled_bytes / std::max<std::uint64_t>(text.size(), sampled_bytes);
    sketch_.sample.reserve(largest_sample / 2);
    for (std::size_t at = 0; (at = add_plain_letters(text, at)) < text.size();) {
      if (length_ == piece_letters) {
        end_piece();
      } else {
        add(narrowed(text::next_char(text, at)));
      }
    }
    if (length_ > 0) end_piece();
    if (std::has_single_bit(pieces_)) sketch_.openings.pop_back();
    text = text::trim(text);
    const auto ends_with = [&](std::string_view mark) { return text.ends_with(mark); };
    constexpr std::array<std::string_view, 7> stops{"。", "！", "？", "”", ".", "!", "?"};
    if (ends_with("..") || std::ranges::none_of(stops, ends_with)) sketch_.cut_piece = last_piece_;
  }

  Sketch take() { return std::move(sketch_); }

 private:
  /// Most of the time goes here, so Chinese is taken by its bytes, undecoded. Gives where it stopped.
  std::size_t add_plain_letters(std::string_view text, std::size_t at) {
    const auto byte = [&](std::size_t index) -> std::uint32_t {
      return static_cast<unsigned char>(text[at + index]);
    };
    std::uint64_t piece = piece_;
    std::uint64_t length = length_;
    for (; length < piece_letters && at < text.size(); ++length) {
      if (byte(0) >= 0xE4 && byte(0) <= 0xE9 && at + 2 < text.size()) {
        piece = mixed(piece, byte(0) | byte(1) << 8U | byte(2) << 16U);
        at += 3;
      } else if (text::is_ascii_letter(text[at]) || text::is_ascii_digit(text[at])) {
        piece = mixed(piece, byte(0));
        ++at;
      } else {
        break;
      }
    }
    piece_ = piece;
    length_ = length;
    return at;
  }

  void add(char32_t character) {
    const bool is_usual_mark = character == ',' || character == U'。' || character == U'、';
    if (!is_usual_mark && text::is_space(character)) return;
    if (!is_usual_mark && u_isalnum(static_cast<UChar32>(character))) {
      piece_ = mixed(piece_, character);
      ++length_;
      return;
    }
    if (length_ > 0) end_piece();
    sketch_.digest = mixed(sketch_.digest, character);
  }

  void end_piece() {
    sketch_.digest = mixed(sketch_.digest, piece_);
    sketch_.letters += length_;
    opening_ = mixed(opening_, piece_);
    if (++pieces_ == std::uint64_t{1} << sketch_.openings.size())
      sketch_.openings.push_back(shortened(opening_));
    sketch_.ending = shortened(mixed(last_piece_, piece_));
    last_piece_ = shortened(piece_);
    if (last_piece_ < sketch_.ceiling) keep(last_piece_);
    piece_ = length_ = 0;
  }

  void keep(std::uint32_t piece) {
    std::vector<std::uint32_t>& sample = sketch_.sample;
    // The filter spares most pieces the search for an equal one.
    const bool may_be_known = filter_[piece % filter_.size()];
    filter_[piece % filter_.size()] = true;
    if (!may_be_known || std::ranges::count(sample, piece) == 0) sample.push_back(piece);
    if (sample.size() <= largest_sample) return;
    sketch_.ceiling /= 2;
    std::erase_if(sample, [&](std::uint32_t each) { return each >= sketch_.ceiling; });
  }

  Sketch sketch_;
  std::bitset<1024> filter_;
  std::uint64_t piece_ = 0;
  std::uint64_t length_ = 0;
  std::uint64_t pieces_ = 0;
  std::uint64_t opening_ = 0;
  std::uint32_t last_piece_ = 0;
};

std::uint64_t digest_of(std::string_view text) {
  std::uint64_t digest = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t character = text::next_char(text, at);
    if (!text::is_space(character)) digest = mixed(digest, narrowed(character));
  }
  return digest;
}

std::uint64_t digits_of(std::string_view time) {
  std::uint64_t number = 0;
  for (const char byte : time) {
    if (text::is_ascii_digit(byte)) number = number * 10 + (byte - '0');
  }
  return number;
}

/// All that the record says, but for its title. A type with no `content` may not list the fields that matter.
std::string body_of(const gate::DataType& type, const json::object& record) {
  using namespace gate::fields;
  constexpr auto others = std::to_array({title, account, site_id, site_name, publish_time, gather_time,
                                         insert_time, time_zone, data_type, collector_id, owner_id});
  const bool has_content = gate::find_named(type.fields, content) != nullptr;
  const gate::Field* url = gate::url_field(type);
  std::vector<std::string_view> names;
  for (const auto& entry : record) {
    const std::string_view name = entry.key();
    const gate::Field* field = gate::find_named(type.fields, name);
    const bool is_said = field == nullptr ? !has_content && !name.starts_with('_') : field != url;
    if (is_said && std::ranges::count(others, name) == 0) names.push_back(name);
  }
  if (names.size() == 1) return gate::field_text(record, names.front());
  std::ranges::sort(names);
  std::string body;
  for (const std::string_view name : names) {
    const std::string value = gate::field_text(record, name);
    if (!value.empty()) body.append(name).append(":").append(value).append(".");
  }
  return body;
}

struct Overlap {
  std::size_t compared = 0;
  std::size_t missing = 0;
};

/// Of the pieces of `part` that both samples cover, but for `excused`.
Overlap overlap_of(const Sketch& part, const Sketch& whole, std::uint64_t excused = 0) {
  Overlap overlap;
  for (const std::uint32_t piece : part.sample) {
    if (piece >= whole.ceiling || piece == excused) continue;
    ++overlap.compared;
    if (std::ranges::count(whole.sample, piece) == 0) ++overlap.missing;
  }
  return overlap;
}

/// It must go on for longer than a changed ending could hide from the samples.
bool continues(const Sketch& longer, const Sketch& start) {
  const std::uint64_t unseen = longer.ceiling < all_pieces ? longer.letters / 10 : 0;
  return start.letters >= fewest_letters &&
         longer.letters >= start.letters + std::max(piece_letters, unseen) &&
         std::ranges::mismatch(start.openings, longer.openings).in1 == start.openings.end() &&
         overlap_of(start, longer, start.cut_piece).missing == 0;
}

bool keeps_most_of(const Sketch& revised, const Sketch& earlier) {
  const auto [compared, missing] = overlap_of(earlier, revised);
  return compared >= fewest_compared && (compared - missing) * 100 >= compared * percent_kept_by_revision;
}

/// In the order of the stored form.
template <class Whole>
auto numbers_of(Whole& substance) {
  auto& body = substance.body;
  return std::array{&substance.title,    &substance.account, &substance.address, &substance.published,
                    &substance.gathered, &body.digest,       &body.letters,      &body.ceiling,
                    &body.cut_piece,     &body.ending};
}

}  // namespace

std::string Substance::identity() const {
  return fmt::format("{:x} {:x} {:x}", title, account, body.digest);
}

std::int64_t Substance::fingerprint() const {
  return static_cast<std::int64_t>(mixed(mixed(mixed(0, title), account), body.digest) >> 1U | 1U);
}

Substance substance_of(const gate::DataType& type, const json::object& record) {
  const auto field = [&](std::string_view name) { return gate::field_text(record, name); };
  const gate::Field* url = gate::url_field(type);
  return {.body = Sketcher(body_of(type, record)).take(),
          .title = digest_of(field(gate::fields::title)),
          .account = digest_of(field(gate::fields::account)),
          .address = url == nullptr ? 0 : digest_of(gate::comparable_url(field(url->name))),
          .published = digits_of(field(gate::fields::publish_time)),
          .gathered = digits_of(field(gate::fields::gather_time))};
}

Relation relation_of(const Substance& record, const Substance& earlier, bool arrived_later) {
  using enum Relation;
  if (earlier.is_notice && !record.is_notice) return fills;
  if (record.account != 0 && earlier.account != 0 && record.account != earlier.account) return different;

  constexpr std::uint64_t day = 1'000'000;
  const bool same_title = record.title == earlier.title;
  const bool same_address = record.address != 0 && record.address == earlier.address;
  const bool same_moment = record.published == earlier.published;
  const bool same_day = record.published / day == earlier.published / day;
  const std::uint64_t letters = std::min(record.body.letters, earlier.body.letters);
  const bool is_newer =
      record.gathered == earlier.gathered ? arrived_later : record.gathered > earlier.gathered;
  const Relation version = is_newer ? revises : trails;

  const bool may_be_retitled = same_address && letters >= sentence_letters;
  if (record.body.digest == earlier.body.digest) {
    if (same_title) return repeats;
    return may_be_retitled ? version : different;
  }
  if (same_moment || (letters >= sentence_letters && (same_day || same_address))) {
    if ((same_title || may_be_retitled) && continues(record.body, earlier.body)) return revises;
    if (same_title && continues(earlier.body, record.body)) return trails;
  }
  // A bulletin's issues share most of their words, but not their day. Replies that quote one post do too, but
  // not their ending.
  const bool same_issue =
      same_moment ? letters >= sentence_letters
                  : same_day && letters >= paragraph_letters && record.body.ending == earlier.body.ending;
  if (!same_title || !same_address || !same_issue) return different;
  const bool is_revision =
      is_newer ? keeps_most_of(record.body, earlier.body) : keeps_most_of(earlier.body, record.body);
  return is_revision ? version : different;
}

std::string to_text(const Substance& substance) {
  std::string text;
  const auto add = [&](std::uint64_t number) { fmt::format_to(std::back_inserter(text), "{:x} ", number); };
  for (const std::uint64_t* number : numbers_of(substance)) add(*number);
  add(std::uint64_t{substance.is_notice});
  for (const auto* list : {&substance.body.openings, &substance.body.sample}) {
    add(list->size());
    std::ranges::for_each(*list, add);
  }
  return text;
}

Substance substance_in(std::string_view text) {
  const auto next = [&] {
    constexpr int hex = 16;
    std::uint64_t number = 0;
    const char* end = std::from_chars(text.begin(), text.end(), number, hex).ptr;
    text.remove_prefix(std::min<std::size_t>(end - text.begin() + 1, text.size()));
    return number;
  };
  Substance substance;
  for (std::uint64_t* number : numbers_of(substance)) *number = next();
  substance.is_notice = next() != 0;
  for (auto* list : {&substance.body.openings, &substance.body.sample}) {
    list->resize(next());
    std::ranges::generate(*list, next);
  }
  return substance;
}

}  // namespace winnow::records
