#pragma once

#include "domain/jobs/sightings/sighting.hpp"
#include "domain/records/inspection.hpp"
#include "infra/store/jobs/postings.hpp"

// A row of app_job_data as a sighting. Neither function does any I/O.
namespace winnow::store {

/// All that can be said before the gate has seen the row.
sightings::Sighting sighting_of_row(std::int64_t id, const StoredPosting& stored,
                                    const records::Amendments& amendments, std::int64_t now_ms);

/// Adds the site and the dates that came with the row. Returns those that cannot be read.
std::vector<Flag> date_sighting(sightings::Sighting& sighting, const StoredPosting& stored,
                                const records::Amendments& amendments, const records::Labels& labels,
                                const gate::Gate& gate, std::int64_t now_ms);

}  // namespace winnow::store
