"""The prompts and replies of the design that Winnow replaces: one call a posting, which types the
description out again, a second for skill tags, and one a company.

Whatever never changes is in the system message, so that a provider can cache all of it.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

Row = Mapping[str, Any]

COLUMNS = ("job_title", "salary", "location", "company", "experience", "education", "description")

POSTING = """你是招聘数据清洗助手。请清洗用户给出的岗位数据，只返回如下结构的JSON，不要其他内容：
{"valid":true,"title":"Java高级开发工程师","salary":"15-25K","education":2,"minExperience":3,\
"employmentType":0,"categoryId":12,"industryId":5,"description":"1. ...","requirement":"1. ...",\
"bonus":"1. ...","tags":["数据分析"],"skillTags":["Java"],"companyShortName":"字节跳动","cities":["北京"]}
valid：数据是否有效。
title：存在则保留，不存在则从description归纳。
salary：标准化为10-20K、20K或面议，无效或空则null。
education：0不限 1大专 2本科 3硕士 4博士。
minExperience：最低年限，不要求则0。
employmentType：0全职 1兼职，默认0。
categoryId：必选，从岗位分类中选最接近的。
industryId：仅当明确要求行业经验时，从行业中选最相似的，否则null。
description、requirement、bonus：分别提取岗位职责、任职要求、加分项，保持原文风格并格式化，无则空。
tags：核心职能标签，最多5个。
skillTags：技能关键词，最多8个。
companyShortName：简洁的公司简称，去掉地区、招聘后缀和括号内容。
cities：城市名列表，精确到市级。
"""

SKILLS = """从给定列表中选出与岗位匹配的技能标签，不允许自创，不限个数，不重复。只返回ID数组，如[1,3,7]。
"""

COMPANY = """你是企业信息助手。根据公司简称补充信息，只返回如下结构的JSON，不要其他内容：
{"valid":true,"name":"公司全称","city":"城市","companyType":"上市企业、独角兽、国企、民营企业、外资企业等",\
"industryId":5,"tags":["核心业务"],"summary":"100字以内","description":"500字以内","foundedYear":"2012",\
"address":"总部地址","scale":"1000-5000人","website":"官网","financingStage":"A轮",\
"latestValuation":"最新估值","news":["50字以内"]}
不认识该公司则valid为false，其他字段不返回。不确定的字段返回null，不要编造。industryId必须从行业中选择。
news最多3条，tags最多5个。字符串中不允许出现Tab、换行等控制字符。
"""

# Winnow's key for each of the design's.
COMPANY_KEYS = {
    "name": "name",
    "city": "city",
    "companyType": "type",
    "industryId": "industry",
    "tags": "tags",
    "summary": "summary",
    "description": "description",
    "foundedYear": "founded",
    "address": "address",
    "scale": "scale",
    "website": "website",
    "financingStage": "financing",
    "latestValuation": "valuation",
    "news": "news",
}


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def leaf_list(tree: Iterable[Row], level: int) -> str:
    """One "id:name(top/middle)" a line."""
    by_id = {entry["id"]: entry for entry in tree}

    def above(entry: Row) -> list[str]:
        parent = by_id.get(entry["parent_id"])
        return [*above(parent), parent["name"]] if parent else []

    leaves = (entry for entry in by_id.values() if entry["level"] == level)
    return "\n".join(f"{leaf['id']}:{leaf['name']}({'/'.join(above(leaf))})" for leaf in leaves)


def posting_system(categories: Iterable[Row], industries: Iterable[Row]) -> str:
    return f"{POSTING}岗位分类：\n{leaf_list(categories, 3)}\n行业：\n{leaf_list(industries, 2)}"


def posting_user(raw: Row) -> str:
    return "\n".join(f"{column}:{raw.get(column) or ''}" for column in COLUMNS)


def posting_reply(job: Row | None, short_name: str, cities: list[str]) -> str:
    """What the model would have to type to give this row of bg_job."""
    if job is None:
        return compact({"valid": False})
    return compact(
        {
            "valid": True,
            "title": job["title"],
            "salary": job["salary"],
            "education": job["education"],
            "minExperience": job["min_experience"],
            "employmentType": job["employment_type"],
            "categoryId": job["category_id"],
            "industryId": job["industry_id"],
            "description": job["description"] or "",
            "requirement": job["requirement"] or "",
            "bonus": job["bonus"] or "",
            "tags": json.loads(job["tags"] or "[]"),
            "skillTags": json.loads(job["skill_tags"] or "[]"),
            "companyShortName": short_name,
            "cities": [city.removesuffix("市") for city in cities],
        }
    )


def skills_system(pool: Iterable[Row]) -> str:
    return SKILLS + "\n".join(f"{skill['id']}:{skill['name']}" for skill in pool)


def skills_user(job: Row) -> str:
    return f"标题:{job['title']}\n职责:{job['description'] or ''}\n要求:{job['requirement'] or ''}"


def company_system(industries: Iterable[Row]) -> str:
    return f"{COMPANY}行业：\n{leaf_list(industries, 2)}"


def company_reply(answer: Row) -> str:
    if not answer["valid"]:
        return compact({"valid": False})
    return compact({"valid": True} | {theirs: answer.get(ours) for theirs, ours in COMPANY_KEYS.items()})


def result_of(reply: Row) -> dict[str, Any]:
    """A posting's reply under the names that `winnow eval` scores."""
    names = {
        "valid": "valid",
        "title": "title",
        "categoryId": "category",
        "employmentType": "employment_type",
        "description": "description",
        "requirement": "requirement",
        "companyShortName": "company_short_name",
        "cities": "cities",
    }

    def is_flat(value: object) -> bool:
        return not any(
            isinstance(item, dict | list) for item in (value if isinstance(value, list) else [value])
        )

    return {label: reply[key] for key, label in names.items() if key in reply and is_flat(reply[key])}
