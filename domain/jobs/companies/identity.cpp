#include "domain/jobs/companies/identity.hpp"

#include <algorithm>

#include "domain/jobs/companies/company.hpp"
#include "domain/jobs/companies/short_name.hpp"
#include "domain/text/utf8.hpp"

namespace winnow {

bool is_registered_name(std::string_view name) {
  return text::contains(name, "有限") || text::contains(name, "股份公司");
}

std::string without_branch(const std::string& name) {
  constexpr std::string_view company = "公司";
  const std::size_t end = name.find(company);
  return end == std::string::npos ? name : name.substr(0, end + company.size());
}

bool share_a_brand(const std::string& one, const std::string& other) {
  const std::string short_one = company_key(read_company_name(one).short_name);
  const std::string short_other = company_key(read_company_name(other).short_name);
  if (short_one.empty() || short_other.empty()) return false;
  const auto is_in = [](std::string_view part, const std::string& name) {
    return text::char_count(part) >= 2 && text::contains(company_key(name), part);
  };
  // Two registered names that differ in their trade are two companies.
  if (is_registered_name(one) && is_registered_name(other))
    return short_one == short_other && !is_namesake(one, {&other, 1});
  if (!is_registered_name(one) && !is_registered_name(other)) {
    const auto is_its_brand = [](const std::string& brand, const std::string& name) {
      return brand_of(name) == brand;
    };
    return short_one == short_other || is_its_brand(short_one, short_other) ||
           is_its_brand(short_other, short_one);
  }
  if (is_in(short_one, other) || is_in(short_other, one)) return true;
  // 科百科技 for 北京科百宏业科技有限公司.
  const std::string_view brand = brand_of(is_registered_name(one) ? short_other : short_one);
  const std::string& longer = is_registered_name(one) ? short_one : short_other;
  return text::char_count(brand) >= 2 && brand != "中国" && longer.starts_with(brand);
}

bool is_namesake(const std::string& name, std::span<const std::string> names) {
  const auto has_a_home = [](const std::string& each) {
    return is_registered_name(each) || !registered_place(each).empty();
  };
  if (!has_a_home(name) || is_known_brand(read_company_name(name).short_name)) return false;
  const std::string place = registered_place(name);
  return std::ranges::any_of(names, has_a_home) && std::ranges::none_of(names, [&](const std::string& other) {
           return has_a_home(other) && registered_place(other) == place;
         });
}

std::string distinct_short_name(const CompanyName& name) {
  const std::string place = registered_place(name.raw);
  if (!place.empty() && !name.short_name.starts_with(place))
    return std::string(text::first_chars(place + name.short_name, job_limits::company_name));
  return without_branch(name.raw);
}

std::vector<std::string> related_short_names(const CompanyName& name) {
  if (name.anonymous) return {};
  const std::string brand(brand_of(name.short_name));
  if (brand != name.short_name)
    return text::char_count(brand) >= 2 ? std::vector{brand} : std::vector<std::string>();
  if (is_registered_name(name.raw)) return {};
  return {brand + "科技", brand + "网络", brand + "信息", brand + "软件", brand + "技术", brand + "智能"};
}

}  // namespace winnow
