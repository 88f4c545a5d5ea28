"""A stream of headlines with `learn: 0.95`, in Winnow's daemon and in TRACER.

The teacher is a stand-in that answers from the labels, with no latency.
"""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.frame import Bench, Figure, python_with, timed
from harness import postings
from harness.api import Api, json_lines, url_of
from harness.database import sqlite_in
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint

TARGET = 0.95
SCORED = 5_000  # The last rows of the stream.
BATCH = 500
TRACER = ("tracer-llm[embeddings]==0.3.3",)


@dataclass(frozen=True)
class Stream:
    answers: list[str | None]  # To the scored rows. None where the teacher was asked.
    seconds: float


def in_winnow(folder: Path, rows: list[Any]) -> Stream:
    topics = sorted({row["topic"] for row in rows})
    # The stand-in finds a row's label by this number. To the classifier all digits are alike.
    records = [{"title": f"{row['title']}[no. {number:05}]"} for number, row in enumerate(rows)]
    field = {"name": "topic", "of": topics, "learn": TARGET}
    kind = {
        "name": "headline",
        "fields": [{"name": "title"}],
        "extract": {"from": ["title"], "fields": [field]},
    }
    winnow, database = Winnow(folder), sqlite_in(folder)
    with FakeProvider(folder / "provider.log") as teacher:
        control(teacher, known_answers=[{"topic": topics.index(row["topic"]) + 1} for row in rows])
        winnow.set_up(database, ai={"endpoints": [endpoint(teacher)]})
        winnow.import_rules(types=[kind])
        token = winnow.run("token", "create", "--role", "admin").stdout.strip()
        started = time.monotonic()
        with winnow.start("run") as daemon:
            api = Api(url_of(daemon), token)
            for first in range(0, len(records), BATCH):
                api.post("records/headline", json_lines(records[first : first + BATCH]))
                daemon.wait_for(lambda: database.count("winnow_task") == 0)
            seconds = time.monotonic() - started
    results = sorted(winnow.json_lines("export", "records"), key=lambda record: record["title"][-6:])
    scored = results[-SCORED:]
    return Stream(
        [each["topic"] if each["_decided_by"]["topic"] == "learned" else None for each in scored], seconds
    )


def in_tracer(folder: Path, rows: list[Any]) -> Stream:
    for name, part in (("taught", rows[:-SCORED]), ("scored", rows[-SCORED:])):
        traces = ({"input": row["title"], "teacher": row["topic"]} for row in part)
        postings.write_lines(folder / f"{name}.jsonl", traces)
    script = Path(__file__).parent / "peers/with_tracer.py"
    timed([python_with("tracer", *TRACER), script, str(TARGET)], folder / "tracer.log", 3600, cwd=folder)
    return Stream(**json.loads((folder / "tracer.json").read_text()))


def measure(bench: Bench) -> Iterator[Figure]:
    rows = bench.labelled("news-topics")
    streams = {"winnow": in_winnow(bench.folder, rows), "tracer": in_tracer(bench.folder, rows)}
    for name, stream in streams.items():
        pairs = zip(stream.answers, rows[-SCORED:], strict=True)
        agreed = [answer == row["topic"] for answer, row in pairs if answer is not None]
        local, agreement = 100 * len(agreed) / SCORED, 100 * sum(agreed) / max(len(agreed), 1)
        target = 75 if name == "winnow" else None
        yield Figure(f"local_{name}", f"Rows answered locally: {name}", [local], "%", target)
        yield Figure(f"agreement_{name}", f"Of those, agreeing: {name}", [agreement], "%", 100 * TARGET)
        yield Figure(f"stream_rate_{name}", f"Rows a second: {name}", [len(rows) / stream.seconds], "/s")
    times = streams["tracer"].seconds / streams["winnow"].seconds
    yield Figure("vs_tracer", "Rows a second, against TRACER", [times], target=20)
