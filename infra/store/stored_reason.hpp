#pragma once

#include "domain/reasons/reason.hpp"

namespace winnow::store {

/// As JSON, so that it can be read in any language. Empty for no reason.
std::string stored_form(const Reason& reason);

/// It also takes the plain sentences that 0.1.0 stored.
Reason reason_in(const std::string& stored);

}  // namespace winnow::store
