#pragma once

#include <string_view>

namespace winnow::declared {

class Document;

/// What a bare $ and a bare ¥ stand for: an ISO 4217 code, or nothing where the record leaves that in doubt.
struct CurrencySigns {
  std::string_view dollar = "USD";
  std::string_view yen = "CNY";

  static CurrencySigns in(const Document& document);

  /// Anything but those two signs stands for itself.
  std::string_view code_of(std::string_view currency) const;
};

}  // namespace winnow::declared
