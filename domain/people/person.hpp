#pragma once

#include <boost/json/fwd.hpp>
#include <optional>

#include "domain/people/role.hpp"

namespace winnow::people {

/// A chat bot's address. The URL is as secret as the signing secret.
struct Chat {
  std::string kind;  ///< dingtalk, wecom, feishu, slack or webhook.
  std::string url;
  std::string secret;

  bool operator==(const Chat&) const = default;
};

struct Person {
  std::string name;  ///< To log in with. Records and data types name their owners by it.
  std::string display_name;
  Role role = Role::collector;
  std::string password_hash;  ///< Empty for someone who is only notified.
  std::string email;
  std::optional<Chat> chat;
  bool disabled = false;
  std::int64_t version = 0;

  bool can_log_in() const { return !disabled && !password_hash.empty(); }
};

/// The length of owner_id and collector_id.
constexpr std::size_t max_name_chars = 64;

/// Throws UsageError, naming `key`, unless the name is short, on one line and not padded.
void check_name(std::string_view key, std::string_view name);

/// Throws UsageError, which never repeats a secret.
void validate(const Person& person);

/// Without any secret.
boost::json::object to_json(const Person& person);

}  // namespace winnow::people
