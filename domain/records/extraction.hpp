#pragma once

#include "domain/extraction/declared/topic.hpp"
#include "domain/learning/lesson.hpp"
#include "domain/records/inspection.hpp"

// Declared fields of the rows that the gate has accepted, and of the records of a file.
namespace winnow::records {

/// A result as the database holds it. The texts are empty if there is none.
struct StoredResult {
  std::string result;
  std::string basis;
};

struct ExtractionRow {
  StoredRecord record;
  std::string stable_id;
  StoredResult earlier;

  /// Given to `winnow extract`, whose records pass no gate. Null for a record of a data type.
  std::shared_ptr<const declared::Schema> schema;
};

struct ExtractedFields {
  StoredResult stored;
  std::string version;

  /// Null for a file's record. It has the values among its changes, and what the rules say of them.
  std::shared_ptr<const Inspection> inspection;
  std::vector<gate::Finding> findings;  ///< About the model's answers. They need nobody.

  std::vector<learning::Note> notes;
};

struct ExtractionContext {
  std::shared_ptr<const gate::Gate> gate;
  std::shared_ptr<const Dictionaries> dictionaries;
  std::shared_ptr<const declared::Extractor> extractor;  ///< Null if no model is asked.
  std::shared_ptr<const learning::Learned> learned;      ///< Null if no classifier is asked.

  std::span<const std::string> models() const {
    return extractor != nullptr ? extractor->models().names : std::span<const std::string>();
  }

  std::string version_of(const declared::Schema& schema) const {
    return declared::version_of(schema, models());
  }
};

/// The first question, or a result whose product is ExtractedFields.
prompts::Step extract_record(const ExtractionRow& row, const ExtractionContext& context);

/// All the questions that `extract_record` could lead to.
std::vector<prompts::Question> questions_about(declared::Extraction extraction,
                                               const ExtractionContext& context);
std::vector<prompts::Question> questions_about(const ExtractionRow& row, const ExtractionContext& context);

/// For a record that is not stored, and passes no gate.
declared::Extraction extraction_of(std::shared_ptr<const declared::Schema> schema,
                                   const boost::json::object& record, const ExtractionContext& context,
                                   declared::Result earlier = {});

/// For a row that the gate has judged. Those of its `edits` that name a declared field are a person's values.
declared::Extraction extraction_of(const Inspection& inspection, const boost::json::object& arrived,
                                   const std::string& edits, const StoredResult& earlier,
                                   const ExtractionContext& context);

/// What the rules say of the values, and which required ones are missing.
std::vector<gate::Finding> objections_to(const declared::Result& result, std::string_view type,
                                         const gate::Gate& gate);

}  // namespace winnow::records
