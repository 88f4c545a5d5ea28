"""Postings a second and peak memory, against the reference design in Java."""

import functools
from collections.abc import Iterator

from bench import reference_service
from bench.frame import Bench, Figure, Usage, interleaved, ratios, timed
from bench.posting_work import PostingWork, Run
from bench.roomy import RoomyMariaDB
from harness.database import Database
from harness.programs import FakeProvider

THREAD_COUNTS = (8, 16, 32)
TRIAL_ROWS = 30_000


def run_reference(work: PostingWork, threads: int, jvm: tuple[str, ...] = reference_service.JVM) -> Run:
    def contender(database: Database, provider: FakeProvider) -> Usage:
        # Under REPEATABLE READ its claims and its writes would wait for each other's gap locks.
        command, environment = reference_service.command(
            database.url, provider.url, jvm, threads=threads, isolation="TRANSACTION_READ_COMMITTED"
        )
        return timed(command, work.folder / "reference.log", env=environment)

    return work.run(contender)


def best_thread_count(work: PostingWork) -> int:
    contenders = {
        f"{count} threads": functools.partial(run_reference, work, count) for count in THREAD_COUNTS
    }
    rates = [runs[0].rate for runs in interleaved(contenders, 1).values()]
    return THREAD_COUNTS[rates.index(max(rates))]


def measure(bench: Bench) -> Iterator[Figure]:
    with RoomyMariaDB() as server:
        threads = reference_service.THREADS
        if not bench.quick:
            threads = best_thread_count(PostingWork(bench, server, TRIAL_ROWS))
        # Never fewer rows: the JVM's warm-up would count for more.
        work = PostingWork(bench, server, 100_000)
        contenders = {
            "winnow": lambda: work.run(work.winnow),
            "reference": lambda: run_reference(work, threads),
        }
        runs = interleaved(contenders, bench.size(quick=1, full=3))
    rates = {name: [run.rate for run in each] for name, each in runs.items()}
    peaks = {name: [run.usage.peak_mb for run in each] for name, each in runs.items()}
    faster, smaller = ratios(rates["winnow"], rates["reference"]), ratios(peaks["reference"], peaks["winnow"])
    yield Figure("vs_reference", "Postings a second, against the reference design", faster, target=5)
    yield Figure("vs_reference_memory", "Less memory than the reference design", smaller, target=3)
    for name, title in (("winnow", "Winnow"), ("reference", f"The reference design with {threads} threads")):
        yield Figure(f"{name}_postings_a_second", f"{title}, MariaDB to MariaDB", rates[name], "a second")
        yield Figure(f"{name}_peak_mb", f"{title}, peak resident memory", peaks[name], "MB")
