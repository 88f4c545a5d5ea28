#pragma once

#include <string>
#include <vector>

#include "domain/extraction/prompts/requests.hpp"

namespace winnow::extraction {

/// A claimed row that waits for an answer.
struct Asker {
  Claim claim;
  prompts::Question question;
  bool is_follow_up = false;
};

/// How the calls with a question have gone wrong so far.
struct Failures {
  bool needs_room = false;     ///< A reply was cut short.
  bool is_incomplete = false;  ///< An answer lacked a part, which is asked for now.
  int retries = 0;             ///< For calls that failed with no known fault of their own.
  int strikes = 0;             ///< For failing alone while other work succeeded.
};

/// One distinct question on its way to an answer, with every row that asks it.
struct Inquiry {
  std::string key;  ///< Its cache key for the first model.
  prompts::Question question;
  std::vector<Asker> askers;
  double asked_at = 0;

  bool is_looked_up = false;
  Failures failures;

  TaskKind kind() const { return question.topic().traits.kind; }
};

/// Of one topic.
using Pack = std::vector<Inquiry*>;

}  // namespace winnow::extraction
