#pragma once

#include <string>
#include <string_view>

#include "domain/jobs/postings/posting.hpp"

namespace winnow {

/// Shortens a normalised name: 北京字节跳动科技有限公司上海分公司 gives 字节跳动. A short brand keeps
/// its trade (华信科技, 华信教育), so that namesakes stay apart.
CompanyName read_company_name(std::string name);

/// A short name that an engine offers, less any legal form; empty if it cannot be an employer's name.
std::string accepted_short_name(std::string_view offered);

/// Whether the full name bears the short one out: it only drops characters, and keeps the whole brand. A
/// brand that namesakes may share keeps its trade too. So 华为 is not short for 华信为民.
/// Only a long name, or one that opens with 中国, may be abbreviated, and not to a well-known brand of
/// others.
bool is_short_name_for(std::string_view short_name, std::string_view full_name);

/// Where a name says that the company is registered: 深圳 for 深圳市华信科技有限公司北京分公司. Empty for
/// nowhere.
std::string registered_place(std::string_view name);

/// A short name without its trade.
std::string_view brand_of(std::string_view short_name);

bool is_known_brand(std::string_view short_name);

}  // namespace winnow
