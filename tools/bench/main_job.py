"""The main job's speed, memory, latency and crash recovery.

Usage: tools/python tools/bench/main_job.py DATA_FOLDER [PART...]
The parts are all_rows, kills, speed, memory and idle. A model is always the fake provider.
"""

import contextlib
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import postings
from harness.database import KINDS, Database, sqlite_in, temporary_database
from harness.process import cpu_seconds, peak_mb
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint
from harness.servers import SERVERS


@contextlib.contextmanager
def setting(
    kind: str = "sqlite", latency_ms: str | None = None
) -> Iterator[tuple[Winnow, Database, FakeProvider]]:
    """An empty database, with the built-in extractor or, given a latency, the fake provider."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = sqlite_in(folder)
        if kind != "sqlite":
            database = stack.enter_context(temporary_database(stack.enter_context(SERVERS[kind]()).url))
        provider = stack.enter_context(FakeProvider(folder / "provider.log", "--latency-ms", latency_ms or 0))
        endpoints = [endpoint(provider, max_concurrency=256)]
        winnow = stack.enter_context(Winnow(folder))
        ai = {"endpoints": endpoints} if latency_ms else {"engine": "builtin"}
        winnow.configure({"database": database.url, "ai": ai, "http": {"listen": "127.0.0.1:0"}})
        winnow.run("migrate")
        yield winnow, database, provider


def load(winnow: Winnow, data: Path, rows: int) -> None:
    path = postings.write_lines(
        winnow.folder / "input.jsonl", postings.distinct(postings.crawled(data), rows)
    )
    winnow.run("import", path, timeout=900)
    path.unlink()


def jobs(database: Database) -> int:
    return int(database.value("SELECT COUNT(*) FROM winnow_posting"))


def all_rows(data: Path) -> None:
    for kind in KINDS:
        for latency in (None, "0"):
            with setting(kind, latency) as (winnow, database, _):
                started = time.monotonic()
                winnow.run("clean", *sorted(data.glob("postings/*.jsonl")), "--db", database.url)
                seconds = time.monotonic() - started
                engine = "fake provider" if latency else "built-in"
                print(f"{kind}, {engine}: {postings.statuses(database)} in {seconds:.1f} s,", end=" ")
                print(f"faults {postings.faults(database)}")


def kills(data: Path) -> None:
    """Twenty kills at random moments. Resuming is timed until the dead process's claims are all free."""
    moments = random.Random(20)
    for kind in KINDS:
        for latency, rows in ((None, 80_000), ("50-400", 15_000)):
            with setting(kind, latency) as (winnow, database, _):
                load(winnow, data, rows)
                resumed = []
                at_work = 0
                for _kill in range(20):
                    dead = database.value("SELECT COALESCE(MAX(id), 0) FROM winnow_node")
                    held = f"SELECT COUNT(*) FROM winnow_task WHERE owner = {dead}"
                    started = time.monotonic()
                    daemon = winnow.start("run")
                    daemon.wait_for(lambda held=held: not database.value(held))  # type: ignore[misc]
                    resumed.append(time.monotonic() - started)
                    time.sleep(moments.uniform(0.1, 0.8))
                    daemon.kill()
                    at_work += bool(database.value("SELECT COUNT(owner) FROM winnow_task"))
                winnow.run("run", "--until-idle", timeout=600)
                print(
                    f"{kind}, {'fake provider' if latency else 'built-in'}: {at_work} of 20 kills at work,",
                    end=" ",
                )
                print(f"{postings.statuses(database)}, faults {postings.faults(database)},", end=" ")
                print(f"slowest resume {max(resumed):.2f} s")


def speed(data: Path) -> None:
    rows = 100_000
    for kind in KINDS:
        with setting(kind) as (winnow, database, _):
            load(winnow, data, rows)
            started = time.monotonic()
            winnow.run("run", "--until-idle", timeout=600)
            rate = rows / (time.monotonic() - started)
            print(f"{kind}, built-in: {rate:,.0f} postings/s, faults {postings.faults(database)}")


def memory(data: Path) -> None:
    """Peak resident memory up to the 40,000th posting, with replies that take 2 s."""
    for backlog in (100_000, 1_000_000):
        with setting(latency_ms="2000") as (winnow, database, provider):
            load(winnow, data, backlog)
            daemon = winnow.start("run")
            while daemon.running and jobs(database) < 40_000:
                time.sleep(1)
            print(f"backlog {backlog:,}: {peak_mb(daemon.pid):.0f} MB, {control(provider)}")


def idle(data: Path) -> None:
    rows = postings.crawled(data)
    pauses = random.Random(1)
    for kind in KINDS:
        with setting(kind, "0") as (winnow, database, _):
            daemon = winnow.start("run")
            waits = []
            for number, row in enumerate(rows[:15], 1):
                time.sleep(pauses.uniform(0.2, 0.6))
                postings.insert(database, [row])
                started = time.monotonic()
                while jobs(database) < number:
                    time.sleep(0.005)
                waits.append(time.monotonic() - started)
            daemon.wait_for(lambda: not postings.faults(database), timeout=60)
            before = cpu_seconds(daemon.pid)
            time.sleep(20)
            share = (cpu_seconds(daemon.pid) - before) / 20
            median, worst = statistics.median(waits), max(waits)
            print(f"{kind}: a new row is written in {median:.2f} s, at most {worst:.2f} s;", end=" ")
            print(f"idle CPU {share:.2%}")


def main() -> None:
    parts = {part.__name__: part for part in (all_rows, kills, speed, memory, idle)}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        sys.exit(__doc__)
    for name in sys.argv[2:] or parts:
        print(f"== {name}", flush=True)
        parts[name](Path(sys.argv[1]).resolve())


if __name__ == "__main__":
    main()
