#pragma once

#include <map>

#include "domain/extraction/declared/extraction.hpp"
#include "domain/learning/certificate.hpp"

namespace winnow::learning {

/// The learning of one declared field. A field without `learn` has one too, to tell what that would save.
struct Lesson {
  std::string key;  ///< Changes with the question, its options and the columns that it reads.
  std::string field;
  double target = 0;
  bool is_on = false;
};

using Schemas = std::span<const declared::Schema* const>;

/// Empty unless the field is a choice or a boolean with one value. Any of the `others` that asks the same
/// question shares the lesson, which then has the strictest of their targets.
std::optional<Lesson> lesson_of(const declared::Schema& schema, const declared::Field& field,
                                Schemas others = {});

/// Examples are taught by one of these, or else by the model of that name.
namespace teachers {
inline constexpr std::string_view person = "(person)";
inline constexpr std::string_view file = "(file)";
}  // namespace teachers

struct TaughtExample {
  std::string digest;  ///< Of the whole text, so that a repeat counts once.
  Example example;     ///< Its label is the value's JSON.
  std::string teacher;
  bool is_audit = false;
  std::optional<bool> agreed;  ///< For an audit that the classifier would have answered.
};

TaughtExample example_of(const declared::Document& document, const boost::json::value& value,
                         std::string_view teacher);

/// What one row adds to a lesson.
struct Note {
  Lesson lesson;
  std::optional<TaughtExample> example;
  bool is_answered_locally = false;
  std::size_t tokens = 0;  ///< Its share of those that asking about the row takes, or would have taken.
};

struct Trained {
  std::int64_t version = 0;
  std::size_t examples = 0;
  Certificate certificate;
  std::shared_ptr<const Classifier> classifier;  ///< Null unless the certificate holds.
};

/// By the lesson's key.
struct Learned : std::map<std::string, Trained> {};

/// One row's turn with the classifiers, before any model is asked.
class Turn {
 public:
  Turn() = default;

  /// With models, the classifiers answer only if they are sure of every open field and the row is not drawn
  /// for an audit, as any call costs nearly as much as a whole one. With none, each answers what it is sure
  /// of, and the record does not state under its label.
  Turn(declared::Extraction& extraction, const Learned& learned, std::span<const std::string> models,
       Schemas others = {});

  /// Given the row's final result.
  std::vector<Note> notes(const declared::Result& result) const;

 private:
  struct Open {
    Note note;
    std::optional<std::string> guess;  ///< If it is sure.
    bool is_decided = false;           ///< By a person, or before this turn.
  };

  std::vector<Open> fields_;
};

}  // namespace winnow::learning
