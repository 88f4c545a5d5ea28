#pragma once

#include <boost/json/object.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/jobs/postings/posting.hpp"
#include "infra/store/ingest/crawl.hpp"

// What files, requests and Kafka messages hold, made ready to store. An empty `type` lets each record's
// data_type count.
namespace winnow::store {

/// As JSON. Escaped for SQL, it still fits MySQL's usual packet.
constexpr std::size_t max_record_bytes = 4 << 20;

struct Incoming {
  std::int64_t place = 0;  ///< Unique in its origin.
  std::int64_t line = 0;
  std::string text;     ///< A JSON object or, with a problem, whatever came.
  std::string problem;  ///< Why it is no record.
  std::optional<RawPosting> posting;
  bool is_valid = true;       ///< The crawler's mark on a posting.
  boost::json::object extra;  ///< The columns of a posting that app_job_data has no place for.
  Crawl crawl;
};

Incoming unreadable(std::string_view text, std::string problem);

/// For a record that was read with `posting_columns`.
Incoming incoming_posting(const boost::json::object& record);

Incoming incoming_record(boost::json::object record, std::string_view type);

/// Never a posting, whatever it holds.
Incoming incoming_document(const boost::json::object& record);

/// One JSON object.
Incoming incoming_message(std::string_view text, std::string_view type);

/// One JSON object, an array of them, or JSON Lines. Throws UsageError for more than `most`.
std::vector<Incoming> incoming_body(std::string_view body, std::string_view type, std::size_t most);

}  // namespace winnow::store
