#include "domain/cluster/roster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/lists.hpp"
#include "domain/reasons/codes.hpp"

namespace winnow::cluster {

void Roster::on(const LinkOpened& opened) {
  links_[opened.link] = {opened};
}

void Roster::on(const LinkClosed& closed) {
  const auto link = links_.extract(closed.link);
  const auto wanted = addresses_to_dial();
  std::erase_if(failures_, [&](const auto& failure) { return !wanted.contains(failure.first); });
  if (!wanted.contains(closed.dialed)) return;
  const bool was_refused = link && !link.mapped().refusal.empty();
  failures_[closed.dialed] = was_refused ? LinkClosed{.reason = link.mapped().refusal} : closed;
}

void Roster::greet(Link& link, const Hello& hello) {
  if (hello.protocol == protocol_version) {
    link.hello = hello;
    return;
  }
  link.refusal = fmt::format(
      "{} speaks version {} of the cluster protocol, and this node version {}: upgrade {}", hello.name,
      hello.protocol, protocol_version, hello.protocol < protocol_version ? hello.name : "this node");
}

Roster::Link* Roster::find(LinkId link) {
  return find_in(links_, link);
}

std::vector<LinkId> Roster::links(bool (*test)(const Link&)) const {
  std::vector<LinkId> ids;
  for (const auto& [id, link] : links_) {
    if (link.hello && test(link)) ids.push_back(id);
  }
  return ids;
}

std::optional<LinkId> Roster::link_to(std::int64_t id) const {
  for (const auto& [number, link] : links_) {
    if (link.hello && link.hello->id == id && is_asked(link)) return number;
  }
  return std::nullopt;
}

std::set<std::string> Roster::addresses_to_dial() const {
  std::set<std::string> addresses(join_.begin(), join_.end());
  for (const Member& member : members_.nodes) {
    if (member.address != self_.address && !link_to(member.id)) addresses.insert(member.address);
  }
  return addresses;
}

std::vector<std::int64_t> Roster::seen_dead() const {
  std::vector<std::int64_t> dead;
  for (const Member& member : members_.nodes) {
    if (member.id == self_.id || link_to(member.id)) continue;
    const auto failure = failures_.find(member.address);
    const bool has_successor = member.address == self_.address || dialed_link(member.address) != nullptr;
    if (has_successor || (failure != failures_.end() && failure->second.is_gone)) dead.push_back(member.id);
  }
  return dead;
}

std::vector<Peer> Roster::peers() const {
  std::map<std::int64_t, Peer> known;
  for (const Member& member : members_.nodes) {
    const auto failure = failures_.find(member.address);
    const bool is_taken = member.address == self_.address || dialed_link(member.address) != nullptr;
    known[member.id] = {member.id, member.name, false, member.address,
                        is_taken                     ? "another node answers at its address"
                        : failure != failures_.end() ? failure->second.reason
                                                     : "connecting"};
  }
  for (const auto& [number, link] : links_) {
    if (!link.hello || !is_asked(link)) continue;
    known[link.hello->id] = {link.hello->id, link.hello->name, link.to_worker, link.address, "",
                             link.view,      link.reported_at};
  }
  known.erase(self_.id);
  std::vector<Peer> peers = values_of(std::move(known));
  std::ranges::stable_sort(peers, {}, [](const Peer& peer) { return std::tie(peer.is_worker, peer.name); });
  return peers;
}

Reason Roster::isolation() const {
  if (!links(is_asked).empty()) return {};
  Reason reasons;
  for (const auto& [address, failure] : failures_)
    reasons.append(Code::list, {Code::labelled, address, failure.reason});
  return reasons.empty() ? reasons : Reason(Code::no_node_answers, reasons);
}

const Roster::Link* Roster::dialed_link(const std::string& address) const {
  for (const auto& [number, link] : links_) {
    if (link.hello && link.is_dialed && link.address == address) return &link;
  }
  return nullptr;
}

}  // namespace winnow::cluster
