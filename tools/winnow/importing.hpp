#pragma once

#include "domain/gate/gate.hpp"
#include "infra/files/reader.hpp"
#include "infra/files/seen_columns.hpp"
#include "infra/store/chunks.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {

struct ImportReport {
  store::Ids origins;
  std::int64_t added = 0;
  std::int64_t known = 0;  ///< Imported before.
  std::int64_t unreadable = 0;
  files::SeenColumns columns;  ///< Only of documents.

  /// "Imported 40 postings; 2 had been imported before."
  std::string sentence(std::string_view noun) const;
};

/// Opens each FILE once, so that a wrong name or header stops the command before it has changed anything.
void check_files(const Arguments& arguments, const files::ReadOptions& options);

/// Stores what each FILE holds. Each bad line is reported, and the rest go in.
ImportReport import_files(Setup& setup, const Arguments& arguments, const files::ReadOptions& options,
                          const gate::Arrival& arrival);

/// The same for postings, which go to app_job_data.
ImportReport import_postings(Setup& setup, const Arguments& arguments, const files::ReadOptions& options);

/// The same for records of any shape, which pass no gate.
ImportReport import_documents(Setup& setup, const Arguments& arguments, const files::ReadOptions& options);

}  // namespace winnow::cli
