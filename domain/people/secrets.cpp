#include "domain/people/secrets.hpp"

#include <sodium.h>

#include <array>

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/encoding.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::people {
namespace {

std::string argon2(std::string_view password) {
  text::start_sodium();
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str(hash.data(), password.data(), password.size(), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                        crypto_pwhash_MEMLIMIT_INTERACTIVE) != 0) {
    throw std::runtime_error("there is too little memory to hash a password");
  }
  return hash.data();
}

}  // namespace

std::string hash_password(std::string_view password) {
  if (text::char_count(password) < min_password_chars || password.size() > max_password_bytes) {
    throw wrong_value("password", {Code::bad_password, min_password_chars, max_password_bytes});
  }
  if (!text::is_valid_utf8(password)) throw UsageError("password: must be UTF-8, as browsers send it");
  return argon2(password);
}

bool is_password(const std::string& hash, std::string_view password) {
  if (password.empty() || password.size() > max_password_bytes) return false;
  if (hash.empty()) {
    argon2(password);
    return false;
  }
  text::start_sodium();
  return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

std::string new_secret() {
  text::start_sodium();
  std::string bytes(24, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  // The prefix lets secret scanners know it.
  return "wnw_" + text::hex(bytes);
}

std::string secret_digest(std::string_view secret) {
  return text::digest_of({"secret", secret});
}

}  // namespace winnow::people
