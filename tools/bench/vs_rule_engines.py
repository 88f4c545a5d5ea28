"""`winnow check` against Polars, DuckDB and VRL, from JSON Lines to JSON Lines, in MB a CPU second.

All run the default news rules that expressions and regular expressions can state exactly. Winnow also writes
each finding's message and place, and the original of each changed field. A contender's CPU time on a single
record is taken off as its start-up.
"""

import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from bench.frame import Bench, Figure, interleaved, python_with, ratios, timed
from bench.peers import with_vrl
from harness import BIN, ROOT

PYTHON_PEERS = {"polars": "polars==2.2.0", "duckdb": "duckdb==2.0.1"}
PEERS = [*PYTHON_PEERS, "vrl"]
SHARED_RULES = {
    *("required", "field-length", "time-format", "published-after-gathered"),
    *("title-spacing", "title-code", "title-format"),
    *("body-boilerplate", "body-repeated-breaks", "body-code", "body-cut-short", "body-copyright"),
}
CRAWL = {
    "site_id": "1",
    "gather_time": "2026-06-01 12:00:00",
    "insert_time": "2026-06-01 12:00:05",
    "collector_id": "bench",
}


def news(data: Path) -> list[dict[str, Any]]:
    """With the fields that the crawls lack filled in."""
    return [
        record | CRAWL | {"site_name": record["site_name"] or path.stem}
        for path in sorted((data / "records").glob("*.jsonl"))
        for record in map(json.loads, path.read_bytes().splitlines())
        if record["data_type"] == "news"
    ]


def write_copies(path: Path, records: list[dict[str, Any]], size: int) -> int:
    """Writes at least `size` bytes, with a URL of its own for each record, and gives their count."""
    rests = [
        json.dumps({key: value for key, value in record.items() if key != "url"}, ensure_ascii=False)[
            1:
        ].encode()
        for record in records
    ]
    count = 0
    with path.open("wb") as file:
        while file.tell() < size:
            file.write(b'{"url": "https://news.example.com/%d", %s\n' % (count, rests[count % len(rests)]))
            count += 1
    return count


def write_rules(folder: Path) -> None:
    base = yaml.safe_load((ROOT / "config/rules.yaml").read_text(encoding="utf-8"))
    fields = next(entry["fields"] for entry in base["types"] if entry["name"] == "news")
    rules = [rule for rule in base["rules"] if rule["id"] in SHARED_RULES]
    ours = {"types": [{"name": "news", "fields": fields}], "rules": rules}
    theirs = {
        "fields": fields,
        "boilerplate": next(rule["keywords"] for rule in rules if rule["check"] == "boilerplate"),
        "searches": [rule for rule in rules if rule["check"] == "contains"],
    }
    for name, content in (("rules.yaml", ours), ("rules.json", theirs)):
        (folder / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


@dataclass(frozen=True)
class Outcome:
    verdict: str
    rules: set[str]
    title: str
    content: str
    publish_time: str


def outcome_of(line: bytes) -> Outcome:
    """From any contender's form."""
    written = json.loads(line)
    if "record" in written:
        record, rules = written["record"], {finding["rule"] for finding in written["findings"]}
    else:
        found = written["findings"].replace("time-unreadable", "time-format")
        record, rules = written, set(found.split(",")) - {""}
    title, content, time = (record[name] or "" for name in ("title", "content", "publish_time"))
    return Outcome(written["verdict"], rules, title, content.strip(), time)


class Contest:
    def __init__(self, bench: Bench) -> None:
        self.folder = bench.folder
        self.pythons = {name: python_with(name, requirement) for name, requirement in PYTHON_PEERS.items()}
        self.output = self.folder / "checked.jsonl"
        write_rules(self.folder)
        self.vrl = with_vrl.command(self.folder)
        records = news(bench.data)
        self.distinct = len(records)
        self.one, self.all = self.folder / "one.jsonl", self.folder / "all.jsonl"
        write_copies(self.one, records, 1)
        self.count = write_copies(self.all, records, bench.size(quick=150, full=1000) * 10**6)
        self.expected: list[Outcome] = []
        for name in PYTHON_PEERS:  # So that no timed run compiles Python's modules.
            self.cpu_seconds(name, self.one)

    def cpu_seconds(self, name: str, source: Path) -> float:
        log = self.folder / f"{name}.log"
        self.output.unlink(missing_ok=True)
        if name == "vrl":
            return timed([*self.vrl, source, self.output], log).cpu_seconds
        if name in PYTHON_PEERS:
            script: list[str | Path] = [
                self.pythons[name],
                "-m",
                f"bench.peers.with_{name}",
                self.folder / "rules.json",
            ]
            settings = {"POLARS_MAX_THREADS": "1", "PYTHONPATH": str(ROOT / "tools")}
            return timed([*script, source, self.output], log, env=settings).cpu_seconds
        rules = ["--rules", str(self.folder / "rules.yaml")] if name == "winnow" else []
        with self.output.open("wb") as output:
            command: list[str | Path] = [BIN / "winnow", "check", source, "--type", "news", *rules]
            return timed(command, log, stdout=output).cpu_seconds

    def verify(self, name: str) -> None:
        """Counts all the lines, and compares those of the first and last copies with Winnow's first."""
        with self.output.open("rb") as lines:
            first = [outcome_of(line) for line in itertools.islice(lines, self.distinct)]
            skipped = sum(1 for _ in itertools.islice(lines, max(self.count - 2 * self.distinct, 0)))
            last = [outcome_of(line) for line in lines]
        if len(first) + skipped + len(last) != self.count:
            raise AssertionError(f"{name} did not write {self.count} records")
        if name == "all rules":
            return
        self.expected = self.expected or first
        for number, outcome in [*enumerate(first), *enumerate(last, len(first) + skipped)]:
            if outcome != (expected := self.expected[number % self.distinct]):
                raise AssertionError(f"{name} differs at record {number}:\n{outcome}\n{expected}")

    def speed(self, name: str) -> float:
        start_up = self.cpu_seconds(name, self.one)
        seconds = self.cpu_seconds(name, self.all) - start_up
        self.verify(name)
        return self.all.stat().st_size / 10**6 / seconds


def measure(bench: Bench) -> Iterator[Figure]:
    contest = Contest(bench)
    names = ["winnow", *PEERS, "all rules"]
    speeds = interleaved({name: partial(contest.speed, name) for name in names}, rounds=3)
    fastest = [max(each) for each in zip(*(speeds[name] for name in PEERS), strict=True)]
    yield Figure(
        "vs_rule_engines",
        "News rules a core, against the fastest rule engine",
        ratios(speeds["winnow"], fastest),
        target=2,
    )
    yield Figure(
        "vs_rule_engines_all_rules",
        "The same, with Winnow running all its default rules",
        ratios(speeds["all rules"], fastest),
    )
    for name, samples in speeds.items():
        title = "Winnow, all rules" if name == "all rules" else f"{name}, the shared rules"
        yield Figure(f"rules_mb_{name.replace(' ', '_')}", f"{title}: a CPU second", samples, unit="MB")
