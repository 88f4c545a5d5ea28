#pragma once

#include "domain/extraction/declared/result.hpp"

namespace winnow::declared {

/// One record on its way through a schema. It starts from an earlier result, of which it keeps what still
/// holds.
class Extraction {
 public:
  Extraction(std::shared_ptr<const Schema> schema, Document document, Parsers parsers, Result earlier = {});

  const Schema& schema() const { return *schema_; }
  const Document& document() const { return document_; }
  const Parsers& parsers() const { return parsers_; }
  const Result& result() const { return result_; }

  /// The fields that neither a person nor one of these models has decided from this very text. With no
  /// models, any model will do.
  std::vector<const Field*> open_fields(std::span<const std::string> models) const;

  void take_from_model(const Field& field, Said said, const std::string& model);
  void take_from_classifier(const Field& field, boost::json::value value);

  /// The value passes the same parsers as a model's. Returns why it was refused, if it was.
  std::vector<gate::Finding> take_from_person(const Field& field, const boost::json::value& value);

  /// From a column, or a line such as "budget: 850万元", that has the field's name or its `ask` as its label.
  void take_from_code(const Field& field);

  /// Null, for that reason.
  void leave(const Field& field, Reason why);

  Result finish() &&;

 private:
  std::string basis_of(const Field& field, std::string_view model) const;

  std::shared_ptr<const Schema> schema_;
  Document document_;
  Parsers parsers_;
  Result result_;
};

}  // namespace winnow::declared
