#include "domain/alerts/address.hpp"

#include <algorithm>

#include "domain/lists.hpp"
#include "domain/text/digest.hpp"

namespace winnow::alerts {

std::string Address::key() const {
  return text::digest_of({target, secret});
}

ChannelLimits limits_of(Channel channel) {
  constexpr auto limits = std::to_array<ChannelLimits>({
      {8'000, 3'500},   // DingTalk: 20 messages a minute, or it blocks the bot.
      {2'048, 3'500},   // WeCom: 20 a minute.
      {8'000, 1'000},   // Feishu: 100 a minute, and a body of 20 KB after JSON's escapes.
      {4'000, 1'100},   // Slack: one a second.
      {32'000, 100},    // A plain webhook.
      {32'000, 1'000},  // E-mail.
  });
  return limits.at(static_cast<std::size_t>(channel));
}

AddressBook::AddressBook(std::span<const people::Person> people,
                         const std::map<std::string, Address>& channels, bool can_mail) {
  for (const auto& [name, address] : channels) {
    addresses_["channel:" + name] = address;
    channels_.insert("channel:" + name);
  }
  operators_ = channels_;
  for (const people::Person& person : people) {
    if (person.disabled) continue;
    if (can_mail && !person.email.empty()) addresses_["mail:" + person.name] = {Channel::email, person.email};
    if (person.chat) {
      const auto kind = std::ranges::find(channel_names, person.chat->kind) - channel_names.begin();
      addresses_["chat:" + person.name] = {static_cast<Channel>(kind), person.chat->url, person.chat->secret};
    }
    if (person.role >= people::Role::operator_) operators_.merge(of_person(person.name));
  }
}

const Address* AddressBook::find(const std::string& route) const {
  return find_in(addresses_, route);
}

Routes AddressBook::of_person(const std::string& name) const {
  Routes routes{"chat:" + name, "mail:" + name};
  std::erase_if(routes, [&](const std::string& route) { return !addresses_.contains(route); });
  return routes;
}

}  // namespace winnow::alerts
