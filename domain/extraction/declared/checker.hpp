#pragma once

#include "domain/extraction/declared/document.hpp"
#include "domain/extraction/declared/parsers.hpp"
#include "domain/gate/judgement.hpp"

namespace winnow::declared {

/// The id of the findings about extracted values.
inline constexpr std::string_view extract_rule = "extract";

/// One value that has passed its check.
struct Value {
  boost::json::value json;
  std::optional<Excerpt> evidence;
  std::vector<std::vector<Value>> members;  ///< Of an object, for each of its fields.
};

/// All that the answers so far have said of one field at the top.
struct Said {
  std::vector<Value> values;
  std::vector<gate::Finding> findings;
};

/// The entries of a list, a lone value, or nothing for null.
std::span<const boost::json::value> items_of(const boost::json::value& value);

/// What a field is called in a request and its reply, where "id" is taken.
std::string key_of(const Field& field);

/// Options that are themselves numbers get no others.
bool numbers_options(const Field& field);

/// Whether any of them is a passage, so that a document's lines must be numbered.
bool needs_line_numbers(std::span<const Field> fields);

/// Keeps of an answer what the part of the document that it is about bears out.
class Checker {
 public:
  struct Options {
    std::size_t first_line = 1;
    const Part* numbered = nullptr;  ///< The lines that were numbered, if not those of the part.
    bool is_person = false;          ///< A person may know what the text does not say.
    bool counts_options = true;      ///< Only a model is shown their numbers.
  };

  Checker(const Document& document, const Part& part, const Parsers& parsers, Options options);

  void check(const Field& field, const boost::json::value& given, Said& said);

  /// The same for each field, and its `said`.
  void check(std::span<const Field> fields, const boost::json::object& answer, std::span<Said> said);

  /// How many values were found in the text, and the words of those that were not.
  std::size_t found() const { return found_; }
  const std::vector<std::string>& missed() const { return missed_; }

 private:
  std::vector<Value> values_of(const Field& field, const boost::json::value& given, const std::string& path);
  std::optional<Value> object_of(const Field& field, const boost::json::value& given,
                                 const std::string& path);
  std::vector<Value> passages_of(const boost::json::value& given, const std::string& path);
  std::optional<Value> scalar_of(const Field& field, const std::string& words, const std::string& path);
  std::optional<Value> grounded(Type type, const std::string& words, const std::string& path);
  Parsed parse(Type type, const Excerpt& stretch, Span words) const;
  bool may_be_a_name(const Field& field, const std::string& words) const;
  std::nullopt_t object_to(const std::string& path, std::string_view words, Reason problem);

  const Document& document_;
  const Part& part_;
  const Parsers& parsers_;
  Options options_;
  std::vector<Excerpt> stretches_;  ///< What the part has of each text.
  std::optional<Excerpt> near_;  ///< Of the same words, those nearest to an object's last member are meant.
  std::vector<gate::Finding>* findings_ = nullptr;
  std::size_t found_ = 0;
  std::vector<std::string> missed_;
};

}  // namespace winnow::declared
