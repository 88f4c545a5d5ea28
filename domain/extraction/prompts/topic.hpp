#pragma once

#include <any>
#include <functional>
#include <memory>

#include "domain/extraction/prompts/fields.hpp"
#include "domain/extraction/prompts/limits.hpp"
#include "domain/tasks/outcome.hpp"

namespace winnow::prompts {

class Topic;

/// One subject, ready to join any pack of its topic. Immutable and cheap to copy.
class Question {
 public:
  struct Content {
    std::shared_ptr<const Topic> topic;
    std::any subject;  ///< Whatever its topic needs to know of it.
    std::string
        digest;  ///< Of all that decides the answer: the prompt, its lists, and what is said of the subject.
    std::string text;  ///< What is said of it, where that is the same in every pack.
  };

  explicit Question(Content content) : content_(std::make_shared<const Content>(std::move(content))) {}

  const Topic& topic() const { return *content_->topic; }
  const std::string& digest() const { return content_->digest; }
  const std::string& text() const { return content_->text; }

  template <class Subject>
  const Subject& subject() const {
    return std::any_cast<const Subject&>(content_->subject);
  }

  std::string cache_key(std::string_view model) const;

 private:
  std::shared_ptr<const Content> content_;
};

/// Of one topic.
using Pack = std::span<const Question>;

/// What a row needs next: to be written, or to be asked about.
using Step = std::variant<Outcome::Result, Question>;

/// A checked answer, independent of its pack, as the JSON of its Fields. Store it under the cache key.
struct Accepted {
  std::string text;
};

/// The member was missing, mixed up or wrong. Never stored; ask again in a smaller pack.
struct Rejected {
  std::string reason;
};

/// The answer is sound, but lacks a part. This question takes the first one's place, and has its cache key.
struct Incomplete {
  Question question;
};

using Verdict = std::variant<Accepted, Rejected, Incomplete>;

/// A system message.
struct Prefix {
  std::string text;
  std::size_t tokens = 0;
};

/// One member's part of a request, in tokens.
struct Size {
  std::size_t input = 0;
  std::size_t expected_output = 0;
  std::size_t output_cap = 0;
  std::size_t lines = 0;  ///< Those that are numbered. The numbers run on through the pack.
};

/// The JSON Schema of one answer, for the providers that hold a model to one.
struct AnswerSchema {
  std::string json;        ///< Empty if the topic has none.
  bool is_strict = false;  ///< It requires every property, as hosted providers demand.
};

/// Where the members that are being judged stood in their request.
struct Origin {
  bool alone = false;  ///< The request had one member, so nothing can be mixed up.
  std::size_t first_line = 1;
};

/// Other models' tokenizers, and a chat template, take more than the estimate.
constexpr std::size_t with_margin(std::size_t tokens) {
  return tokens + tokens / 4;
}

/// One sort of question: how it is asked, how an answer is checked, and what follows from it. Immutable, and
/// shared among threads by its questions. Only questions of the same Topic object share a request.
class Topic : public std::enable_shared_from_this<Topic> {
 public:
  struct Traits {
    std::string_view name;  ///< In the ledger.
    TaskKind kind;          ///< The work that its questions count as, and that pauses if they fail.
    std::vector<std::string> main_fields;   ///< They tell an answer from whatever surrounds it.
    double pack_factor = 1;                 ///< Times the endpoint's pack size.
    std::optional<TaskKind> fed_by;         ///< While that kind flows, a partial pack waits for more.
    std::vector<std::string> whole_fields;  ///< Their nested values are kept as they are.
    bool takes_empty_answers = false;       ///< An id alone says that none of the fields applies.
    bool has_unbounded_answers = false;     ///< A good one may be many times as long as its question.
    AnswerSchema answer_schema;
  };

  /// Throws BadAnswer to reject the member.
  using Judge = std::function<Verdict(std::size_t member, const Fields& answer)>;

  explicit Topic(Traits chosen) : traits(std::move(chosen)) {}
  virtual ~Topic() = default;

  virtual const Prefix& prefix(const Limits& limits) const = 0;

  /// Of the last member, given those before it.
  virtual Size size(Pack pack, const Limits& limits) const = 0;

  /// Member `i` has the id `i + 1`. By default it is a count, and then each id with its question's text.
  virtual std::string user_text(Pack pack, const Limits& limits) const;

  /// Valid while the pack is.
  virtual Judge judge(Pack pack, const Limits& limits, Origin origin) const = 0;

  /// What follows from an answer that was accepted. Empty if it is none to this question, as after damage.
  virtual std::optional<Step> next(const Question& question, const Fields& answer,
                                   const std::string& model) const = 0;

  /// The row's result if the question is not asked, or fails. Empty if the row cannot do without the answer.
  virtual std::optional<Outcome::Result> without_answer(const Question& /*question*/) const {
    return std::nullopt;
  }

  /// A harmless question like that one, so that if it fails too, the fault is not the row's. `variant` picks
  /// one of several, as a weak model may stumble over any one.
  virtual Question canary(const Question& like, std::size_t variant) const = 0;

  const Traits traits;

 protected:
  Question ask(std::any subject, std::string digest, std::string text) const {
    return Question({shared_from_this(), std::move(subject), std::move(digest), std::move(text)});
  }
};

}  // namespace winnow::prompts
