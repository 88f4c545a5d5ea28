"""What two minutes of a provider's outage, or kill -9, cost in rows and repeated calls.

tools/python tools/bench/outages.py [--seconds 120]
"""

import argparse
import contextlib
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.database import Database, sqlite_in
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint, write_postings

ROWS = 4000
CONCURRENCY = 16
KILLS = 10
OUTAGES: dict[str, dict[str, object]] = {
    "empty account": {"faults": [{"kind": "no_money"}]},
    "wrong key": {"key": "sk-another"},
    "pure 429s": {"faults": [{"kind": "rate_limit"}]},
}


@contextlib.contextmanager
def backlog(attempts: int) -> Iterator[tuple[Winnow, FakeProvider, Database]]:
    with tempfile.TemporaryDirectory() as name, Winnow(folder := Path(name)) as winnow:
        options = ("--latency-ms", "500-2000")
        with FakeProvider(folder / "provider.log", *options) as provider:
            main = endpoint(provider, api_key="sk-bench", max_concurrency=CONCURRENCY)
            winnow.configure({"ai": {"endpoints": [main]}, "tasks": {"max_attempts": attempts}})
            winnow.run("import", write_postings(winnow, ROWS))
            yield winnow, provider, sqlite_in(folder)


def outage(name: str, seconds: int) -> tuple[str, bool]:
    # With one attempt, a single failure that is blamed on a row parks it.
    with backlog(attempts=1) as (winnow, provider, database):
        daemon = winnow.start("run")
        daemon.wait_for(lambda: database.count("bg_job") >= ROWS // 10, 120)
        before = control(provider, **OUTAGES[name])
        time.sleep(seconds)
        after = control(provider, faults=[], key="")
        ended, written = time.monotonic(), database.count("bg_job")
        daemon.wait_for(lambda: database.count("bg_job") > written, 120)
        resumed = time.monotonic() - ended
        daemon.wait_for(lambda: database.count("app_job_data WHERE clean_status < 2") == 0, 600)
        jobs, blamed = database.count("bg_job"), database.count("winnow_task WHERE attempts > 0")
        refused = sum(after[counter] - before[counter] for counter in ("refused", "throttled"))
        text = f"{name}: {refused} calls refused, rows written again {resumed:.1f} s after it ended"
        return f"{text}, {jobs} of {ROWS} written, {blamed} parked", jobs == ROWS and blamed == 0


def kills() -> tuple[str, bool]:
    with backlog(attempts=5) as (winnow, provider, database):
        chance = random.Random(1)
        for _ in range(KILLS):
            daemon = winnow.start("run")
            written = database.count("bg_job")
            daemon.wait_for(lambda: database.count("bg_job") > written, 120)  # noqa: B023
            time.sleep(chance.uniform(0, 1))
            daemon.kill()
        winnow.run("run", "--until-idle", timeout=600)
        # A call that the provider answered and the ledger lacks was in flight at a kill.
        lost = control(provider)["answered"] - database.count("winnow_call")
        stored_twice = database.count("winnow_call_row WHERE kind = 'posting'") - ROWS
        jobs = database.count("bg_job")
        text = f"{KILLS} kills with at most {CONCURRENCY} calls in flight: {lost} calls repeated"
        text += f", {stored_twice} stored answers paid for again, {jobs} of {ROWS} written"
        return text, lost <= KILLS * CONCURRENCY and stored_twice == 0 and jobs == ROWS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=int, default=120, help="the length of each outage")
    seconds = parser.parse_args().seconds
    with ThreadPoolExecutor(len(OUTAGES) + 1) as pool:
        runs = [pool.submit(outage, name, seconds) for name in OUTAGES] + [pool.submit(kills)]
    results = [run.result() for run in runs]
    print("\n".join(text for text, _ in results))
    return 0 if all(met for _, met in results) else 1


if __name__ == "__main__":
    sys.exit(main())
