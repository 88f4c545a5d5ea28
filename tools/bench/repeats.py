"""What a repeated posting costs against a new one, in CPU with MariaDB's, and beside many more jobs."""

import itertools
from collections.abc import Iterator

from bench.frame import Bench, Figure, ratios, timed
from bench.posting_work import HASTY, PostingWork, distinct_rows
from bench.roomy import RoomyMariaDB
from harness import BIN, postings
from harness.database import Database
from harness.process import cpu_seconds
from harness.programs import FakeProvider, Winnow
from harness.provider import endpoint

FIRST_FILLER = 10**9  # Clear of the ids that the timed rows and their jobs have.


def fill(database: Database, first: int, last: int) -> None:
    """Adds jobs as Winnow stores them, with short texts, to every table that a repeat reads or writes."""
    numbers = f"seq_{FIRST_FILLER + first}_to_{FIRST_FILLER + last - 1}"
    key = "CAST(CONV(LEFT(MD5(CONCAT(seq, '{}')), 16), 16, 10) AS UNSIGNED) >> 1"
    keys = " UNION ALL ".join(f"SELECT {key.format(name)} AS digest, seq FROM {numbers}" for name in "abcde")
    for statement in [
        f"bg_job (id, title, category_id, source_id)"
        f" SELECT seq, '会计', 1, -CAST(seq AS SIGNED) FROM {numbers}",
        "winnow_posting (source_id, job_id, vacancy_id, engine, finished_ms)"
        f" SELECT -CAST(seq AS SIGNED), seq, seq, 'model', 1 FROM {numbers}",
        f"winnow_vacancy SELECT seq, seq, 0, 0, 0, seq, seq, 0, 0, 0, NULL, 0, 0, 0, 0 FROM {numbers}",
        f"winnow_vacancy_key SELECT digest, seq FROM ({keys}) k ORDER BY digest",
    ]:
        database.execute(f"INSERT INTO {statement}")


def measure(bench: Bench) -> Iterator[Figure]:
    rows = bench.size(quick=10_000, full=50_000)
    few, many = 50_000, bench.size(quick=250_000, full=5_000_000)
    with (
        RoomyMariaDB() as server,
        PostingWork(bench, server, rows).copy() as database,
        FakeProvider(bench.folder / "provider.log", *HASTY) as provider,
    ):
        winnow = Winnow(bench.folder)
        winnow.configure({"database": database.url, "ai": {"endpoints": [endpoint(provider)]}})

        def run() -> float:
            """CPU seconds, Winnow's and the server's."""
            assert server.process
            before = cpu_seconds(server.process.pid)
            command = [str(BIN / "winnow"), "run", "--until-idle"]
            own = timed(command, bench.folder / "winnow.log", cwd=bench.folder, env=winnow.env).cpu_seconds
            return own + cpu_seconds(server.process.pid) - before

        def repeat() -> float:
            jobs = database.count("bg_job")
            again = distinct_rows(bench, rows)
            while part := list(itertools.islice(again, 10_000)):
                postings.insert(database, part)
            seconds = run()
            if database.count("bg_job") != jobs:
                raise RuntimeError("a repeat made a job")
            return seconds

        new = run()
        fill(database, 0, max(few - rows, 1))
        beside_few = [repeat() for _ in range(3)]
        for first in range(few, many, 250_000):
            fill(database, first, min(first + 250_000, many))
        beside_many = [repeat() for _ in range(3)]
    micros = [[1e6 * seconds / rows for seconds in each] for each in ([new], beside_few, beside_many)]
    yield Figure("new_cpu", "CPU for a new posting", micros[0], "µs")
    yield Figure("repeat_cpu", f"CPU for a repeat, beside {few:,} jobs", micros[1], "µs")
    yield Figure("repeat_cpu_many", f"CPU for a repeat, beside {many:,} jobs", micros[2], "µs")
    yield Figure("repeats", "Repeats for the CPU of a new posting", ratios([new] * 3, beside_few), target=3)
