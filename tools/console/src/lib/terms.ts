import { t } from "./preferences";

/** The API's keys and values that people see. */
const terms: Record<string, [english: string, chinese: string]> = {
  // Actions, verdicts and states
  fix: ["Fix", "修复"],
  flag: ["Flag", "标记"],
  quarantine: ["Quarantine", "隔离"],
  park: ["Park", "搁置"],
  pass: ["Pass", "通过"],
  fixed: ["Fixed", "已修复"],
  flagged: ["Flagged", "已标记"],
  quarantined: ["Quarantined", "已隔离"],
  duplicate: ["Duplicate", "重复"],
  duplicates: ["Duplicates", "重复"],
  open: ["Open", "待处理"],
  checking: ["Checking", "校验中"],
  resolved: ["Resolved", "已解决"],
  dismissed: ["Dismissed", "已忽略"],
  over: ["Over", "已恢复"],
  lapsed: ["Lapsed", "已过期"],
  waiting: ["Waiting", "待清洗"],
  in_progress: ["In progress", "处理中"],
  written: ["Written", "已入库"],
  discarded: ["Discarded", "已丢弃"],
  parked: ["Parked", "已搁置"],
  invalid: ["Invalid", "无效"],
  incomplete: ["Incomplete", "待补全"],
  complete: ["Complete", "已补全"],
  disabled: ["Disabled", "已停用"],
  unlisted: ["Unlisted", "已下架"],
  unknown: ["Unknown", "未知"],
  builtin: ["Built-in extractor", "内置抽取器"],
  model: ["Model", "模型"],
  // Roles
  admin: ["Admin", "管理员"],
  operator: ["Operator", "运维"],
  collector: ["Collector", "采集人员"],
  crawler: ["Crawler", "爬虫"],
  // Things
  type: ["Data type", "数据类型"],
  rule: ["Rule", "规则"],
  source: ["Source", "来源"],
  push_interface: ["Push interface", "推送接口"],
  rule_base: ["Rule base", "规则库"],
  person: ["Person", "人员"],
  site: ["Site", "站点"],
  token: ["Token", "令牌"],
  anomaly: ["Anomaly", "异常"],
  posting: ["Posting", "岗位"],
  job: ["Job", "职位"],
  company: ["Company", "公司"],
  skills: ["Skill tags", "技能标签"],
  record: ["Record", "记录"],
  push: ["Push", "推送"],
  state: ["State", "状态"],
  action: ["Action", "动作"],
  role: ["Role", "角色"],
  name: ["Name", "名称"],
  field: ["Field", "字段"],
  fields: ["Fields", "字段"],
  // Kinds of rule
  kind_1: ["Non-empty", "非空校验"],
  kind_2: ["Quality", "质量校验"],
  kind_3: ["Cleaning", "数据清洗"],
  kind_4: ["De-duplication", "二次排重"],
  // Changes
  add: ["Add", "新增"],
  edit: ["Edit", "编辑"],
  delete: ["Delete", "删除"],
  save: ["Save", "保存"],
  check: ["Check again", "重新校验"],
  dismiss: ["Dismiss", "忽略"],
  merge: ["Merge", "合并"],
  retry: ["Retry", "重试"],
  reprocess: ["Reprocess", "重新清洗"],
  // Sources
  day_first: ["Day first", "日/月/年"],
  month_first: ["Month first", "月/日/年"],
  year_first: ["Year first", "年/月/日"],
  hour: ["Hour", "小时"],
  day: ["Day", "天"],
  week: ["Week", "周"],
  month: ["Month", "月"],
  year: ["Year", "年"],
  // Chats
  dingtalk: ["DingTalk", "钉钉"],
  wecom: ["WeCom", "企业微信"],
  feishu: ["Feishu", "飞书"],
  slack: ["Slack", "Slack"],
  webhook: ["Webhook", "Webhook"],
  // Jobs and companies
  title: ["Title", "标题"],
  salary: ["Salary", "薪资"],
  cities: ["Cities", "城市"],
  education: ["Education", "学历"],
  min_experience: ["Years of experience", "经验年限"],
  employment_type: ["Employment", "工作性质"],
  category: ["Category", "职位分类"],
  industry: ["Industry", "行业"],
  tags: ["Tags", "标签"],
  skill_tags: ["Skills", "技能"],
  pool_skills: ["Skill tags", "技能标签"],
  description: ["Description", "描述"],
  requirement: ["Requirements", "任职要求"],
  bonus: ["Nice to have", "加分项"],
  source_url: ["Link", "链接"],
  short_name: ["Short name", "简称"],
  region_code: ["Region", "地区"],
  company_type: ["Kind of company", "企业类型"],
  summary: ["Summary", "简介"],
  founded_year: ["Founded", "成立年份"],
  address: ["Address", "地址"],
  scale: ["Size", "规模"],
  website: ["Website", "官网"],
  financing_stage: ["Financing", "融资阶段"],
  latest_valuation: ["Valuation", "最新估值"],
  news: ["News", "动态"],
  logo_url: ["Logo", "Logo"],
  // Anomalies
  exe_title: ["Title", "标题"],
  exe_url: ["Link", "链接"],
  exe_domain: ["Domain", "域名"],
  exe_group_id: ["Type number", "数据类型编号"],
  exe_index_type: ["Index", "索引类型"],
  exe_ptime: ["Published", "发布时间"],
  exe_gather_time: ["Gathered", "采集时间"],
  exe_check_time: ["Checked", "校验时间"],
  exe_rule_id: ["Rule", "异常规则"],
  exe_crawler_id: ["Person", "采集人员"],
  exe_gather_id: ["Collector", "采集器"],
};

/** An unknown key stands for itself. */
export function term(key: string): string {
  const known = Object.hasOwn(terms, key) ? terms[key] : undefined;
  return known ? t(...known) : key;
}

export type Option = [value: string | number, label: string];

export const termOptions = (...keys: string[]) => keys.map((key): Option => [key, term(key)]);

export const plainOptions = (names: string[]) => names.map((name): Option => [name, name]);

/** "Any" or "none", at the head of a list. */
export const noOption = (label = "—"): Option => ["", label];
