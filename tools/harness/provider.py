"""Steering the fake provider, and work for it to do."""

import json
import urllib.request
from typing import Any

from harness.programs import FakeProvider, Winnow

EMPLOYERS = ("澄江", "远帆", "青禾")
TRADES = ("会计", "仓库管理员", "销售经理", "Java开发工程师", "行政专员")


def control(provider: FakeProvider, **changes: object) -> dict[str, Any]:
    """Changes the provider's behaviour, and gives its counters."""
    request = urllib.request.Request(f"{provider.url}/control", json.dumps(changes).encode())
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as response:
        return dict(json.load(response))


def endpoint(provider: FakeProvider, /, **settings: object) -> dict[str, object]:
    """An entry for ai.endpoints."""
    return {"name": "main", "provider": "deepseek", "base_url": provider.url, "model": "fake", **settings}


def write_postings(winnow: Winnow, count: int, first: int = 1) -> str:
    """Writes a file of distinct postings from three employers, and gives its name. Posting 7 says 第7组."""
    rows = (
        {
            "job_title": TRADES[number % len(TRADES)],
            "salary": "8-12K",
            "location": "杭州",
            "company": f"{EMPLOYERS[number % len(EMPLOYERS)]}科技有限公司",
            "description": f"岗位职责：1. 负责第{number}组的日常工作；2. 每周整理报表。"
            "任职要求：1. 熟悉Excel和MySQL；2. 做事细心。",
        }
        for number in range(first, first + count)
    )
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return winnow.write(f"postings-{first}.jsonl", lines).name
