#pragma once

#include <array>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/people/person.hpp"

namespace winnow::alerts {

enum class Channel { dingtalk, wecom, feishu, slack, webhook, email };
inline constexpr std::array<std::string_view, 6> channel_names{"dingtalk", "wecom",   "feishu",
                                                               "slack",    "webhook", "email"};

struct Address {
  Channel channel = Channel::webhook;
  std::string target;  ///< A mailbox, or a URL, which is a secret.
  std::string secret;

  /// The same for everyone who shares it, and safe to store.
  std::string key() const;
};

/// A service's own limits, with room to spare.
struct ChannelLimits {
  std::size_t text_bytes;
  std::int64_t gap_ms;  ///< Between two messages.
};

ChannelLimits limits_of(Channel channel);

/// Such as "chat:wang", "mail:wang" or "channel:ops". Notices are stored under these, and not under
/// addresses, so they hold no secret and follow a corrected address.
using Routes = std::set<std::string>;

/// Everyone who can be reached.
class AddressBook {
 public:
  AddressBook(std::span<const people::Person> people, const std::map<std::string, Address>& channels,
              bool can_mail);

  const Address* find(const std::string& route) const;

  Routes of_person(const std::string& name) const;

  /// Those from the settings.
  const Routes& channels() const { return channels_; }

  /// Those, and the routes of operators and admins.
  const Routes& operators() const { return operators_; }

 private:
  std::map<std::string, Address> addresses_;
  Routes channels_;
  Routes operators_;
};

}  // namespace winnow::alerts
