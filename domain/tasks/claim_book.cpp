#include "domain/tasks/claim_book.hpp"

#include <algorithm>

namespace winnow {

std::size_t ClaimBook::credit(TaskKind kind) const {
  const auto room = [](std::size_t limit, std::size_t used) { return limit - std::min(limit, used); };
  const std::size_t group = group_limit(crashes_.empty() ? 0 : *crashes_.rbegin());
  return std::min(room(capacity_[kind], in_flight(kind)), room(group, in_flight()));
}

void ClaimBook::add(const Claim& claim, std::size_t bytes) {
  auto& claims = claims_[claim.kind];
  if (const auto older = claims.find(claim.subject); older != claims.end())
    remove(Claim(older->second.claim));
  claims.emplace(claim.subject, Entry{claim, bytes});
  bytes_[claim.kind] += bytes;
  crashes_.insert(claim.crashes);
}

bool ClaimBook::remove(const Claim& claim) {
  auto& claims = claims_[claim.kind];
  const auto found = claims.find(claim.subject);
  if (found == claims.end() || found->second.claim.token != claim.token) return false;
  crashes_.erase(crashes_.find(found->second.claim.crashes));
  bytes_[claim.kind] -= found->second.bytes;
  claims.erase(found);
  return true;
}

std::vector<Claim> ClaimBook::overdue(std::chrono::steady_clock::time_point time) const {
  std::vector<Claim> late;
  for (const auto& claims : claims_) {
    for (const auto& [subject, entry] : claims) {
      if (entry.claim.deadline < time) late.push_back(entry.claim);
    }
  }
  return late;
}

}  // namespace winnow
