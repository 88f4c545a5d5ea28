#pragma once

#include <string>
#include <string_view>

namespace winnow::people {

constexpr std::size_t min_password_chars = 10;
constexpr std::size_t max_password_bytes = 1'024;

/// Argon2id, which takes 64 MB and about a tenth of a second. Throws UsageError for a password of the wrong
/// length.
std::string hash_password(std::string_view password);

/// Takes as long for an empty hash, so that the time does not tell who exists.
bool is_password(const std::string& hash, std::string_view password);

/// 192 random bits, for a token, a session or the set-up link.
std::string new_secret();

/// What is stored in a secret's place.
std::string secret_digest(std::string_view secret);

}  // namespace winnow::people
