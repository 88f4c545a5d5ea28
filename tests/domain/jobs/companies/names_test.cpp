#include <catch2/catch.hpp>

#include "domain/jobs/companies/company.hpp"
#include "domain/jobs/companies/identity.hpp"
#include "domain/jobs/companies/short_name.hpp"

using namespace winnow;

TEST_CASE("a key ignores width, case and white space, and nothing else") {
  CHECK(company_key("Ａｃｍｅ （中国）\u3000Ltd") == company_key("acme(中国)LTD"));
  CHECK(company_key("𠮷田商店") != company_key("吉田商店"));
  CHECK(company_key("Acme-1") != company_key("Acme1"));
}

TEST_CASE("a description of an employer is no name") {
  for (const char* name : {"某大型券商", "深圳某科技有限公司", "知名外资企业", "世界500强公司", "保密",
                           "***有限公司", "Confidential"}) {
    CAPTURE(name);
    CHECK(is_anonymous_company(name));
    CHECK(read_company_name(name).short_name == name);
  }
  for (const char* name : {"青禾保密技术有限公司", "一家人食品有限公司", "大型机床厂", "云帆物流", ""}) {
    CAPTURE(name);
    CHECK_FALSE(is_anonymous_company(name));
  }
}

TEST_CASE("a short name drops place, legal form, branch and recruiting words") {
  const auto [raw, expected] = GENERATE(table<std::string, std::string>({
      {"北京字节跳动科技有限公司", "字节跳动"},
      {"中国平安保险（集团）股份有限公司", "中国平安"},
      {"腾讯科技(深圳)有限公司", "腾讯"},
      {"阿里巴巴（中国）网络技术有限公司", "阿里巴巴"},
      {"江苏省苏州市云帆物流有限责任公司南京分公司", "云帆物流"},
      {"云帆物流杭州分公司", "云帆物流"},
      {"云帆物流招聘", "云帆物流"},
      {"【急招】云帆物流", "云帆物流"},
      {"广州青禾信息科技有限公司", "青禾信息"},
      {"宁德时代新能源科技股份有限公司", "宁德时代新能源"},
      {"Larkfield Foods (Suzhou) Co., Ltd.", "Larkfield Foods"},
      {"上海银行股份有限公司", "上海银行"},
      {"中国联合网络通信有限公司广州市分公司", "中国联通"},
      {"北京三快在线科技有限公司", "美团"},
      {"拼多多集团-PDD", "拼多多"},
      {"云帆物流-华东事业部", "云帆物流"},
      {"云帆物流集团市场部", "云帆物流"},
      {"腾讯微信事业群", "腾讯"},
      {"青禾信息科技南京有限公司", "青禾信息"},
      {"北京中科云瑞大数据科技有限公司", "中科云瑞大数据"},
      {"成都市第七人民医院", "成都市第七人民医院"},
  }));
  CHECK(read_company_name(raw).short_name == expected);
  CHECK(read_company_name(expected).short_name == expected);
}

TEST_CASE("different employers keep different short names") {
  const auto [one, other] = GENERATE(table<std::string, std::string>({
      {"北京青禾科技有限公司", "北京青禾教育咨询有限公司"},
      {"青禾集团有限公司", "青禾控股有限公司"},
      {"北京农村商业银行股份有限公司", "上海农村商业银行股份有限公司"},
      {"成都轨道交通集团有限公司", "重庆轨道交通（集团）有限公司"},
      {"中国电子科技集团有限公司", "中国电子信息产业集团有限公司"},
      {"中国平安人寿保险股份有限公司", "中国平安财产保险股份有限公司"},
      {"南京大学", "武汉大学"},
  }));
  CHECK(read_company_name(one).short_name != read_company_name(other).short_name);
}

TEST_CASE("a name with its place in brackets opens with no other") {
  CHECK(read_company_name("大同航（北京）网络科技有限公司").short_name == "大同航网络");
}

TEST_CASE("namesakes are registered in different places, and are no well-known brand") {
  const auto [name, known, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"深圳市华信科技有限公司", "北京华信科技有限公司", "深圳华信科技"},
      {"华信科技（成都）有限公司", "北京华信科技有限公司", "成都华信科技"},
      {"华信科技股份有限公司上海分公司", "北京华信科技有限公司", "华信科技股份有限公司"},
      {"北京华信科技股份有限公司深圳分公司", "北京华信科技有限公司", ""},
      {"华信科技（北京）有限公司", "北京市华信科技有限公司", ""},
      {"华信科技", "北京华信科技有限公司", ""},
      {"北京华信科技有限公司", "华信科技", ""},
      {"腾讯科技（北京）有限公司", "腾讯科技（深圳）有限公司", ""},
  }));
  CAPTURE(name, known);
  CHECK((is_namesake(name, std::array{known}) ? distinct_short_name(read_company_name(name)) : "") ==
        expected);
}

TEST_CASE("a long name may be abbreviated, but not to another's brand") {
  CHECK(is_short_name_for("中国联通", "中国联合网络通信有限公司"));
  CHECK(is_short_name_for("中国能建", "中国能源建设集团有限公司"));
  CHECK(is_short_name_for("中核建", "中国核工业建设股份有限公司"));
  CHECK_FALSE(is_short_name_for("中国联通", "中国联合通用航空有限公司"));
  CHECK_FALSE(is_short_name_for("中国能源", "中国能源建设集团有限公司"));
  CHECK_FALSE(is_short_name_for("华为", "北京华信为民科技有限公司"));
}
