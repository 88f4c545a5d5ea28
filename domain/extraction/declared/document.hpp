#pragma once

#include <boost/json/object.hpp>
#include <span>

#include "domain/extraction/declared/folded.hpp"
#include "domain/extraction/declared/schema.hpp"

namespace winnow::declared {

/// A piece of one of a document's texts.
struct Excerpt {
  std::size_t text = 0;
  Span span;

  bool operator==(const Excerpt&) const = default;
};

/// The lines that one question shows.
using Part = std::vector<Excerpt>;

/// The fields of a record that a schema reads, as a model is shown them.
class Document {
 public:
  struct Text {
    std::string field;
    std::string shown;
    std::optional<std::string> arrived;  ///< If it differs.
  };

  Document() = default;

  /// `repaired` is the record after any edits and fixes. What markup is left in it is stripped.
  Document(const Schema& schema, const boost::json::object& arrived, const boost::json::object& repaired);

  explicit Document(std::vector<Text> texts);

  const std::vector<Text>& texts() const { return texts_; }
  const std::string& digest() const { return digest_; }
  std::string_view of(const Excerpt& excerpt) const { return excerpt.span.of(texts_[excerpt.text].shown); }
  bool is_too_long() const;

  /// Its paragraphs, or their sentences. A long paragraph is always cut into sentences.
  Part lines(bool by_sentence) const;

  /// Cuts at a heading or a paragraph where it can. Each part starts with the title.
  std::vector<Part> parts(bool by_sentence, std::size_t most_tokens) const;

  /// Whether no line break lies between the two.
  bool continues(const Excerpt& before, const Excerpt& line) const;

  /// Each line starts with a label, so no text can forge another document. With no `first_number`, the lines
  /// are not numbered.
  std::string shown(const Part& part, std::optional<std::size_t> first_number) const;

 private:
  std::vector<Text> texts_;
  std::string digest_;
};

}  // namespace winnow::declared
