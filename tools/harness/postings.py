"""Postings to feed Winnow with, and the check that each came out exactly once."""

import itertools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from harness.database import Database

Posting = dict[str, Any]


def made_up(count: int, start: int = 0) -> list[Posting]:
    """Small, distinct postings of seven employers."""
    return [
        {
            "job_title": "Java开发工程师",
            "salary": "15-25K",
            "location": "杭州-滨江区",
            "company": f"杭州澄江{'甲乙丙丁戊己庚'[number % 7]}科技有限公司",
            "description": f"岗位职责：1、负责第{number}号订单服务的开发；2、优化MySQL查询。"
            "任职要求：1、本科及以上学历；2、熟悉Java和Spring Boot。",
            "detail_url": f"https://jobs.example.com/{number}",
        }
        for number in range(start, start + count)
    ]


def crawled(data: Path) -> list[Posting]:
    """The real postings in a data folder, without what their sites said of them."""
    rows = []
    for path in sorted((data / "postings").glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            rows += [
                {key: value for key, value in json.loads(line).items() if key != "site"} for line in lines
            ]
    return rows


def distinct(postings: Sequence[Posting], count: int) -> Iterator[Posting]:
    """Repeats the postings, changing each copy so that no stored answer fits it."""
    for number, posting in zip(range(count), itertools.cycle(postings)):
        yield posting | {"job_title": f"{posting['job_title'] or ''}（编号{number}）"}


def as_lines(postings: Sequence[Posting]) -> str:
    return "".join(json.dumps(posting, ensure_ascii=False) + "\n" for posting in postings)


def write_lines(path: Path, postings: Iterator[Posting]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(as_lines([posting]) for posting in postings)
    return path


def insert(database: Database, postings: Sequence[Posting]) -> None:
    """As a crawler does."""
    columns = list(postings[0])
    database.execute_many(
        f"INSERT INTO app_job_data ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})",
        [[posting[column] for column in columns] for posting in postings],
    )


def statuses(database: Database) -> dict[int, int]:
    return dict(database.query("SELECT clean_status, COUNT(*) FROM app_job_data GROUP BY clean_status"))


def written(database: Database) -> int:
    return statuses(database).get(2, 0)


def asked_twice(database: Database) -> int:
    """Rows that were in more than one call of a kind, by the ledger."""
    repeats = "SELECT 1 FROM winnow_call_row GROUP BY kind, subject_id HAVING COUNT(*) > 1"
    return database.count(f"({repeats}) d")


def faults(database: Database) -> dict[str, int]:
    """What is wrong after a finished run, read from the tables alone. Empty if nothing is."""
    checks = {
        "stuck": "app_job_data WHERE clean_status IN (0, 1) AND is_valid = 1",
        "parked": "app_job_data WHERE clean_status = 4",
        "lost": "app_job_data r WHERE clean_status = 2 AND NOT EXISTS"
        " (SELECT 1 FROM bg_job j WHERE j.source_id = r.id) AND NOT EXISTS"
        " (SELECT 1 FROM winnow_posting p JOIN bg_job j ON j.id = p.job_id WHERE p.source_id = r.id)",
        "doubled": "(SELECT source_id FROM bg_job GROUP BY source_id HAVING COUNT(*) > 1) d",
        "written but not marked": "bg_job j JOIN app_job_data r ON r.id = j.source_id"
        " WHERE clean_status <> 2",
        "doubled companies": "(SELECT short_name FROM bg_company GROUP BY short_name HAVING COUNT(*) > 1) d",
        "stuck companies": "bg_company WHERE status = 3",
        "stray regions": "bg_job_region_relation r WHERE NOT EXISTS"
        " (SELECT 1 FROM bg_job j WHERE j.id = r.job_id)",
        "tasks left": "winnow_task WHERE waits_on IS NULL OR waits_on <> 'name'",
    }
    # In one statement, so that all are of the same moment.
    [counts] = database.query(
        "SELECT " + ", ".join(f"(SELECT COUNT(*) FROM {rows})" for rows in checks.values())
    )
    return {name: count for name, count in zip(checks, counts, strict=True) if count}
