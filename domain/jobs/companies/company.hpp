#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace winnow {

/// bg_company.status
enum class CompanyStatus { incomplete = 0, complete = 1, disabled = 2, in_progress = 3, unknown = 4 };

/// What a model is told of a company, so that it does not describe a namesake. The last two may be empty.
struct CompanyClues {
  std::string short_name;
  std::string registered_name;
  std::string city;  ///< Of one of its jobs.
};

/// What a model knows of a company, within every limit of bg_company. Empty means unknown.
struct CompanyProfile {
  std::string name;
  std::string region_code;
  std::string company_type;
  std::optional<std::int64_t> industry_id;
  std::vector<std::string> tags;
  std::string summary;
  std::string description;
  std::string founded_year;
  std::string address;
  std::string scale;
  std::string website;
  std::string financing_stage;
  std::string latest_valuation;
  std::vector<std::string> news;
};

/// In characters, or entries for the two lists.
namespace company_limits {
constexpr std::size_t name = 200;  // Also address and website.
constexpr std::size_t label = 50;  // Type, scale, financing stage, valuation, and each tag.
constexpr std::size_t summary = 100;
constexpr std::size_t description = 500;
constexpr std::size_t tags = 5;
constexpr std::size_t news = 3;
constexpr std::size_t news_item = 50;
}  // namespace company_limits

/// Equal for names that differ only in width, letter case or white space.
std::string company_key(std::string_view name);

/// Whether the name stands for an employer that is not disclosed.
bool is_anonymous_company(std::string_view name);

/// Whether it is a whole http or https URL.
bool is_web_address(std::string_view value);

/// The four digits of a year such as "2015年3月", or else empty.
std::string year_in(std::string_view value);

}  // namespace winnow
