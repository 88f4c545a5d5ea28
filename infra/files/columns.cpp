#include "infra/files/columns.hpp"

#include <fmt/format.h>

#include "domain/jobs/postings/resemblance.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::files {
namespace {

/// Each word for pay with each word for one end of a range: 最低月薪, 薪资下限, min_pay, salary_from.
std::string salary_limit_headers(std::string_view before, std::string_view after, std::string_view either) {
  std::vector<std::string> headers;
  for (const std::string pay : {"薪资", "工资", "薪酬", "薪水", "月薪", "年薪", "日薪", "时薪"}) {
    for (const auto word : text::split(before, '|')) headers.push_back(std::string(word) + pay);
    for (const auto word : text::split(after, '|')) headers.push_back(pay + std::string(word));
  }
  for (const std::string pay : {"salary", "pay", "wage", "amount", "薪资"}) {
    for (const auto word : text::split(either, '|'))
      headers.insert(headers.end(), {std::string(word) + pay, pay + std::string(word)});
  }
  return fmt::format("{}", fmt::join(headers, "|"));
}

}  // namespace

const std::vector<Column>& article_columns() {
  static const std::vector<Column> columns = {
      {"title", {"标题|文章标题|新闻标题|headline|article_title|news_title", "题目"}},
      {"content",
       {"正文|文章正文|新闻正文|正文内容|文章内容|新闻内容|微博正文|微博内容|article_content",
        "内容|body|text"}},
      {"url",
       {"文章链接|原文链接|新闻链接|原文地址|article_url|news_url", "链接|网址|链接地址|link", "source_url"}},
      {"site_id", {"站点id|网站id|站点编号"}},
      {"site_name", {"站点名称|网站名称|来源网站", "站点|网站", "来源"}},
      {"account", {"账号|帐号|账号名称|公众号|公众号名称|account_name"}},
      {"publish_time",
       {"发布时间|发表时间|发文时间|pub_time|published_at|published_time",
        "发布日期|发表日期|pub_date|publish_date"}},
      {"gather_time", {"采集时间|抓取时间|爬取时间|crawl_time|crawled_at|fetch_time|scraped_at"}},
      {"insert_time", {"入库时间"}},
      {"data_type", {"数据类型"}},
      {"collector_id", {"采集器|采集器id|采集程序|采集程序id|爬虫id"}},
      {"owner_id", {"负责人id", "负责人"}}};
  return columns;
}

const std::vector<Column>& posting_columns() {
  constexpr auto duties =
      "岗位职责|工作职责|职位职责|职责描述|工作内容|职责|responsibilities|responsibility|job_duty";
  constexpr auto requirements =
      "任职要求|岗位要求|职位要求|任职资格|工作要求|requirement|job_requirements|qualifications";
  static const std::vector<Column> columns = {
      {.name = "job_title",
       .aliases = {("职位名称|岗位名称|职位名|岗位名|招聘职位|招聘岗位|工作名称|"
                    "job_name|position_name|position_title"),
                   "职位|岗位|title|position", "标题|job",
                   "职位标题|岗位标题|招聘标题|工作岗位|職位名稱|職缺名稱|post_name|post_title|vacancy_name",
                   "職位|職稱|job_role"},
       .resembles = postings::resembles_title,
       .vague_aliases = {"name", "名称", "名字", "post", "role", "vacancy", "职务", "工种", "职业", "工作"}},
      {.name = "salary",
       .aliases = {("薪资|薪酬|工资|薪水|薪资范围|薪资待遇|薪酬范围|薪资水平|职位薪资|岗位薪资|"
                    "wage|job_salary|salary_range|salary_desc"),
                   "月薪|职位月薪|薪资解析|pay|compensation", "薪资原始|待遇", "年薪", "日薪", "时薪",
                   "薪資|薪金|工作待遇|provide_salary|salary_text"},
       .takes_unit = true},
      {.name = "location",
       .aliases =
           {"工作地点|工作城市|工作地区|工作地|job_location|work_location|work_city|job_city|workplace",
            "城市|所在城市|city|city_name", "地点|地区|所在地区|区位|job_area", "工作地址|区域|area|region",
            "地址|address",
            "工作位置|上班地点|办公地点|招聘城市|工作地點|locations|job_locations|work_locations",
            "城市名称|所在地|地點|cities|location_name|work_area|job_place",
            "上班地址|job_address|work_address"},
       .resembles = postings::resembles_place,
       .vague_aliases = {"位置", "地理位置", "省市", "place", "loc", "base", "site"}},
      {"company",
       {"公司全称|企业全称|company_full_name|com_fullname",
        "公司名称|企业名称|公司名|单位名称|招聘单位|用人单位|company_name",
        "公司|企业|招聘公司|employer|com_name", "公司简称|company_short_name|brand_name",
        "招聘企业|公司名稱|雇主|employer_name|corp_name|hiring_organization"}},
      {"experience",
       {"经验要求|工作经验|工作经验要求|work_experience|job_experience|experience_requirement",
        "工作年限|经验|work_year|work_years|work_exp", "年限|exp",
        "年限要求|工作經驗|experience_name|years_of_experience"}},
      {"education",
       {"学历要求|最低学历|education_requirement|education_level|job_education|job_degree",
        // The misspelling is a published crawler's.
        "学历|degree|diploma|diploma_requirement|diploma_requirment|job_academic", "教育程度|edu",
        "学历层次|學歷|學歷要求|degree_name|edu_level"}},
      {"description",
       {"职位描述|岗位描述|工作描述|job_description|job_desc|jd|description&requirement",
        "职位详情|岗位详情|招聘详情|job_detail|job_details|position_detail",
        "职位信息|职位介绍|岗位介绍|job_info|job_content", "職位描述|岗位说明|职位说明|post_description",
        "描述|详情|内容|正文|content|desc|detail", duties, requirements},
       true},
      {"detail_url",
       {("详情链接|职位链接|岗位链接|招聘链接|详情页|详情页链接|职位网址|"
         "job_url|job_link|job_links|position_url|detail_link"),
        "链接|网址|url|link", "source_url|href|页面url", "原文链接|招聘网址|post_url|apply_url"}},
      {"crawled_at",
       {"采集时间|抓取时间|爬取时间|crawl_time|gather_time|fetch_time|scraped_at",
        "采集日期|抓取日期|爬取日期|crawl_date|scrape_date", "created_at"}},
      {"posted_at",
       {"发布时间|publish_time|published_at|post_time|date_posted",
        "发布日期|publish_date|post_date|issue_date"}},
      {"source", {"来源网站|招聘网站|招聘平台|site_name", "来源|平台|platform"}},
      {"duties", {duties}},
      {"requirements", {requirements}},
      {"bonus",
       {"加分项|加分項|加分条件|优先条件|优先考虑|nice_to_have|preferred_qualifications|bonus_points",
        "加分|preferred"}},
      {.name = "salary_min",
       .aliases = {salary_limit_headers("最低|起始", "下限|最低|最小值", "min|minimum|low|lowest|from")},
       .takes_unit = true},
      {.name = "salary_max",
       .aliases = {salary_limit_headers("最高", "上限|最高|最大值", "max|maximum|high|highest|to")},
       .takes_unit = true},
      {"salary_period", {"薪资单位|工资单位|薪资周期|计薪方式|salary_unit|pay_period", "interval"}},
      {"salary_currency", {"币种|货币|薪资币种|currency"}}};
  return columns;
}

}  // namespace winnow::files
