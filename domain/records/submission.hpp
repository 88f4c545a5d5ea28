#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "domain/gate/gate.hpp"
#include "domain/jobs/postings/posting.hpp"
#include "domain/json.hpp"
#include "domain/records/stored.hpp"

// A row's text is stored once, as it arrived. Edits and repairs are fields that are laid over it.
namespace winnow::records {

inline constexpr std::array<std::pair<std::string_view, std::string RawPosting::*>, 8> posting_columns{{
    {"job_title", &RawPosting::job_title},
    {"salary", &RawPosting::salary},
    {"location", &RawPosting::location},
    {"company", &RawPosting::company},
    {"experience", &RawPosting::experience},
    {"education", &RawPosting::education},
    {"description", &RawPosting::description},
    {"detail_url", &RawPosting::detail_url},
}};

/// Empty for anything but a JSON object.
json::object object_in(std::string_view json);

/// Empty for an empty object.
std::string text_of(const json::object& fields);

json::object overlaid(json::object record, json::object fields);

/// The fields that turn `before` into `after`.
json::object changes_between(const json::object& before, const json::object& after);

json::object record_of(const RawPosting& posting);
RawPosting posting_of(const json::object& record);

/// The stored text as people are shown it: the object or, if it is none, {"raw": text}.
json::object shown_record(std::string_view text);

/// What the gate is given.
struct Submission {
  json::object arrived;
  json::object edited;
  gate::Arrival arrival;
  std::string problem;  ///< Set as long as it is no record.
  std::string position;
  bool is_forced = false;
};

/// An edit of "raw" replaces text that was no record, and one of data_type beats the sender's type.
Submission submission_of(const StoredRecord& stored);

Submission submission_of(const RawPosting& posting, std::string source, const Amendments& amendments,
                         std::int64_t now_ms);

gate::Judgement judge(const gate::Gate& gate, const Submission& submission);

/// By this machine's clock.
std::int64_t now_ms();

}  // namespace winnow::records
