#pragma once

#include "domain/records/extraction.hpp"

namespace winnow::records {

/// A draft of a data type's schema, and the records that it is tried on. Nothing of it is stored.
class SchemaTrial {
 public:
  /// `context` has the saved rules. Throws gate::RuleError, which points into `schema`.
  SchemaTrial(ExtractionContext context, const gate::DataType& type, const boost::json::value& schema);

  /// As the last of the fields that the schema reads.
  void add_text(const std::string& text, std::int64_t now);

  /// Leaves out one that the rules refuse, as its fields would never be asked for.
  void add_record(std::int64_t id, const boost::json::object& record, const gate::Arrival& arrival);

  std::size_t size() const { return subjects_.size(); }

  /// For a forecast. It needs an extractor.
  std::vector<prompts::Question> questions() const;

  /// For each record its first question, or else a result whose product is a declared::Result.
  std::vector<prompts::Step> steps() const;

  /// From the finished steps: {"id", "original", "fields", "evidence", "decided_by", "findings"} for each.
  boost::json::array outcomes(const std::vector<prompts::Step>& steps) const;

 private:
  struct Subject {
    boost::json::value id;  ///< Null for a pasted text.
    boost::json::object record;
    declared::Extraction extraction;
  };

  std::shared_ptr<const gate::Gate> saved_;
  ExtractionContext context_;  ///< With the draft, and no rules.
  std::shared_ptr<const declared::Schema> schema_;
  std::vector<Subject> subjects_;
};

}  // namespace winnow::records
