#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/jobs/postings/posting.hpp"

// Whether two crawled names are one employer. In doubt they are two.
namespace winnow {

bool is_registered_name(std::string_view name);

/// A registered name up to its 公司.
std::string without_branch(const std::string& name);

/// Loosely, for two postings that agree in all else.
bool share_a_brand(const std::string& one, const std::string& other);

/// Whether a name is another employer's than the company with these crawled names, whose short name it
/// shares: it is registered in another place, and no well-known brand.
bool is_namesake(const std::string& name, std::span<const std::string> names);

/// The short name that tells it from a namesake: 深圳华信科技.
std::string distinct_short_name(const CompanyName& name);

/// Short names that the same employer may have: 广联达 for 广联达科技, and the other way round.
std::vector<std::string> related_short_names(const CompanyName& name);

}  // namespace winnow
