#pragma once

#include "domain/jobs/extras.hpp"

namespace winnow::prompts {

/// Asks for a posting's declared fields in the posting's own call. They are no part of its cache key: a
/// stored answer says what they were asked about, and what it does not cover is asked for apart.
class PostingExtras {
 public:
  static constexpr const char* key = "extra";

  /// With no schema it adds nothing.
  PostingExtras(std::optional<declared::Schema> schema, const declared::Models& models);

  void add_instructions(Prefix& prefix) const;
  void add_output(Size& size, bool is_first) const;

  /// Labelled lines for the texts that the posting's question does not show already.
  std::string head(const jobs::OpenExtras* extras) const;

  /// Copies them from an answer to its checked form, if the model has seen all their text.
  void keep(const jobs::OpenExtras* extras, const Fields& answer, std::size_t first_line,
            Fields& checked) const;

  /// Takes those that were kept for this very text and these very fields.
  void take(declared::Extraction& extraction, const Fields& checked, const std::vector<Segment>& segments,
            const std::string& model, std::span<const std::string> models) const;

 private:
  std::string asked_about(const declared::Document& document) const;

  std::vector<declared::Field> fields_;
  std::string instructions_;
};

}  // namespace winnow::prompts
