#pragma once

#include <optional>
#include <unordered_map>

#include "domain/gate/judgement.hpp"
#include "domain/records/substance.hpp"

// De-duplication. A key finds the earlier records that may be the same, and their substance decides.
namespace winnow::records {

/// A record of a type that has a de-duplication rule.
struct Candidate {
  std::string key;  ///< From that rule's fields. It or `id` may be empty.
  std::string id;   ///< From the type's key fields. It serves as a key too, or two texts could get one id.
  Substance substance;
  std::int64_t window_ms = 0;
  bool has_versions = true;  ///< Else only an exact repeat matches.
  bool is_forced = false;    ///< A person wants it out, so it is no duplicate.
  std::string sent_id;       ///< Under which it has gone out, if it has.

  bool drops_reprints = false;

  /// Those of `key` and `id` that are not empty, each once.
  std::vector<std::string> keys() const;
};

/// Empty if it can match nothing.
std::optional<Candidate> candidate_of(const gate::RuleBase& base, const gate::Judgement& judgement);

/// Equal for records with the same text, whatever their titles and addresses. It is 0 for a text so short
/// that two people may have written it.
std::int64_t reprint_key(const Candidate& candidate);

struct Ruling {
  enum class Kind { fresh, replacement, duplicate };

  Kind kind = Kind::fresh;
  std::string id;          ///< The record's, or its original's.
  std::int64_t other = 0;  ///< The record that it replaces or repeats.
};

/// The keys that are taken: all of them in `winnow check`, and in the engine those that one commit needs.
struct Keys {
  struct Key {
    std::vector<std::int64_t> holders;  ///< The first, and then the latest.
    std::int64_t expires_ms = 0;
    std::int64_t fingerprint = 0;  ///< Of the text that has this key as its id. It outlasts the window.

    bool operator==(const Key&) const = default;
  };

  struct Holder {  // An accepted record, as later ones are compared with it.
    std::string id;
    Substance substance;
    std::int64_t expires_ms = 0;
    std::int64_t replaced_by = 0;
    bool is_changed = false;
  };

  /// `subject` grows with the order of arrival. `position_id` is the id of a record that no field gives one.
  Ruling admit(std::int64_t subject, const Candidate& candidate, const std::string& position_id,
               std::int64_t now_ms);

  /// Records it under its keys, without comparing it to the records that are there.
  void file(std::int64_t subject, const Candidate& candidate, std::string id, std::int64_t expires_ms);

  std::unordered_map<std::string, Key> keys;  ///< One that has expired has no holders.
  std::unordered_map<std::int64_t, Holder> holders;
};

/// A key for one exact text under `key`. A key keeps few holders, and a long thread's replies all share one.
std::string exact_key(std::string_view key, const Substance& substance);

}  // namespace winnow::records
