"""Winnow against LangExtract, Instructor and DocETL, at extracting one schema from articles.

Tokens are counted in a run of their own, as recording the calls slows the provider.
"""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.event_work import EventWork, Run
from bench.frame import Bench, Figure, interleaved, ratios
from bench.reference_design import compact
from bench.tokens import CHAT_TEMPLATE, Count, Spent, deepseek_counter

# Documents for each second that a run should last.
PACE = {"winnow": 5000, "langextract": 100, "instructor": 250, "docetl": 160}

# The numbers of calls in flight to try. --quick and the count of tokens take the first.
# DocETL has as many as its packs have rows, and the replies to 64 come close to 8,192 tokens.
CONCURRENCY = {"langextract": (1, 4, 16), "instructor": (8, 2, 32), "docetl": (64, 32, 16)}

TOKEN_TARGETS = {"langextract": 2, "instructor": 2, "docetl": 1}


def spent_in(record: Path, count: Count) -> Spent:
    """A tool or a JSON Schema counts as input, as providers bill it."""
    spent = Spent()
    for call in map(json.loads, record.read_bytes().splitlines()):
        request = call["request"]
        schemas = [*request.get("tools", []), request.get("response_format", {}).get("json_schema")]
        texts = [message["content"] for message in request["messages"]]
        texts += [compact(schema) for schema in schemas if schema]
        spent += Spent(1, sum(map(count, texts)) + CHAT_TEMPLATE, 0, count(call["content"]))
    return spent


def run_one(
    work: EventWork, name: str, documents: int, concurrency: int | None = None, record: Path | None = None
) -> Run:
    if name == "winnow":
        return work.winnow(documents, record)
    return work.peer(name, documents, concurrency or CONCURRENCY[name][0], record)


def best_concurrency(work: EventWork, name: str) -> int:
    rates = {each: run_one(work, name, PACE[name] * 4, each).rate for each in CONCURRENCY[name]}
    print(f"{name}, documents a second by calls in flight: {rates}")
    return max(rates, key=rates.__getitem__)


def token_figures(work: EventWork) -> Iterator[Figure]:
    documents, count, spent = len(work.articles), deepseek_counter(), {}
    for name in PACE:
        record = work.folder / f"{name}-calls.jsonl"
        run_one(work, name, documents, record=record)
        spent[name] = spent_in(record, count)
    for name, target in TOKEN_TARGETS.items():
        times = spent[name].tokens / spent["winnow"].tokens
        yield Figure(f"vs_{name}_tokens", f"Fewer tokens than {name}", [times], target=target)
    for name, each in spent.items():
        for side, tokens in (("input", each.input), ("output", each.output)):
            title = f"{side.title()} tokens a document: {name}"
            yield Figure(f"extraction_{side}_{name}", title, [tokens / documents], unit="tokens")


def speed_figures(bench: Bench, work: EventWork) -> Iterator[Figure]:
    seconds = bench.size(quick=4, full=12)
    best = {} if bench.quick else {name: best_concurrency(work, name) for name in CONCURRENCY}
    contenders = {name: partial(run_one, work, name, PACE[name] * seconds, best.get(name)) for name in PACE}
    runs = interleaved(contenders, rounds=bench.size(quick=1, full=3))
    rates = {name: [run.rate for run in each] for name, each in runs.items()}
    fastest = [max(each) for each in zip(*(rates[name] for name in CONCURRENCY), strict=True)]
    title = "Documents a second, against the fastest extractor"
    yield Figure("vs_extractors", title, ratios(rates["winnow"], fastest), target=20)
    for name, each in runs.items():
        yield Figure(f"extraction_rate_{name}", f"Documents a second: {name}", rates[name], unit="/s")
        peaks = [run.usage.peak_mb for run in each]
        yield Figure(f"extraction_peak_mb_{name}", f"Peak resident memory: {name}", peaks, unit="MB")


def measure(bench: Bench) -> Iterator[Figure]:
    work = EventWork(bench)
    yield from token_figures(work)
    yield from speed_figures(bench, work)
