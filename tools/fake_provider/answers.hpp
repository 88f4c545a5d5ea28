#pragma once

#include <string>
#include <string_view>

#include "tools/fake_provider/opinions.hpp"

namespace winnow::fake {

/// The message content that a careful model would send, worked out from the request alone. Deterministic
/// and safe to call from many threads. A request that is neither Winnow's nor the reference design's gets a
/// small JSON object.
///
/// Winnow's requests are answered with {"answers":[...]}, one object a member, each with its "id", so
/// that a fault can drop, repeat or swap members.
std::string answer(std::string_view system, std::string_view user, Care care = Care::careful);

}  // namespace winnow::fake
