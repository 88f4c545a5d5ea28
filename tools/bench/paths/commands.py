"""Every command, from its start to its exit."""

import json
import random
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from bench.paths.stopwatch import Reading, Stopwatch
from harness import BIN, ROOT, postings, records
from harness.programs import FakeProvider, Winnow
from harness.provider import endpoint

PASSWORD = "only for this benchmark"
SAMPLED_SECONDS = 3  # Of an export, which must read every row anyway.


def all_commands(winnow: Winnow, group: tuple[str, ...] = ()) -> Iterator[str]:
    listed = winnow.run(*group, "--help").stdout.partition("Subcommands:\n")[2].partition("\n\n")[0]
    names = re.findall(r"^  (\S+)", listed, re.MULTILINE)
    if not names:
        yield " ".join(("winnow", *group))
    for name in names:
        yield from all_commands(winnow, (*group, name))


class Commands:
    def __init__(self, winnow: Winnow, stopwatch: Stopwatch, limit_seconds: float) -> None:
        self.winnow = winnow
        self.stopwatch = stopwatch
        self.limit_seconds = limit_seconds
        stopwatch.expect(all_commands(winnow))

    def _run(self, words: list[str], seconds: float, expect: int) -> Reading:
        usage, output = self.winnow.folder / "usage", self.winnow.folder / "output"
        # GNU time, because the peak in a child's rusage starts from its parent's.
        prefix = ["time", "-qf", "%M %U %S", "-o", str(usage), "timeout", "-k", "1", str(seconds)]
        with output.open("wb") as stdout:
            began = time.perf_counter()
            done = subprocess.run(
                [*prefix, BIN / "winnow", *words],
                cwd=self.winnow.folder,
                env=self.winnow.env,
                input=f"{PASSWORD}\n".encode(),
                stdout=stdout,
                stderr=subprocess.PIPE,
                check=False,
            )
            taken = time.perf_counter() - began
        kilobytes, user, system = map(float, usage.read_text().split())
        note = ""
        if taken >= seconds:
            with output.open("rb") as lines:
                note = f"stopped, at {sum(1 for _ in lines) / taken:,.0f} lines a second"
        elif done.returncode != expect:
            raise RuntimeError(f"winnow {words} exited {done.returncode}:\n{done.stderr.decode()}")
        return Reading(1000 * taken, kilobytes / 1024, note, 1000 * (user + system))

    def time(self, command: str, arguments: str = "", once: bool = False, expect: int = 0) -> None:
        words = f"{command} {arguments}".split()
        seconds = SAMPLED_SECONDS if command.startswith("export") else self.limit_seconds
        case = arguments.partition(" --db ")[0]
        self.stopwatch.time(f"winnow {command}", case, lambda: self._run(words, seconds, expect), once)


def write_inputs(winnow: Winnow, data: Path) -> None:
    """Real rows, distinct on each run."""
    run = random.randrange(10**9)
    real = [row | {"company": f"{row['company']}{run}"} for row in postings.crawled(data)[::7]]
    text = "\n".join(row["description"] or "" for row in real)
    long = [row | {"description": text[number : number + 100_000]} for number, row in enumerate(real[:50])]
    for name, rows in {"1000": real[:500] * 2, "20": real[-20:], "50-of-100000-characters": long}.items():
        winnow.write(f"postings-{name}", postings.as_lines(rows))
    winnow.write("records-1000", records.numbered(records.crawled(data), run, 1_000))
    for name in ("categories", "skills"):
        winnow.write(name, winnow.run("dict", "export", name).stdout)
    winnow.write("rules", winnow.run("rules", "export").stdout)
    winnow.write("labelled", (ROOT / "config/samples/labelled.jsonl").read_bytes())


def time_reading(commands: Commands, rows: int) -> None:
    commands.time("--version")
    commands.time("status", "--json", once=True)  # The first counts every row, and stores the counts.
    commands.time("status")
    commands.time("explain", str(rows // 2))
    commands.time("migrate", "--dry-run")
    commands.time("retry")
    commands.time("estimate")
    commands.time("estimate", "postings-1000")
    commands.time("eval", "labelled --engine builtin")
    commands.time("check", "records-1000 --rules rules")
    commands.time("rules suggest", "records-1000")
    commands.time("reprocess", "77 --dry-run")
    commands.time("reprocess", "--since 2099-01-01")
    for what in ("jobs", "companies", "records", "anomalies", "duplicates"):
        commands.time(f"export {what}")
    commands.time("export records", "--new")
    commands.time("export anomalies", "--collector spider-7 --type blog --format csv")
    commands.time("dict export", "categories")
    commands.time("rules export")
    commands.time("completion", "bash")
    commands.time("manual")


def time_administration(commands: Commands) -> None:
    winnow = commands.winnow
    for name in ("categories", "skills"):
        commands.time("dict import", f"{name} {name}")
    commands.time("rules import", "rules")
    commands.time("jobs repeats", "postings-1000")
    commands.time("jobs merge", "1 3", once=True)
    commands.time("jobs split", "3", once=True)
    commands.time("jobs push", expect=2)
    commands.time("cluster init", "certificates", once=True)
    commands.time("user add", "visitor --role operator", once=True)
    commands.time("user edit", "visitor --role collector")
    commands.time("user password", "visitor")
    commands.time("user list")
    commands.time("user remove", "visitor", once=True)
    commands.time("token create", "--role crawler")
    commands.time("token list")
    commands.time("token revoke", winnow.json_lines("token", "list")[0]["id"], once=True)


def time_cleaning(commands: Commands, database_url: str) -> None:
    winnow = commands.winnow
    commands.time("run", "--until-idle")
    commands.time("reprocess", "77", once=True)
    commands.time("import", "records-1000 --mixed", once=True)
    commands.time("run", "--until-idle --limit 1000", once=True)
    for step in ("check", "send"):
        commands.time(f"duplicates {step}", "--all", once=True)
    commands.time("learn", "--categories", once=True)
    for name in ("1000", "50-of-100000-characters"):
        commands.time("clean", f"postings-{name} --db {database_url}", once=True)
    with FakeProvider(winnow.folder / "provider.log") as provider:
        settings = {"database": database_url, "ai": {"endpoints": [endpoint(provider)]}}
        channel = {"name": "ops", "kind": "webhook", "url": f"{provider.url}/no-bot"}
        winnow.write("model.yaml", json.dumps(settings | {"notify": {"channels": [channel]}}))
        commands.time("notify test", "ops --config model.yaml", expect=1)
        commands.time("extract", "records-1000 --schema news --config model.yaml", once=True)
        commands.time("doctor", "--config model.yaml")
        commands.time("clean", f"postings-20 --config model.yaml --db {database_url}", once=True)
