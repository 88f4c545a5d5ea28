#include "domain/text/digest.hpp"

#include <sodium.h>

#include <array>
#include <span>
#include <stdexcept>

namespace winnow::text {
namespace {

constexpr std::size_t digest_bytes = 16;

std::string hex_of(std::span<const unsigned char> raw) {
  std::array<char, digest_bytes * 2 + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), raw.data(), raw.size());
}

}  // namespace

struct Digest::State {
  crypto_generichash_state hash;
};

Digest::Digest() : state_(std::make_unique<State>()) {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium did not start");
  crypto_generichash_init(&state_->hash, nullptr, 0, digest_bytes);
}

Digest::~Digest() = default;

void Digest::add(std::string_view bytes) {
  crypto_generichash_update(&state_->hash, reinterpret_cast<const unsigned char*>(bytes.data()),
                            bytes.size());
}

std::string Digest::finish() {
  std::array<unsigned char, digest_bytes> raw{};
  crypto_generichash_final(&state_->hash, raw.data(), raw.size());
  return hex_of(raw);
}

std::string digest_of(std::initializer_list<std::string_view> parts) {
  Digest digest;
  for (const std::string_view part : parts) {
    digest.add(std::to_string(part.size()) + ':');
    digest.add(part);
  }
  return digest.finish();
}

std::string checksum_of(std::string_view bytes) {
  constexpr std::array<unsigned char, crypto_shorthash_KEYBYTES> key{};
  std::array<unsigned char, crypto_shorthash_BYTES> raw{};
  crypto_shorthash(raw.data(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                   key.data());
  return hex_of(std::span(raw).first(4));
}

}  // namespace winnow::text
