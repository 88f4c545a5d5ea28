"""Collects the times, and knows what has not been timed yet."""

import contextlib
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from harness.process import cpu_seconds

SLOW_MS = 2_000  # Such a path is not run again.


@dataclass(frozen=True)
class Reading:
    ms: float
    peak_mb: float = 0
    note: str = ""
    cpu_ms: float = 0  # Of a program that has ended.


class Stopwatch:
    def __init__(self, rounds: int, pids: list[int]) -> None:
        """The CPU time of `pids` is charged to each path, as it varies less than the clock's."""
        print("| Path | First, ms | Median, ms | CPU, ms | Peak, MB | Note |\n|---|---|---|---|---|---|")
        self.pids = pids
        self.rounds = rounds
        self.untimed: set[str] = set()

    def expect(self, paths: Iterable[str]) -> None:
        self.untimed.update(paths)

    def _cpu_ms(self) -> float:
        for _ in range(10):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # A connection's process ended.
                return 1000 * sum(map(cpu_seconds, self.pids))
        raise RuntimeError("the daemon or the database has gone")

    def time(self, path: str, case: str, run: Callable[[], Reading], once: bool = False) -> float:
        """Gives the median."""
        cpu_before = self._cpu_ms()
        readings = [run()]
        if not once and readings[0].ms < SLOW_MS:
            readings += [run() for _ in range(self.rounds - 1)]
        cpu = (self._cpu_ms() - cpu_before + sum(each.cpu_ms for each in readings)) / len(readings)
        self.untimed.discard(path)
        name = f"{path} {case}".strip()
        median = statistics.median(reading.ms for reading in readings)
        peak = max(reading.peak_mb for reading in readings)
        print(
            f"| {name[:100]} | {readings[0].ms:,.0f} | {median:,.0f} | {cpu:,.0f} | {peak:.0f} |",
            f"{readings[-1].note} |",
            flush=True,
        )
        return median
