#include "domain/jobs/sightings/index.hpp"

#include <algorithm>

namespace winnow::sightings {
namespace {

constexpr std::size_t most_under_a_key = 32;

}  // namespace

std::vector<std::int64_t> Keys::all() const {
  std::vector<std::int64_t> keys{text, link, near.any_text, near.any_employer, near.any_title};
  std::erase(keys, 0);
  return keys;
}

Keys keys_of(const Sighting& sighting) {
  return {sighting.text_key, sighting.link_key, sighting.likeness ? sighting.likeness_keys : LikenessKeys()};
}

const std::vector<std::int64_t>& Index::under(std::int64_t key) const {
  static const std::vector<std::int64_t> none;
  const auto found = vacancies.find(key);
  return found == vacancies.end() ? none : found->second;
}

std::int64_t Index::repeated(const Keys& keys, bool any_link) const {
  // A text has several vacancies only if a person has parted them, and then their links tell them apart.
  const auto& same_text = under(keys.text);
  const auto& linked = under(keys.link);
  const auto both = std::find_first_of(linked.rbegin(), linked.rend(), same_text.begin(), same_text.end());
  if (both != linked.rend()) return *both;
  return !same_text.empty() && (any_link || keys.link == 0) ? same_text.front() : 0;
}

// A page that lists several jobs may say that another has closed.
bool Index::may_close(const Sighting& sighting, std::int64_t vacancy) const {
  constexpr std::size_t pieces_of_a_posting = 10;
  const auto stored = likenesses.find(vacancy);
  if (stored == likenesses.end() || !sighting.likeness ||
      sighting.likeness->pieces.size() < pieces_of_a_posting)
    return true;
  const std::string& title = sighting.likeness->title.plain;
  return title.empty() || stored->second.pieces.empty() || title == stored->second.title.plain;
}

Index::Filing Index::closest(const Likeness& likeness, const Keys& keys) const {
  const auto& linked = under(keys.link);
  std::set<std::int64_t> candidates;
  for (const std::int64_t key : keys.all()) candidates.insert(under(key).begin(), under(key).end());
  Kinship best;
  std::int64_t chosen = 0;
  for (const std::int64_t candidate : candidates) {
    const auto stored = likenesses.find(candidate);
    if (stored == likenesses.end()) continue;
    // A link of many vacancies is a list, and says nothing.
    const bool shares_link = linked.size() <= 2 && std::ranges::count(linked, candidate) > 0;
    const Likeness& other = stored->second;
    if (shares_link && other.pieces.empty() && linked.size() == 1)
      return {candidate};  // Only a notice so far.
    if (const Kinship kinship = kinship_of(likeness, other, shares_link); kinship > best) {
      best = kinship;
      chosen = candidate;
    }
  }
  if (best.kind == Kinship::Kind::likely) return {0, chosen, best.shared};
  return {best.kind == Kinship::Kind::same ? chosen : 0};
}

Index::Filing Index::file(const Sighting& sighting, const Keys& keys, std::int64_t new_id) {
  Filing filing{sighting.vacancy != 0 ? sighting.vacancy : repeated(keys, true)};
  const bool closes_its_page = sighting.is_closed && under(keys.link).size() == 1 && !sighting.has_job &&
                               may_close(sighting, under(keys.link).front());
  // Its text may be what the site shows for every closed posting.
  if (closes_its_page && sighting.vacancy == 0) return {under(keys.link).front()};
  if (filing.vacancy == 0 && sighting.likeness) filing = closest(*sighting.likeness, keys);
  // Stored jobs are merged only when a person says so.
  if (sighting.has_job && sighting.vacancy == 0 && filing.vacancy != 0) filing = {0, filing.vacancy, 1};
  if (filing.vacancy == 0) filing.vacancy = new_id;
  const bool is_own_page = !sighting.is_closed && under(keys.link) == std::vector{filing.vacancy};
  for (const std::int64_t key : keys.all()) {
    auto& list = vacancies[key];
    if (std::ranges::count(list, filing.vacancy) == 0) list.push_back(filing.vacancy);
    if (list.size() > most_under_a_key) list.erase(list.begin());
  }
  if (!sighting.likeness) return filing;
  // Only its own page may change the text that others are measured by, or small steps could lead anywhere.
  Likeness& stored = likenesses[filing.vacancy];
  const Likeness before = stored;
  const bool is_teaser = 3 * sighting.likeness->pieces.size() < 2 * stored.pieces.size();
  if (stored.pieces.empty() || sighting.vacancy != 0 || (is_own_page && !is_teaser))
    stored = *sighting.likeness;
  if (stored.employer.empty())
    stored.employer = before.employer.empty() ? sighting.likeness->employer : before.employer;
  // Or a broad title would gather all its refinements, which differ among themselves.
  if (sighting.likeness->title.plain.size() > stored.title.plain.size())
    stored.title = sighting.likeness->title;
  if (stored != before) changed.insert(filing.vacancy);
  return filing;
}

std::vector<std::int64_t> Index::closed_by(const Sighting& notice, const Keys& keys, std::int64_t new_id) {
  if (notice.vacancy != 0) return {notice.vacancy};
  if (keys.link != 0 && under(keys.link).empty()) {
    vacancies[keys.link] = {new_id};
    likenesses[new_id];
  }
  std::vector<std::int64_t> found = under(keys.link != 0 ? keys.link : keys.near.any_text);
  if (keys.link != 0 && found.size() == 1 && may_close(notice, found.front())) return found;
  std::erase_if(found, [&](std::int64_t vacancy) {
    const auto stored = likenesses.find(vacancy);
    return stored == likenesses.end() || !notice.likeness ||
           stored->second.title.plain != notice.likeness->title.plain ||
           (keys.link == 0 && stored->second.employer != notice.likeness->employer);
  });
  // Without a link, nothing says which of an employer's teams it means.
  if (keys.link == 0 && found.size() > 1) found.clear();
  return found;
}

}  // namespace winnow::sightings
