#pragma once

#include "domain/records/extraction.hpp"
#include "infra/store/tasks/tasks.hpp"

// The declared fields of records and postings.
namespace winnow::store {

/// `kind` is that of the rows: record or posting.
std::map<Id, records::StoredResult> load_results(db::Connection& db, TaskKind kind, std::span<const Id> ids);

/// With `only_awaiting`, it leaves out a record that was replaced or refused while it waited.
std::map<Id, records::ExtractionRow> load_extractions(db::Connection& db, std::span<const Id> ids,
                                                      bool only_awaiting = true);

using ExtractedRows = std::map<Id, const records::ExtractedFields*>;

/// Inside a transaction.
void put_results(db::Connection& db, TaskKind kind, const ExtractedRows& rows);

/// Inside a transaction. Stores the results, and lets go of the records that waited for them.
void write_extractions(db::Connection& db, const ExtractedRows& rows);

/// The accepted records of a type, or those among `only`, whose fields are not of that version.
void for_each_outdated(db::Connection& db, std::string_view type, const Ids& only, const std::string& version,
                       const std::function<void(const Ids&)>& on_page);

/// Commits. They are delivered again once they have their fields.
void reopen_extractions(db::Connection& db, std::span<const Id> ids);

/// Commits. Gives a file's records the schema, and a task to each whose fields are not of that version.
void extract_file(db::Connection& db, Id origin, const declared::Schema& schema, const std::string& version);

struct FileLine {
  std::string record;
  std::string version;
  std::string result;
  std::string last_error;
};

/// In the file's order.
void for_each_line(db::Connection& db, Id origin, const std::function<void(const FileLine&)>& on_line);

}  // namespace winnow::store
