#pragma once

#include "domain/extraction/declared/checker.hpp"

namespace winnow::declared {

namespace deciders {
inline constexpr std::string_view code = "code";
inline constexpr std::string_view learned = "learned";
inline constexpr std::string_view model = "model";
inline constexpr std::string_view person = "person";
}  // namespace deciders

/// Gives an excerpt its place in the record as it arrived.
class Tracer {
 public:
  explicit Tracer(const Document& document) : document_(document), originals_(document.texts().size()) {}

  /// {"field", "span"}. Words that only an edit or a repair brought in have no span.
  boost::json::object evidence(const Excerpt& excerpt) const;

 private:
  const Document& document_;
  mutable std::vector<std::optional<Folded>> originals_;
};

/// Whether it is about that field at the top, or one inside it.
bool is_about(const gate::Finding& finding, std::string_view field);

/// What has been extracted from one record. Each object is by the name of a field at the top.
struct Result {
  boost::json::object fields;
  boost::json::object evidence;
  boost::json::object decided_by;  ///< A field that nobody has decided has no entry.
  std::vector<gate::Finding> findings;

  /// What each value was decided from, so that it is not asked for again. It is not shown.
  boost::json::object basis;

  /// From the texts that `text` and `basis_text` gave. Empty ones give an empty result.
  static Result read(std::string_view text, std::string_view basis_text);

  /// {"fields", "evidence", "decided_by", "findings"}
  std::string text() const;
  std::string basis_text() const;

  bool is_by(std::string_view field, std::string_view decider) const;

  /// For a field that a model has decided.
  std::string_view model_of(std::string_view field) const;

  /// Makes one value of all that was said of the field, in place of any that it had. With no decider, its
  /// value is null.
  void set(const Field& field, Said said, std::string_view decider, const Tracer& tracer);

  /// Takes a person's values from the result of an earlier version of the text, where it has none of its own.
  /// Returns whether there were any.
  bool inherit_from_people(const Result& earlier);

  /// Keeps only the schema's fields, in its order, and objects to each required one that has no value.
  void fit_to(const Schema& schema);
};

}  // namespace winnow::declared
