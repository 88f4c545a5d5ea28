#pragma once

#include "domain/jobs/sightings/sighting.hpp"

namespace winnow::sightings {

/// A job as a newer sighting has it, with no engine: the category and tags stay, and so does each sentence's
/// section. What the sighting does not state, or code cannot read, stays too; for the salary that gives none.
/// `job` needs its title, sections, minimums and URL.
Job refreshed(Job job, const Sighting& sighting, bool has_other_text, const Dictionaries& dictionaries);

}  // namespace winnow::sightings
