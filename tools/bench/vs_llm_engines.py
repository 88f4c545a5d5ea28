"""Winnow against Curator, DocETL, Data Designer and Daft, with no quota, at 0 s and at 2 s of latency.

The runs differ in size so that they last about as long. Every peer runs once, and the fastest then runs in
each round beside Winnow. --quick has one round, and at 2 s only the peer that was fastest at 0 s.
"""

from collections.abc import Iterator
from functools import partial

from bench.frame import Bench, Figure, interleaved, ratios
from bench.model_work import ModelWork, Run

# Postings for each second that a run should last.
PACE = {"winnow": 2500, "unpacked": 500, "curator": 100, "daft": 150, "docetl": 50, "designer": 20}

# The setting for calls in flight, by the latency in seconds. DocETL has as many as its packs have rows.
CONCURRENCY = {
    0: {"curator": 64, "daft": 512, "designer": 16, "docetl": 24},
    2: {"curator": 1024, "daft": 512, "designer": 256, "docetl": 24},
}


def run_one(work: ModelWork, name: str, latency: int, seconds: int) -> Run:
    rows, behaviour = PACE[name] * seconds, {"latency_ms": latency * 1000}
    if name == "winnow":
        return work.winnow(rows, behaviour, max_concurrency=2048)
    if name == "unpacked":
        return work.winnow(rows, behaviour, max_concurrency=2048, pack_size=1)
    return work.peer(name, rows, behaviour, CONCURRENCY[latency][name])


def measure(bench: Bench) -> Iterator[Figure]:
    seconds = bench.size(quick={0: 5, 2: 10}, full={0: 12, 2: 20})
    work = ModelWork(bench, PACE["winnow"] * max(seconds.values()))
    peers = list(CONCURRENCY[0])
    for latency in (0, 2):
        contender = {name: partial(run_one, work, name, latency, seconds[latency]) for name in PACE}
        heat = interleaved({name: contender[name] for name in peers}, rounds=1)
        fastest = max(heat, key=lambda name: heat[name][0].rate)
        ours = {name: contender[name] for name in ("winnow", "unpacked")}
        first = interleaved(ours, rounds=1)
        later = interleaved(ours | {fastest: contender[fastest]}, rounds=bench.size(quick=0, full=2))
        runs = {name: each + later.get(name, []) for name, each in (first | heat).items()}
        rates = {name: [run.rate for run in each] for name, each in runs.items()}

        suffix, at = ("_2s" if latency else ""), f"at {latency} s"
        yield Figure(
            f"vs_llm_engines{suffix}",
            f"Postings a second {at}, against the fastest engine",
            ratios(rates["winnow"], rates[fastest]),
            target=None if latency else 10,
        )
        yield Figure(
            f"vs_llm_engines{suffix}_unpacked",
            f"The same {at}, with Winnow's packing off",
            ratios(rates["unpacked"], rates[fastest]),
        )
        if not latency:
            costs = ([run.cpu_seconds / run.rows for run in runs[name]] for name in (fastest, "winnow"))
            yield Figure("vs_llm_engines_cpu", "Postings a CPU second, against that engine", ratios(*costs))
        for name, samples in rates.items():
            yield Figure(f"llm_rate{suffix}_{name}", f"Postings a second {at}: {name}", samples, unit="/s")
        if bench.quick:
            peers = [fastest]
