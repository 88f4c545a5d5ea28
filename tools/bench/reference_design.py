"""The prompts and replies of the design that Winnow replaces: one call a posting, which types the
description out again, a second for skill tags, and one a company.

Whatever never changes is in the system message, so that a provider can cache all of it.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

Row = Mapping[str, Any]

COLUMNS = ("job_title", "salary", "location", "company", "experience", "education", "description")

POSTING, SKILLS, COMPANY = (
    (Path(__file__).parent / f"reference/prompts/{name}.txt").read_text(encoding="utf-8")
    for name in ("posting", "skills", "company")
)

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


def pool_list(pool: Iterable[Row]) -> str:
    return "\n".join(f"{skill['id']}:{skill['name']}" for skill in pool)


def skills_system(pool: Iterable[Row]) -> str:
    return SKILLS + pool_list(pool)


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
