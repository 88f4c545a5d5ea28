"""The peak memory of `winnow extract`, on a small file and on a large one."""

from collections.abc import Iterator

from bench.event_work import EventWork
from bench.frame import Bench, Figure


def measure(bench: Bench) -> Iterator[Figure]:
    work = EventWork(bench)
    for size, documents in (("small", 10_000), ("large", bench.size(quick=100_000, full=1_000_000))):
        run = work.winnow(documents)
        print(run)
        title = f"Peak resident memory of extracting from {documents:,} documents"
        yield Figure(f"extraction_memory_{size}", title, [run.usage.peak_mb], unit="MB")
