"""Times every command, API route and console page, with peak memory, on each database at each size.

A size is a number of finished postings. It comes with a fifth as many anomalies over 90 days, a company with
a hundredth of the jobs, 5,000 categories and 500 rules. Five million take 6 GB and some minutes to load.
The commands come from --help and the routes from the OpenAPI description: one that has no case is an error.
So is a page that takes longer than --page-ms.
"""

import argparse
import contextlib
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.paths import commands, growth, routes, seed
from bench.paths.pages import time_pages
from bench.paths.stopwatch import Reading, Stopwatch
from bench.roomy import ROOMY
from harness import records
from harness.api import url_of
from harness.database import KINDS, Database, create_database, sqlite_in
from harness.process import cpu_seconds, peak_mb
from harness.programs import Winnow

PARTS = ("commands", "pages", "routes")


@contextlib.contextmanager
def database_for(place: str, rows: int, folder: Path) -> Iterator[tuple[Database, list[int]]]:
    """With the id of its server's process, where that is ours."""
    name = f"winnow_every_path_{rows}"
    if place in ROOMY:
        with ROOMY[place]() as own:
            assert own.process
            yield create_database(own.url), [own.process.pid]
    elif place == "sqlite":
        yield sqlite_in(folder), []
    elif place.startswith("sqlite:"):
        yield Database(f"{place}/{name}.db"), []
    else:
        server = Database(place)
        listing = "SHOW DATABASES" if server.kind == "mysql" else "SELECT datname FROM pg_database"
        if (name,) not in server.query(listing):
            server.execute(f"CREATE DATABASE {name}")
        yield Database(f"{place}/{name}"), []


def time_start(winnow: Winnow) -> Reading:
    began = time.perf_counter()
    daemon = winnow.start("run")
    while daemon.running and "listening on" not in daemon.log:
        time.sleep(0.002)  # The harness's waits grow too long for this.
    taken = time.perf_counter() - began
    url_of(daemon)
    reading = Reading(1000 * taken, peak_mb(daemon.pid), "", 1000 * cpu_seconds(daemon.pid))
    daemon.stop()
    return reading


def time_all(
    winnow: Winnow, database: Database, pids: list[int], rows: int, options: argparse.Namespace
) -> list[str]:
    """Gives its faults: what has no case, and each page that is too slow."""
    api = records.set_up(winnow, database)
    if not database.value("SELECT MAX(id) FROM app_job_data"):
        seed.make(winnow)
        growth.grow(winnow, database, rows)
    database.execute("DELETE FROM winnow_person")
    print(f"\n{database.kind}, {rows:,} postings\n")
    stopwatch = Stopwatch(options.rounds, pids)
    parts = options.only or PARTS
    timed = commands.Commands(winnow, stopwatch, options.limit)
    if "commands" in parts:
        commands.write_inputs(winnow, options.data)
        commands.time_reading(timed, rows)
        commands.time_administration(timed)
        commands.time_cleaning(timed, database.url)

    stopwatch.time("winnow run", "until it listens", lambda: time_start(winnow))
    daemon = winnow.start("run")
    url_of(daemon)
    stopwatch.pids.append(daemon.pid)
    timed.time("top", "--once")
    calls = routes.Routes(api, daemon.pid, stopwatch)
    routes.time_people(calls, daemon.wait_for(lambda: re.search(r"secret=(\S+)\n", daemon.log))[1])
    medians = time_pages(api, stopwatch) if "pages" in parts else {}
    if "routes" in parts:
        routes.time_inspector(calls)
        routes.time_rule_base(calls)
        routes.time_statistics(calls)
        routes.time_anomalies(calls)
        routes.time_records(calls)
        routes.time_duplicates(calls)
        routes.time_extraction(calls)
        routes.time_postings(calls, rows)
        routes.time_ingest(calls, options.data)
        daemon.wait_for(lambda: records.is_idle(database), timeout=600)
    daemon.stop()
    slow = {path: ms for path, ms in medians.items() if ms > options.page_ms}
    return [
        *(f"{path} has no case" for path in sorted(() if options.only else stopwatch.untimed)),
        *(f"the page {path} took {ms:,.0f} ms on {database.kind}" for path, ms in slow.items()),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with postings/*.jsonl and records/*.jsonl")
    parser.add_argument("--rows", type=int, action="append", help="default: 10,000 and 5,000,000")
    parser.add_argument(
        "--database",
        action="append",
        help=f"one of {', '.join(KINDS)}; or, to keep the data, a server's URL or sqlite://FOLDER",
    )
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--limit", type=float, default=600, help="seconds after which a command is stopped")
    parser.add_argument("--page-ms", type=float, default=300, help="the most that a page's median may be")
    options = parser.parse_args()
    faults = []
    for rows in options.rows or (10_000, 5_000_000):
        for place in options.database or KINDS:
            with (
                tempfile.TemporaryDirectory() as folder,
                database_for(place, rows, Path(folder)) as (database, pids),
                Winnow(Path(folder)) as winnow,
            ):
                faults += time_all(winnow, database, pids, rows, options)
    raise SystemExit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
