"""The extractors' job: the events that each article of a file reports.

A peer is started with its `Plan` as JSON, and supplies the function that reads a list of articles.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypedDict

from bench.peers.stopwatch import time_job

ABOUT = "Financial news"
ASK_EVENTS = "Each event that the article reports"
ASK_VALUE = "The article's exact words"
TASK = f"{ABOUT}. Extract these. events: {ASK_EVENTS}. value: {ASK_VALUE}."


class Argument(TypedDict):
    role: str
    value: str


class Event(TypedDict):
    kind: str
    arguments: list[Argument]


@dataclass(frozen=True)
class Plan:
    kinds: list[str]
    roles: list[str]
    source: str
    target: str
    url: str
    warm_up_url: str
    concurrency: int


# From the plan, the endpoint and the articles' texts.
Extract = Callable[[Plan, str, list[str]], list[list[Event]]]


def flattened(events: list[Event]) -> list[tuple[int, str, str, str]]:
    """For peers that cannot nest: each argument as its event's number and kind, its role and its value."""
    return [
        (number, event["kind"], argument["role"], argument["value"])
        for number, event in enumerate(events, start=1)
        for argument in event["arguments"]
    ]


def nested(arguments: list[tuple[int, str, str, str]]) -> list[Event]:
    events: dict[int, Event] = {}
    for number, kind, role, value in arguments:
        events.setdefault(number, {"kind": kind, "arguments": []})["arguments"].append(
            {"role": role, "value": value}
        )
    return list(events.values())


def run(extract: Extract) -> None:
    plan = Plan(**json.loads(sys.argv[1]))

    def work(url: str, articles: list[Any]) -> list[Any]:
        found = extract(plan, url, [f"{article['title']}\n{article['content']}" for article in articles])
        return [
            {"record": article, "fields": {"events": events}}
            for article, events in zip(articles, found, strict=True)
        ]

    time_job(partial(work, plan.warm_up_url), partial(work, plan.url), plan.source, plan.target)
