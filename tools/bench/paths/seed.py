"""A small database made by a real run, with 5,000 categories and 500 rules."""

import json
import random
from typing import Any

from harness import postings
from harness.programs import Winnow

ROWS = 2_000  # Of postings, and of broken records.
CATEGORIES = 5_000
RULES = 500
SITES = 2_000
BIG_COMPANY = "万象"  # It has every hundredth posting.
FAULTS: list[dict[str, str]] = [{"title": ""}, {"publish_time": "soon"}, {"title": "锟斤拷锟斤拷锟斤拷"}]


def word(chance: random.Random, length: int = 3) -> str:
    return "".join(chr(chance.randrange(0x4E00, 0x6E00)) for _ in range(length))


def posting(number: int, chance: random.Random) -> postings.Posting:
    """Short, so that millions fit on a disk. One in forty is discarded."""
    company = BIG_COMPANY if number % 100 == 0 else word(random.Random(number % 100))
    return {
        "job_title": chance.choice(("会计", "Java工程师", "销售", "仓管员", "司机", "UI设计")),
        "salary": f"{chance.randint(5, 14)}-{chance.randint(15, 40)}K",
        "location": chance.choice(("杭州", "北京", "成都", "武汉")),
        "company": f"{company}有限公司",
        "description": "面议" if number % 40 == 7 else f"职责：维护ERP-{number:04}。要求：会用Excel、SQL。",
        "detail_url": f"https://j.example/{number}",
    }


def broken_record(number: int, chance: random.Random) -> dict[str, Any]:
    site = int(SITES * chance.random() ** 2)
    return {
        "data_type": chance.choice(("news", "forum", "blog", "video")),
        "title": "地铁开通",
        "content": "地铁今天开通。",
        "url": f"https://s{site}.example/{number}",
        "site_id": site,
        "site_name": "示例",
        "publish_time": "2024-05-02 08:00:00",
        "gather_time": "2024-05-02 09:00:00",
        "collector_id": f"spider-{site % 200}",
        "owner_id": f"person-{site % 20}",
    } | chance.choice(FAULTS)


def rule(number: int, chance: random.Random) -> dict[str, Any]:
    words = [word(chance) for _ in range(20)]
    checks: list[dict[str, Any]] = [
        {"check": "contains", "keywords": words, "action": "flag"},
        {"check": "delete_keyword", "keywords": words},
        {"check": "delete_line", "patterns": [f"{words[0]}.{{0,20}}{words[1]}\\d+"]},
        {"check": "max_length", "limit": 500_000 + number},
    ]
    for_postings = {"types": ["job"], "fields": ["description"]}
    place = for_postings if number % 5 == 0 else {"types": ["news", "blog"], "fields": ["title", "content"]}
    return {"id": f"own-{number}", **place, **checks[number % len(checks)]}


def add_categories(winnow: Winnow, chance: random.Random) -> None:
    categories = winnow.json_lines("dict", "export", "categories")
    skills = winnow.run("dict", "export", "skills").stdout
    parents = [entry["id"] for entry in categories if entry["level"] == 2]
    first = max(entry["id"] for entry in categories) + 1
    categories += [
        {"id": first + number, "name": word(chance) + "专员", "parent_id": chance.choice(parents), "level": 3}
        for number in range(CATEGORIES - len(categories))
    ]
    winnow.run("dict", "import", "categories", winnow.write("own.jsonl", postings.as_lines(categories)))
    winnow.run("dict", "import", "skills", winnow.write("own.jsonl", skills))


def make(winnow: Winnow) -> None:
    chance = random.Random(1)
    winnow.run("migrate")
    add_categories(winnow, chance)
    rules = {"extends": "default", "rules": [rule(number, chance) for number in range(RULES)]}
    winnow.run("rules", "import", winnow.write("rules.yaml", json.dumps(rules, ensure_ascii=False)))
    for make_row, options in ((posting, ()), (broken_record, ("--mixed",))):
        lines = postings.as_lines([make_row(number, chance) for number in range(ROWS)])
        winnow.run("import", winnow.write("seed.jsonl", lines), *options)
        winnow.run("run", "--until-idle")
