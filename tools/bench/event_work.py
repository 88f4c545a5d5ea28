"""The work that vs_extractors and extraction_memory time: the events in articles, from a file to a file.

The schema is made from the labels of DATA/labelled/finance-events.jsonl.xz. The fake provider answers every
contender with those labels, in the form that it asks for, so their replies carry the same information.
"""

import dataclasses
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from bench.frame import Bench, Usage, python_with, timed
from bench.model_work import PEERS, run_peer
from bench.peers import event_job as job
from harness import BIN, postings
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint

EXTRACTORS = {
    "langextract": "langextract[openai]==1.7.1",
    "instructor": "instructor==1.18.0",
    "docetl": PEERS["docetl"],
}


@dataclass(frozen=True)
class Run:
    documents: int
    usage: Usage

    @property
    def rate(self) -> float:
        return self.documents / self.usage.seconds

    def __str__(self) -> str:
        return f"{self.rate:,.1f} documents/s: {self.documents:,} in {self.usage}"


def quoted_events(article: Any) -> list[job.Event]:
    """Without repeats, or the few labels that are no words of the text."""
    arguments = (
        (number, event["type"], role, value)
        for number, event in enumerate(article["events"])
        for role, value in event["arguments"]
        if value in article["title"] or value in article["content"]
    )
    return job.nested(list(dict.fromkeys(arguments)))


def check_events(output: Path, labels: list[list[job.Event]], count: int) -> None:
    """Raises unless each article came out once, in order, and 99% of them with exactly their labels."""
    with output.open("rb") as lines:
        right = [
            (json.loads(line)["fields"].get("events") or []) == events
            for line, events in zip(lines, cycle(labels))
        ]
    if len(right) != count or sum(right) < 0.99 * count:
        raise RuntimeError(f"{len(right)} results for {count} articles, of which {sum(right)} are right")


class EventWork:
    """Every contender reads the start of one list of distinct articles, and has a provider of its own."""

    def __init__(self, bench: Bench) -> None:
        self.folder = bench.folder
        self.articles = bench.labelled("finance-events")
        self.labels = [quoted_events(article) for article in self.articles]
        arguments = [argument for events in self.labels for argument in job.flattened(events)]
        self.kinds = sorted({kind for _, kind, _, _ in arguments})
        self.roles = sorted({role for _, _, role, _ in arguments})

    def winnow(self, count: int, record: Path | None = None) -> Run:
        """With its default settings, and a new SQLite database."""
        with self._stage("winnow", count, record) as (folder, provider):
            winnow = Winnow(folder)
            winnow.configure({"ai": {"endpoints": [endpoint(provider)]}})
            winnow.write("schema.yaml", json.dumps(self._schema(), ensure_ascii=False))
            options = ["--schema", "schema.yaml", "--output", "events.jsonl"]
            command = [str(BIN / "winnow"), "extract", "articles.jsonl", *options]
            usage = timed(command, folder / "winnow.log", cwd=folder, env=winnow.env)
            if control(provider)["members"] < count:
                raise RuntimeError("some articles shared an answer")
        return Run(count, usage)

    def peer(self, name: str, count: int, concurrency: int, record: Path | None = None) -> Run:
        python = python_with(name, EXTRACTORS[name])
        with (
            self._stage(name, count, record) as (folder, provider),
            self._provider(name, folder / "warm-up.log") as warm_up,
        ):
            plan = job.Plan(
                self.kinds,
                self.roles,
                "articles.jsonl",
                "events.jsonl",
                provider.url,
                warm_up.url,
                concurrency,
            )
            usage = run_peer(python, f"events_with_{name}", dataclasses.asdict(plan), folder)
        return Run(count, usage)

    @contextmanager
    def _stage(self, name: str, count: int, record: Path | None) -> Iterator[tuple[Path, FakeProvider]]:
        """A new folder with articles.jsonl. On leaving, its events.jsonl is checked."""
        with tempfile.TemporaryDirectory(dir=self.folder) as path:
            folder = Path(path)
            articles = (
                {"title": f"[no. {number}] {article['title']}", "content": article["content"]}
                for number, article in enumerate(islice(cycle(self.articles), count))
            )
            postings.write_lines(folder / "articles.jsonl", articles)
            recording = ("--record", record) if record else ()
            with self._provider(name, folder / "provider.log", *recording) as provider:
                yield folder, provider
            check_events(folder / "events.jsonl", self.labels, count)

    @contextmanager
    def _provider(self, name: str, log: Path, *options: object) -> Iterator[FakeProvider]:
        with FakeProvider(log, *options) as provider:
            control(provider, known_answers=[self._answer(name, events) for events in self.labels])
            yield provider

    def _schema(self) -> object:
        role = {"name": "role", "type": "choice", "of": self.roles}
        value = {"name": "value", "type": "quote", "ask": job.ASK_VALUE}
        kind = {"name": "kind", "type": "choice", "of": self.kinds}
        arguments = {"name": "arguments", "type": "object", "many": True, "fields": [role, value]}
        events = {"name": "events", "type": "object", "many": True, "ask": job.ASK_EVENTS}
        return {
            "about": job.ABOUT,
            "from": ["title", "content"],
            "fields": [events | {"fields": [kind, arguments]}],
        }

    def _answer(self, name: str, events: list[job.Event]) -> object:
        """As a model that knows the labels would answer that contender."""
        arguments = job.flattened(events)
        if name == "langextract":
            return {
                "extractions": [
                    {"argument": value, "argument_attributes": {"event": number, "kind": kind, "role": role}}
                    for number, kind, role, value in arguments
                ]
            }
        if name == "docetl":
            return {
                "kinds": [event["kind"] for event in events],
                "events": [number for number, _, _, _ in arguments],
                "roles": [role for _, _, role, _ in arguments],
                "values": [value for _, _, _, value in arguments],
            }
        if name == "instructor":
            return {"events": events}

        def row_of(argument: job.Argument) -> object:
            return [self.roles.index(argument["role"]) + 1, argument["value"]]

        rows = [[self.kinds.index(each["kind"]) + 1, list(map(row_of, each["arguments"]))] for each in events]
        return {"events": rows} if rows else {}
