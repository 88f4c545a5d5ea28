"""Postings a minute under one limit of tokens a minute, at 2 s of latency, against the model engines.

Each contender has a provider of its own with that limit, which sends Retry-After, and is told the limit if
it has a setting for it. They mostly wait, so they run at the same time. Packs are as large as a reply of
8,192 tokens allows; only DocETL among the peers has any.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bench.frame import Bench, Figure, ratios
from bench.model_work import PEERS, ModelWork, Run

TOKENS_A_MINUTE = 2_400_000
BEHAVIOUR = {"tokens_per_minute": TOKENS_A_MINUTE, "latency_ms": 2000, "retry_after": True}

# About what a posting takes, to size the runs so that they last as long.
TOKENS = {"winnow": 700, "default_packs": 1000, "docetl": 1550}
UNPACKED_TOKENS = 17_000


def contenders(work: ModelWork, quota: int, peers: list[str]) -> dict[str, Callable[[], Run]]:
    def rows(name: str) -> int:
        return quota // TOKENS.get(name, UNPACKED_TOKENS)

    winnow = partial(work.winnow, behaviour=BEHAVIOUR, tokens_per_minute=TOKENS_A_MINUTE)
    return {
        # Winnow ends a pack where its reply might not fit.
        "winnow": partial(winnow, rows("winnow"), pack_size=64),
        "default_packs": partial(winnow, rows("default_packs")),
        **{
            name: partial(work.peer, name, rows(name), BEHAVIOUR, 512 if name == "daft" else 16)
            for name in peers
        },
    }


def measure(bench: Bench) -> Iterator[Figure]:
    quota = TOKENS_A_MINUTE * bench.size(quick=30, full=60) // 60
    work = ModelWork(bench, quota // TOKENS["winnow"])
    runs: dict[str, list[Run]] = {}
    peers = bench.size(quick=["docetl", "daft"], full=list(PEERS))
    for number in range(bench.size(quick=1, full=3)):
        with ThreadPoolExecutor(len(PEERS) + 2) as pool:
            started = {name: pool.submit(run) for name, run in contenders(work, quota, peers).items()}
        for name, run in started.items():
            runs.setdefault(name, []).append(run.result())
            print(f"round {number + 1}, {name}: {run.result()}")
        peers = [max(peers, key=lambda name: runs[name][0].rate)]

    rates = {name: [run.rate * 60 for run in each] for name, each in runs.items()}
    best = peers[0]
    yield Figure(
        "under_quota",
        "Postings under a token quota, against the best engine",
        ratios(rates["winnow"], rates[best]),
        target=2,
    )
    yield Figure(
        "under_quota_default_packs",
        "The same, with Winnow's default packs of 16",
        ratios(rates["default_packs"], rates[best]),
    )
    # These two hold even if a busy machine kept a peer from using its quota.
    fewest = min(runs[name][0].tokens_each for name in runs if name in PEERS)
    yield Figure(
        "under_quota_perfect_peer",
        "The same, had the best peer used all its quota",
        [rate * fewest / TOKENS_A_MINUTE for rate in rates["winnow"]],
    )
    yield Figure(
        "under_quota_tokens",
        "The same, had both used all their quota",
        [fewest / run.tokens_each for run in runs["winnow"]],
    )
    for name, samples in rates.items():
        yield Figure(f"quota_rate_{name}", f"Postings a minute under the quota: {name}", samples, unit="/min")
