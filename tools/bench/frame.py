"""What the benchmarks of tools/bench/run share. Each is a module whose `measure(bench)` gives figures."""

import fcntl
import hashlib
import json
import lzma
import os
import select
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from harness import CACHE
from harness.process import Process, peak_mb

T = TypeVar("T")
UV = "uv==0.14.0"  # Some peers have hundreds of packages, which take pip minutes.


@dataclass(frozen=True)
class Figure:
    """One measure, with a sample for each round. A ratio has the unit "×", and more is better."""

    name: str
    title: str
    samples: Sequence[float]
    unit: str = "×"
    target: float | None = None

    @property
    def value(self) -> float:
        return statistics.median(self.samples)

    @property
    def missed(self) -> bool:
        return self.target is not None and self.value < self.target


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """Round by round, so that a slow minute of the machine falls on both."""
    return [our / their for our, their in zip(ours, theirs, strict=True)]


def interleaved(contenders: Mapping[str, Callable[[], T]], rounds: int) -> dict[str, list[T]]:
    """Each contender runs once a round, and another goes first each time."""
    names = list(contenders)
    results: dict[str, list[T]] = {name: [] for name in names}
    for number in range(rounds):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            results[name].append(contenders[name]())
            print(f"round {number + 1}, {name}: {results[name][-1]}")
    return results


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float  # With the children that it waited for.
    peak_mb: float  # Resident, of the process itself.

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s of CPU, {self.peak_mb:.0f} MB"


def timed(command: Sequence[str | Path], log: Path, timeout: float = 1800, **options: Any) -> Usage:
    """Runs a program to its end, start-up included. Raises, with its log, unless it succeeds."""
    started = time.monotonic()
    peak = 0.0
    with Process(command, log, **options) as process, open(os.pidfd_open(process.pid), "rb") as ended:
        # Sampled, because the peak in a child's rusage starts from its parent's.
        while not select.select([ended], [], [], 0.05)[0]:
            peak = max(peak, peak_mb(process.pid))
            if time.monotonic() - started > timeout:
                raise TimeoutError(f"{command[0]} took over {timeout} s:\n{process.log[-4000:]}")
        seconds = time.monotonic() - started
        _, status, used = os.wait4(process.pid, 0)
        process.popen.returncode = os.waitstatus_to_exitcode(status)
        if process.popen.returncode:
            raise RuntimeError(f"{command[0]} ended with {process.popen.returncode}:\n{process.log[-4000:]}")
    return Usage(seconds, used.ru_utime + used.ru_stime, peak)


def installed(name: str, recipe: str, install: Callable[[Path], object]) -> Path:
    """A peer's folder in the cache. `install` fills it once for each recipe, such as a list of versions."""
    cache = Path(os.environ.get("WINNOW_BENCH_CACHE") or CACHE / "bench").resolve()
    cache.mkdir(parents=True, exist_ok=True)
    folder = cache / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    with (cache / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".complete").exists():
            print(f"Installing {name} in {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            install(folder)
            (folder / ".complete").touch()
    return folder


def python_with(name: str, *requirements: str) -> Path:
    """The interpreter of a cached virtual environment that has these packages."""

    def install_uv(folder: Path) -> None:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", folder, UV], check=True)

    def install(folder: Path) -> None:
        uv = installed("uv", UV, install_uv) / "bin/uv"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        subprocess.run([uv, "pip", "install", "--quiet", "--python", folder, *requirements], check=True)

    return installed(name, " ".join(requirements), install) / "bin/python"


@dataclass(frozen=True)
class Bench:
    data: Path
    quick: bool
    folder: Path  # Empty, and removed afterwards.

    def size(self, *, quick: T, full: T) -> T:
        return quick if self.quick else full

    def labelled(self, name: str) -> list[Any]:
        with lzma.open(self.data / f"labelled/{name}.jsonl.xz") as lines:
            return [json.loads(line) for line in lines]
