"""The model engines' job: the reference design's two questions about each posting of a file.

A peer is started with its `Plan` as JSON, and supplies the function that asks a list of questions.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bench import reference_design as design
from bench.peers.stopwatch import time_job

MODEL = "fake"
KEY = "none"
RETRIES = 100


@dataclass(frozen=True)
class Plan:
    lists: str  # A JSON file with `prompt`, the postings' system message, and `pools`, skills by category.
    source: str
    target: str
    url: str
    warm_up_url: str
    concurrency: int
    tokens_per_minute: int | None


@dataclass(frozen=True)
class Questions:
    name: str  # Differs each time.
    url: str
    prompt: str  # The same for all.
    subjects: list[str]
    pools: list[str] | None = None  # For skill tags: the lines of each subject's pool.

    def messages(self) -> tuple[str | None, list[str]]:
        """The system message, and the user's message for each subject."""
        if self.pools is None:
            return self.prompt, self.subjects
        return None, [
            f"{self.prompt}{pool}\n{job}" for pool, job in zip(self.pools, self.subjects, strict=True)
        ]


Ask = Callable[[Plan, Questions], list[Any]]


def structured(plan: Plan, ask: Ask, name: str, url: str, postings: list[Any]) -> list[Any]:
    lists = json.loads(Path(plan.lists).read_text(encoding="utf-8"))
    subjects = [design.posting_user(posting) for posting in postings]
    answers = ask(plan, Questions(f"{name}-postings", url, lists["prompt"], subjects))
    # In this order, a pack names each pool once.
    jobs = sorted((answer for answer in answers if answer["valid"]), key=lambda job: job["categoryId"])
    lines = {category: design.pool_list(pool) for category, pool in lists["pools"].items()}
    pools = [lines[str(job["categoryId"])] for job in jobs]
    tagging = Questions(
        f"{name}-skills", url, design.SKILLS, [design.skills_user(job) for job in jobs], pools
    )
    for job, ids in zip(jobs, ask(plan, tagging), strict=True):
        job["skillIds"] = ids
    return [
        answer | {"url": posting["detail_url"]} for posting, answer in zip(postings, answers, strict=True)
    ]


def run(ask: Ask) -> None:
    plan = Plan(**json.loads(sys.argv[1]))
    warm_up = partial(structured, plan, ask, "warm-up", plan.warm_up_url)
    time_job(warm_up, partial(structured, plan, ask, "main", plan.url), plan.source, plan.target)
