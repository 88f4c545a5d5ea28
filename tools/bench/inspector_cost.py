"""What an open inspector costs: the built-in main job on SQLite, watched and not, in turns.

Usage: tools/python tools/bench/inspector_cost.py DATA_FOLDER [ROUNDS]
A watcher asks for the actors and for the writer's tap twice a second, which is more than the console does.
"""

import statistics
import sys
import time
from pathlib import Path

from bench.main_job import load, setting
from harness.api import Api, url_of
from harness.process import cpu_seconds

ROWS = 30_000


def run(data: Path, watched: bool) -> tuple[float, float]:
    """Postings a second, and for each second of the daemon's CPU time."""
    with setting() as (winnow, database, _):
        load(winnow, data, ROWS)
        token = winnow.token("operator")
        started = time.monotonic()
        daemon = winnow.start("run")
        api = Api(url_of(daemon), token)
        next_look = started
        while database.query("SELECT id FROM app_job_data WHERE clean_status IN (0, 1) LIMIT 1"):
            if watched and time.monotonic() >= next_look:
                api.get("actors")
                api.get("actors/writer/tap")
                next_look += 0.5
            time.sleep(0.02)
        return ROWS / (time.monotonic() - started), ROWS / cpu_seconds(daemon.pid)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data = Path(sys.argv[1]).resolve()
    rounds = [(run(data, False), run(data, True)) for _ in range(int(sys.argv[2]) if sys.argv[2:] else 7)]
    for index, measure in enumerate(("postings/s", "postings a CPU second")):
        costs = sorted(1 - watched[index] / alone[index] for alone, watched in rounds)
        rate = statistics.median(alone[index] for alone, _ in rounds)
        print(f"{measure}: {rate:,.0f} unwatched; watching costs {statistics.median(costs):.1%}", end=" ")
        print(f"(from {costs[0]:.1%} to {costs[-1]:.1%})")


if __name__ == "__main__":
    main()
