"""Runs the benchmarks, and prints each figure as the median of its rounds, with the lowest and the highest.

DATA holds postings/*.jsonl, records/*.jsonl, categories.json and industries.json, and for extraction and
learning the sets in labelled/. Peers are installed once, in $WINNOW_BENCH_CACHE (default
~/.cache/winnow/bench). Exits 1 if a benchmark fails; a missed target is only reported.
"""

import argparse
import contextlib
import dataclasses
import importlib
import json
import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

from bench import chart
from bench.frame import Bench, Figure

# Modules with `measure(bench)`.
MEASURES = [
    "provider_ceiling",
    "tokens",
    "vs_rule_engines",
    "vs_llm_engines",
    "under_quota",
    "vs_extractors",
    "extraction_memory",
    "vs_reference",
    "of_db_ceiling",
    "repeats",
    "vs_rensa",
    "learned_categories",
    "training",
]

# The same, but --quick runs them only by name.
SLOW_MEASURES = ["vs_tracer", "cluster"]

# Long programs that print their own reports, with their arguments. --quick leaves them out.
REPORTS = {
    "main_job": ["{data}"],
    "extraction_quality": ["{data}"],
    "check_speed": ["{data}/records"],
    "record_speed": ["{data}"],
    "every_path": ["{data}"],
    "inspector_cost": ["{data}"],
    "quota": [],
    "outages": [],
}

ALL = [*MEASURES, *SLOW_MEASURES, *REPORTS]


@contextlib.contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """For child processes too, so that the results stand alone on stdout."""
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


def figures_of(name: str, data: Path, quick: bool) -> Iterator[Figure]:
    if name in REPORTS:
        arguments = [argument.format(data=data) for argument in REPORTS[name]]
        subprocess.run([sys.executable, "-m", f"bench.{name}", *arguments], check=True)
        return
    with tempfile.TemporaryDirectory(prefix="winnow-bench-") as folder:
        yield from importlib.import_module(f"bench.{name}").measure(Bench(data, quick, Path(folder)))


def table(figures: list[Figure]) -> str:
    lines = ["| Name | Measure | Median | Range | Target |", "|---|---|---|---|---|"]
    for figure in figures:
        low, high = (chart.amount(end(figure.samples), figure.unit) for end in (min, max))
        spread = f"{low} to {high}" if len(figure.samples) > 1 else ""
        target = "" if figure.target is None else chart.amount(figure.target, figure.unit)
        value = chart.amount(figure.value, figure.unit)
        verdict = ": **missed**" if figure.missed else ""
        lines.append(f"| `{figure.name}` | {figure.title} | {value} | {spread} | {target}{verdict} |")
    return "\n".join(lines)


def merged(path: Path, figures: list[Figure]) -> list[Figure]:
    """Adds the figures to those in the file, in place of any of the same name."""
    earlier = [Figure(**entry) for entry in json.loads(path.read_text())] if path.exists() else []
    kept = list({figure.name: figure for figure in earlier + figures}.values())
    path.write_text(json.dumps([dataclasses.asdict(each) for each in kept], ensure_ascii=False, indent=1))
    return kept


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("tools/bench/run", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ALL))
    parser.add_argument("--quick", action="store_true", help="smaller inputs, and no long reports")
    parser.add_argument("--json", action="store_true", help="print one object of names to numbers")
    parser.add_argument("--results", type=Path, metavar="FILE", help="gather the figures of several runs")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the figures with targets, as SVG")
    chosen = parser.parse_intermixed_args()
    if unknown := [name for name in chosen.names if name not in ALL]:
        parser.error(f"there is no benchmark {unknown[0]}")
    for needed in ("postings/*.jsonl", "records/*.jsonl", "categories.json", "industries.json"):
        if not any(chosen.data.glob(needed)):
            parser.error(f"{chosen.data} has no {needed}")
    return chosen


def main() -> int:
    chosen = options()
    figures: list[Figure] = []
    failed = []
    with stdout_to_stderr():
        for name in chosen.names or (MEASURES if chosen.quick else ALL):
            print(f"==> {name}")
            started = time.monotonic()
            try:
                figures.extend(figures_of(name, chosen.data.resolve(), chosen.quick))
            except Exception:  # The others are still worth their time.
                traceback.print_exc()
                failed.append(name)
            print(f"==> {name} took {time.monotonic() - started:.0f} s")
    if chosen.results:
        figures = merged(chosen.results, figures)
    if chosen.chart:
        chosen.chart.write_text(chart.svg(figures), encoding="utf-8")
    print(table(figures), file=sys.stderr if chosen.json else sys.stdout)
    if chosen.json:
        print(json.dumps({figure.name: round(figure.value, 3) for figure in figures}))
    if failed:
        print(f"==> Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
